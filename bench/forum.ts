// Measures the untaught forum starter on real sentences: those that end in "?" against those that end in ".".
// Usage: npx tsx bench/forum.ts [--data ../shared/data] [--split dev] [--misses]
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { createModel } from "../src/bundled/models.ts";

const { values } = parseArgs({
  options: {
    data: { type: "string", default: "../shared/data" },
    split: { type: "string", default: "dev" },
    misses: { type: "boolean", default: false },
  },
});
const model = createModel({ starter: "forum" });

const questionsIn = (text: string) => model.tag(text).spans.filter(({ label }) => label === "question");
const unmarked = (text: string) => text.replace(/[\s.?!]+$/, "");
/** A tweet may hold several sentences, and only a question in the last one counts. */
const endsInQuestion = (text: string) =>
  questionsIn(text).some(({ end }) => !/[.?!]\s/.test([...text].slice(end - 1).join("")));
const hasNoQuestion = (text: string) => questionsIn(text).length === 0;

/** The texts that a check is right or wrong about, as "12.3% (45/366)". */
function share(texts: string[], isRight: (text: string) => boolean, counted: "right" | "wrong"): string {
  const misses = texts.filter((text) => !isRight(text));
  if (values.misses) for (const text of misses) console.error(`${counted === "right" ? "missed" : "false"}\t${text}`);
  const count = counted === "wrong" ? misses.length : texts.length - misses.length;
  return `${((100 * count) / texts.length).toFixed(1)}% (${count}/${texts.length})`;
}

function microsecondsEach(texts: string[]): string {
  for (const text of texts) model.tag(text);
  const before = process.cpuUsage();
  for (const text of texts) model.tag(text);
  return (process.cpuUsage(before).user / texts.length).toFixed(0);
}

console.log(
  '| corpus | questions found | found with "?" removed | statements called questions | the same with "." removed | CPU µs a text |',
);
console.log(`|${" --- |".repeat(6)}`);
for (const corpus of ["stackoverflow", "wnut17"]) {
  const lines = readFileSync(`${values.data}/tagging/${corpus}/${values.split}.jsonl`, "utf8").trim().split("\n");
  const texts: string[] = lines.map((line) => JSON.parse(line).text);
  const questions = texts.filter((text) => text.endsWith("?"));
  const statements = texts.filter((text) => text.endsWith(".") && !text.includes("?"));
  const cells = [
    share(questions, endsInQuestion, "right"),
    share(questions.map(unmarked), endsInQuestion, "right"),
    share(statements, hasNoQuestion, "wrong"),
    share(statements.map(unmarked), hasNoQuestion, "wrong"),
    microsecondsEach(texts),
  ];
  console.log(`| ${corpus} | ${cells.join(" | ")} |`);
}
