/** The library against the CRF, on each corpus: tagging, learning it all, and one correction. */
import { isDeepStrictEqual } from "node:util";
import type { Tagger } from "../../../src/index.ts";
import type { Example } from "../../../src/text/record.ts";
import { atLeast, duration, perSecond, type Row, times, whole } from "../report.ts";
import { fragtag, type Rig } from "../rig.ts";
import { cpuSeconds, medianSeconds, rateOf } from "../timing.ts";

export const TAGGING = "Tagging against the CRF";
const LEARNING = "Learning a corpus against the CRF's training";
const CORRECTING = "One correction against the CRF's retraining";

// A second or more of work each, or one full garbage collection moves a rate by a quarter.
const ADDRESSES = { floor: 8, aim: 15, count: 100_000, isProse: false };
const PROSE = { floor: 3, aim: 8, count: 8_000, isProse: true };
const CORPORA = {
  uk_restaurants: ADDRESSES,
  uk_pubs: ADDRESSES,
  us_addresses: ADDRESSES,
  us50: ADDRESSES,
  citations: { ...PROSE, count: 4_000, isProse: false },
  stackoverflow: PROSE,
  wnut17: PROSE,
};
export const CORPUS_NAMES = Object.keys(CORPORA);
const CORRECTIONS = 50;
const LONGEST_WARM_UP = 5_000;

export async function* corpora(rig: Rig): AsyncGenerator<Row> {
  for (const [corpus, { floor, aim, count, isProse }] of Object.entries(CORPORA)) {
    const examples = rig.train(corpus);
    const texts = rig.heldOut(corpus);
    const make = (size: number) => (isProse ? texts.sentences(size) : texts.records(size));
    const passes = [texts.originals.map(({ text }) => text), make(Math.min(count / 4, LONGEST_WARM_UP)), make(count)];
    const files = passes.map((pass) => rig.saveTexts(pass));
    const crfRun = rig.crf(examples, files);

    const tagger = new fragtag.Tagger();
    const learning = cpuSeconds(() => {
      for (const example of examples) tagger.learn(example);
    });
    const [first, , rate] = passes.map((pass) => rateOf((text) => tagger.tag(text), pass));
    const wrong = [...texts.originals, ...texts.examples(10 * CORRECTIONS)].filter((each) => !isRight(tagger, each));
    const correction = await medianSeconds(wrong.slice(0, CORRECTIONS), (example) => {
      tagger.learn(example);
      if (!isRight(tagger, example)) throw new Error(`A correction had no effect: ${example.text}`);
    });

    const { training, tagging } = await crfRun;
    const [crfFirst, , crfRate] = passes.map((pass, index) => pass.length / tagging[index]);
    yield {
      table: TAGGING,
      measure: `library, ${corpus}`,
      cells: {
        fragtag: perSecond(rate),
        CRF: perSecond(crfRate),
        ...atLeast(rate / crfRate, floor, aim),
        "first texts": `${times(first / crfFirst)} on ${whole(passes[0].length)}`,
      },
      bar: { label: `library, ${corpus}`, ratio: rate / crfRate, floor },
    };
    const measure = `library, ${corpus} (${whole(examples.length)} examples)`;
    yield learningRow(measure, learning, training);
    yield correctionRow(`library in memory, ${corpus}`, correction, training);
  }
}

export function learningRow(measure: string, seconds: number, training: number): Row {
  const cells = { fragtag: duration(seconds), CRF: duration(training), ...atLeast(training / seconds, 2, 5) };
  return { table: LEARNING, measure, cells };
}

export function correctionRow(measure: string, seconds: number, training: number): Row {
  const cells = { fragtag: duration(seconds), CRF: duration(training), ...atLeast(training / seconds, 1_000, 5_000) };
  return { table: CORRECTING, measure, cells };
}

function isRight(tagger: Tagger, { text, spans }: Example): boolean {
  const found = tagger.tag(text).spans.map(({ start, end, label }) => ({ start, end, label }));
  return isDeepStrictEqual(found, spans);
}
