// Scores the regex engine on extraction tasks at several numbers of examples, beside its best seed with no evolution.
// Then times each learned pattern in Node on long lines that nearly match.
// Usage: npx tsx bench/regex.ts [--data ../shared/data] [--sizes 25,50,100] [--runs 3]
import { readdirSync, readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { Dialect } from "../src/regex/dialect.ts";
import { Evidence } from "../src/regex/evidence.ts";
import { firstPopulation } from "../src/regex/evolve.ts";
import { wholeTexts } from "../src/regex/examples.ts";
import { Judge } from "../src/regex/judge.ts";
import { learnRegex } from "../src/regex/learn-regex.ts";
import { print } from "../src/regex/print.ts";
import { type PrintedRegex, REGEX_BUDGET, type RegexExample } from "../src/regex/result.ts";
import { extractWithNode, f1Of, wanted } from "../src/regex/test-support.ts";
import { Random } from "../src/text/random.ts";

const { values } = parseArgs({
  options: {
    data: { type: "string", default: "../shared/data" },
    sizes: { type: "string", default: "25,50,100" },
    runs: { type: "string", default: "3" },
  },
});
const LINE_LENGTHS = [10_000, 100_000];

function read(task: string, split: string): RegexExample[] {
  const lines = readFileSync(`${values.data}/extraction/${task}/${split}.jsonl`, "utf8").trim().split("\n");
  return lines.map((line) => JSON.parse(line));
}

function timed<T>(work: () => T): [result: T, cpuSeconds: number] {
  const before = process.cpuUsage();
  const result = work();
  const { user, system } = process.cpuUsage(before);
  return [result, (user + system) / 1e6];
}

const mean = (numbers: number[]): number => numbers.reduce((sum, one) => sum + one, 0) / numbers.length;

/** Half with spans and half without. */
function draw(examples: RegexExample[], size: number, random: Random): RegexExample[] {
  const shuffled = random.shuffled(examples);
  const marked = shuffled.filter(({ spans }) => spans.length > 0).slice(0, Math.ceil(size / 2));
  return [...marked, ...shuffled.filter(({ spans }) => spans.length === 0).slice(0, size - marked.length)];
}

function bestSeed(examples: RegexExample[], seed: number): PrintedRegex {
  const dialect = new Dialect(
    "js",
    examples.map(({ text }) => text),
  );
  const judge = new Judge(new Evidence(wholeTexts(examples), dialect, new Random(seed)));
  return print(firstPopulation(judge, [], REGEX_BUDGET.default)[0].pattern, dialect);
}

/** The slowest of lines that repeat a match's start or one stretch of it, and so never finish it. */
function worstMilliseconds(regex: PrintedRegex, examples: RegexExample[], length: number): number {
  const compiled = new RegExp(regex.pattern, `${regex.flags}g`);
  const units = examples
    .flatMap(({ text, spans }) => spans.map(({ start, end }) => ({ chars: [...text], start, end })))
    .slice(0, 3)
    .flatMap(({ chars, start, end }) => [
      chars.slice(start, start + 1),
      chars.slice(start, start + 3),
      chars.slice(start, end - 1),
      chars.slice(Math.max(0, start - 10), start + 1),
    ]);
  const lines = units.map((unit) => "".padEnd(length, unit.join("")));
  return 1000 * Math.max(...lines.map((line) => timed(() => line.match(compiled))[1]));
}

const tasks = readdirSync(`${values.data}/extraction`).filter((name) => !name.endsWith(".md"));
const learned = new Map<string, PrintedRegex>();
for (const size of values.sizes.split(",").map(Number)) {
  const rows = tasks.map((task) => {
    const [train, dev] = [read(task, "train"), read(task, "dev")];
    const onDev = (regex: PrintedRegex): number =>
      100 *
      f1Of(
        extractWithNode(
          regex,
          dev.map(({ text }) => text),
        ),
        wanted(dev),
      );
    const runs = Array.from({ length: Number(values.runs) }, (_, run) => {
      const examples = draw(train, size, new Random(run));
      const [result, seconds] = timed(() => learnRegex(examples, { seed: run + 1 }));
      if (run === 0) learned.set(task, result);
      return [onDev(result), 100 * result.f1, onDev(bestSeed(examples, run + 1)), seconds, result.pattern.length];
    });
    return { task, figures: runs[0].map((_, at) => mean(runs.map((run) => run[at]))) };
  });
  rows.push({ task: "mean", figures: rows[0].figures.map((_, at) => mean(rows.map((row) => row.figures[at]))) });
  console.log(
    `\n${`${size} examples`.padEnd(18)}${["dev F1", "claimed", "best seed", "CPU s", "length"].map((name) => name.padStart(10)).join("")}`,
  );
  for (const { task, figures } of rows)
    console.log(task.padEnd(18) + figures.map((one) => one.toFixed(1).padStart(10)).join(""));
}

console.log(`\nCPU ms on the worst line of ${LINE_LENGTHS.join(" and of ")} characters`);
for (const [task, regex] of learned) {
  const times = LINE_LENGTHS.map((length) =>
    worstMilliseconds(regex, read(task, "train"), length).toFixed(2).padStart(10),
  );
  console.log(`${task.padEnd(18)}${times.join("")}  ${regex.pattern}`);
}
