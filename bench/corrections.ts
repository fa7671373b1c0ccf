// Measures the correction loop: that corrections hold and carry, their cost, the review order, and learn=confident.
// Usage: npx tsx bench/corrections.ts [--data ../shared/data] [--only stream|review|confident] [corpus...]
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { createModel } from "../src/bundled/models.ts";
import { Workspace } from "../src/collection/workspace.ts";
import type { Model } from "../src/model/model.ts";
import { sameSpans } from "../src/text/example.ts";
import { Random } from "../src/text/random.ts";
import type { Example } from "../src/text/record.ts";
import {
  CASUAL,
  type Corpus,
  corpusNames,
  mean,
  percent,
  printHeader,
  printRow,
  readCorpus,
  shareOf,
} from "./accuracy-corpora.ts";

const REVIEW = { pool: 400, dev: 300, first: 10, page: 5, last: 150, seeds: [1, 2, 3] };
const TAUGHT_BEFORE_CONFIDENT = 100;

const { values, positionals } = parseArgs({
  options: { data: { type: "string", default: "../shared/data" }, only: { type: "string" } },
  allowPositionals: true,
});
const names = positionals.length > 0 ? positionals : corpusNames(values.data).filter((name) => !CASUAL.includes(name));
const corpora = names.map((name) => readCorpus(values.data, name));
const folder = mkdtempSync(join(tmpdir(), "fragtag-corrections-"));
const workspace = new Workspace(join(folder, "bench.db"));

type Tagger = Pick<Model, "tag">;
const isRight = (model: Tagger, { text, spans }: Example) => sameSpans(model.tag(text).spans, spans);
const accuracy = (model: Tagger, dev: Example[]) => mean(dev.map((example) => Number(isRight(model, example))));
const median = (numbers: number[]) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

function withOtherDigits({ text, spans }: Example, random: Random): Example {
  return { text: text.replace(/\d/g, (digit) => String(1 + ((Number(digit) + random.below(8)) % 9))), spans };
}

/** Adds a digit to the first number of up to three. Longer ones are years and ZIP codes, which that would spoil. */
function withLongerNumber({ text, spans }: Example): Example | undefined {
  const at = text.search(/\b\d{1,3}\b/);
  if (at < 0) return undefined;
  const point = [...text.slice(0, at)].length;
  const moved = (offset: number) => (offset > point ? offset + 1 : offset);
  return {
    text: `${text.slice(0, at)}1${text.slice(at)}`,
    spans: spans.map(({ start, end, label }) => ({ start: moved(start), end: moved(end), label })),
  };
}

function stream({ name, train }: Corpus): void {
  const model = createModel();
  const random = new Random(1);
  const corrected: Example[] = [];
  const sameLength: boolean[] = [];
  const otherLength: boolean[] = [];
  const milliseconds: number[] = [];
  for (const example of train) {
    if (isRight(model, example)) continue;
    const before = process.cpuUsage();
    model.learn(example);
    const { user, system } = process.cpuUsage(before);
    milliseconds.push((user + system) / 1000);
    corrected.push(example);
    const twin = withOtherDigits(example, random);
    if (twin.text !== example.text) sameLength.push(isRight(model, twin));
    const longer = withLongerNumber(twin);
    if (longer) otherLength.push(isRight(model, longer));
  }
  const held = corrected.map((example) => isRight(model, example));
  const times = [milliseconds, milliseconds.slice(-Math.ceil(milliseconds.length / 4))];
  printRow(name, ...[held, sameLength, otherLength].map(shareOf), ...times.map((part) => median(part).toFixed(1)));
}

/** Dev accuracy after each page of reviewed texts, in the queue's order and in random order, from the same start. */
async function reviewCurves({ name, train, dev }: Corpus, seed: number): Promise<number[][]> {
  const random = new Random(seed);
  const keyed = train.map((example) => ({ example, key: random.next() })).sort((a, b) => a.key - b.key);
  const pool = keyed.slice(0, REVIEW.pool).map(({ example }) => example);
  const answers = new Map(pool.map((example) => [example.text, example]));
  const collection = await workspace.create(`review-${name}-${seed}`);
  const rival = createModel();
  await collection.learnBatch(pool.slice(0, REVIEW.first));
  for (const example of pool.slice(0, REVIEW.first)) rival.learn(example);
  await collection.tagBatch(pool, { review: true });
  const scored = dev.slice(0, REVIEW.dev);
  const [queued, drawn]: number[][] = [[], []];
  for (let taught = REVIEW.first; taught < REVIEW.last; taught += REVIEW.page) {
    const { items } = await collection.review.list({ limit: REVIEW.page });
    await collection.learnBatch(items.map(({ text }) => answers.get(text) as Example));
    queued.push(accuracy(await collection.model(), scored));
    for (const example of pool.slice(taught, taught + REVIEW.page)) rival.learn(example);
    drawn.push(accuracy(rival, scored));
  }
  return [queued, drawn];
}

async function review(corpus: Corpus): Promise<void> {
  const runs: number[][][] = [];
  for (const seed of REVIEW.seeds) runs.push(await reviewCurves(corpus, seed));
  const curves = [0, 1].map((order) => runs[0][order].map((_, page) => mean(runs.map((run) => run[order][page]))));
  const target = curves[1].at(-1) as number;
  const [queued, drawn] = curves.map((curve) => {
    const page = curve.findIndex((score) => score >= target);
    return page < 0 ? Number.NaN : REVIEW.first + (page + 1) * REVIEW.page;
  });
  const outcome = Number.isNaN(queued) ? ["not reached", "above 1"] : [queued, (queued / drawn).toFixed(2)];
  printRow(corpus.name, percent(target), drawn, ...outcome, percent(curves[0].at(-1) as number));
}

async function confident({ name, train, dev }: Corpus): Promise<void> {
  const collection = await workspace.create(`confident-${name}`);
  await collection.learnBatch(train.slice(0, TAUGHT_BEFORE_CONFIDENT));
  const outcomes = async () => {
    const model = await collection.model();
    return dev.map((example) => isRight(model, example));
  };
  const before = await outcomes();
  const unlabelled = train.slice(TAUGHT_BEFORE_CONFIDENT).map(({ text }) => ({ text }));
  await collection.tagBatch(unlabelled, { learn: "confident" });
  const after = await outcomes();
  const merged = [...(await collection.model()).examples()].length - TAUGHT_BEFORE_CONFIDENT;
  const changedTo = (right: boolean) => after.filter((now, at) => now === right && before[at] !== right).length;
  const scores = [before, after].map((rights) => percent(mean(rights.map(Number))));
  printRow(name, `${merged} of ${unlabelled.length}`, ...scores, changedTo(true), changedTo(false));
}

const parts: [string, (corpus: Corpus) => unknown, string[]][] = [
  ["stream", stream, ["still right at the end", "other digits", "a longer number", "median ms", "last quarter, ms"]],
  ["review", review, ["target", "texts, at random", "texts, by the queue", "ratio", `queue at ${REVIEW.last}`]],
  ["confident", confident, ["merged", "exact before", "exact after", "fixed", "broken"]],
];
try {
  for (const [part, run, titles] of parts) {
    if ((values.only ?? part) !== part) continue;
    printHeader("corpus", ...titles);
    for (const corpus of corpora) await run(corpus);
  }
} finally {
  await workspace.close();
  rmSync(folder, { recursive: true });
}
