// Teaches each corpus's train file one example at a time, and scores its dev file against a batch CRF's recorded scores.
// Usage: npx tsx bench/accuracy.ts [--data ../shared/data] [--plot docs/images/learning-curve.svg] [corpus...]
import { readFileSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { createModel } from "../src/bundled/models.ts";
import { Evaluator } from "../src/model/evaluate.ts";
import type { Model } from "../src/model/model.ts";
import { sameSpans } from "../src/text/example.ts";
import type { Example } from "../src/text/record.ts";
import { CASUAL, corpusNames, mean, percent, printHeader, printRow, readCorpus, shareOf } from "./accuracy-corpora.ts";
import { type Panel, plotCurves } from "./accuracy-plot.ts";

const SIZES = ["20", "100", "all"];
const PLOTTED = [5, 10, 20, 50, 100, 200, 500, 1000, 2000];
const CONFIDENT = 0.9;

const { values, positionals } = parseArgs({
  options: { data: { type: "string", default: "../shared/data" }, plot: { type: "string" } },
  allowPositionals: true,
});
const crf: Record<string, Record<string, { exact: number; f1: number }>> = JSON.parse(
  readFileSync(`${values.data}/peers.json`, "utf8"),
).crf;

function measure(model: Model, dev: Example[]) {
  const evaluator = new Evaluator();
  const confident: boolean[] = [];
  for (const example of dev) {
    const record = model.tag(example.text);
    evaluator.add(example, record);
    if (record.confidence >= CONFIDENT) confident.push(sameSpans(record.spans, example.spans));
  }
  return { ...evaluator.result(), confident };
}

function learningCurve(name: string) {
  const { train, dev } = readCorpus(values.data, name);
  const model = createModel();
  const curve = train.flatMap((example, index) => {
    model.learn(example);
    const examples = index + 1;
    return PLOTTED.includes(examples) || examples === train.length ? [{ examples, ...measure(model, dev) }] : [];
  });
  const compared = SIZES.map((size) => {
    const ours = curve.find(({ examples }) => examples === Number(size)) ?? curve[curve.length - 1];
    return { ours, peer: crf[name][size] };
  });
  const isCasual = CASUAL.includes(name);
  const metric = isCasual ? "f1" : "exact";
  const panel: Panel = {
    title: `${name}: ${isCasual ? "span F1" : "exact"}`,
    ours: curve.map((point) => ({ examples: point.examples, score: point[metric] })),
    peer: compared.map(({ ours, peer }) => ({ examples: ours.examples, score: peer[metric] })),
  };
  const cells = (["exact", "f1"] as const).flatMap((score) =>
    compared.map(({ ours, peer }) => `${(100 * ours[score]).toFixed(1)} (${(100 * peer[score]).toFixed(1)})`),
  );
  printRow(name, `${train.length} / ${dev.length}`, ...cells);
  return { isCasual, compared, panel };
}

const names = positionals.length > 0 ? positionals : corpusNames(values.data);
names.sort((a, b) => Number(CASUAL.includes(a)) - Number(CASUAL.includes(b)));
console.log("Scores in %, with the CRF's in brackets.");
printHeader("corpus", "train / dev", ...["exact", "F1"].flatMap((score) => SIZES.map((size) => `${score}, ${size}`)));
const results = names.map(learningCurve);

type Compared = (typeof results)[number]["compared"][number];

function summarise(title: string, isCasual: boolean, describe: (corpora: Compared[]) => string): void {
  const chosen = results.filter((result) => result.isCasual === isCasual);
  if (chosen.length > 0) printRow(title, ...SIZES.map((_, at) => describe(chosen.map(({ compared }) => compared[at]))));
}

// A perfect score counts as half a wrong record, which keeps the geometric mean above zero.
const wrongRatio = ({ ours, peer }: Compared) => Math.max(1 - ours.exact, 0.5 / ours.records) / (1 - peer.exact);
const confidentOf = (corpora: Compared[]) => corpora.flatMap(({ ours }) => ours.confident);

printHeader("examples", ...SIZES);
summarise("Records: wrong, as a ratio to the CRF (geometric mean)", false, (corpora) =>
  Math.exp(mean(corpora.map(wrongRatio).map(Math.log))).toFixed(2),
);
summarise("Casual text: points of F1 over the CRF (mean)", true, (corpora) =>
  (100 * mean(corpora.map(({ ours, peer }) => ours.f1 - peer.f1))).toFixed(1),
);
for (const isCasual of [false, true]) {
  const kind = isCasual ? "Casual text" : "Records";
  summarise(`${kind}: share with confidence ${CONFIDENT} or more`, isCasual, (corpora) =>
    percent(confidentOf(corpora).length / corpora.reduce((sum, { ours }) => sum + ours.records, 0)),
  );
  summarise(`${kind}: right, of those`, isCasual, (corpora) => shareOf(confidentOf(corpora)));
}
if (values.plot) writeFileSync(values.plot, plotCurves(results.map(({ panel }) => panel)));
