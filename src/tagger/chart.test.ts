import { describe, expect, test } from "vitest";
import { builtinTerminals } from "../bundled/terminals.ts";
import { ExampleBook } from "../model/example-book.ts";
import { Learner } from "../model/learner.ts";
import { RuleStore } from "../model/rule-store.ts";
import { addresses } from "../model/test-support.ts";
import { Random } from "../text/random.ts";
import type { Example } from "../text/record.ts";
import { marked } from "../text/test-support.ts";
import { Chart } from "./chart.ts";
import { gatherEvidence } from "./evidence.ts";
import { FeatureList } from "./feature-list.ts";
import { followFlows } from "./flows.ts";
import { Counts } from "./knowledge.ts";
import { endOf, insideOf, openingOf, rounded } from "./lanes.ts";
import { EXITS } from "./lattice.ts";
import { boundaryOf, END, INSIDE, START, sizeFor, slotOf } from "./layout.ts";
import { type Segment, toSegments, toSpans } from "./reading.ts";
import { sheet } from "./sheet.ts";
import { shortlist } from "./shortlist.ts";
import { ANY, EDGE, OUTSIDE, States } from "./states.ts";
import { TokenScores } from "./token-scores.ts";

const FLAT = ["[n 12] [s Elm Road], [t Ipswich]", "at [s Oak Lane] [t Bury St Edmunds]", "[n 4] or [n 5]"];
const NESTED = ["at [a [n 12] [s Elm Road]] now", "[a [n 4], off [s Oak Lane]]", "[q is [a [n 9] [s Ash Way]]]"];
const TEXTS = ["", "Elm", "7, Oak", "at 12 Elm Road", "Bury St Edmunds 4"];

const EVERYTHING = { ahead: 1e6, whole: 1e6 };

function trained(examples: Example[]) {
  const rules = new RuleStore(builtinTerminals());
  const knowledge = { terminals: rules.terminals, grammars: rules.grammars, counts: new Counts() };
  const book = new ExampleBook();
  const learner = new Learner(knowledge, book);
  for (const example of examples) {
    const lesson = learner.examine(example);
    rules.add(example);
    book.add({ ...example, automatic: false });
    learner.grammarsChanged();
    learner.learn(lesson);
  }
  return { knowledge, parameters: learner.parameters };
}

/** Every list of segments that covers the text and that the states allow. */
function* readingsOf(chart: Chart, from = 0, before = EDGE): Generator<Segment[]> {
  const { states } = chart.parameters;
  const tokens = chart.scan.words.length;
  if (from === tokens) return yield [];
  for (let state = 0; state < states.all.length; state++) {
    if (state === EDGE || !states.canFollow(before, state)) continue;
    for (let to = from + 1; to <= (state === OUTSIDE ? from + 1 : tokens); to++) {
      for (const rest of readingsOf(chart, to, state)) yield [{ from, to, state }, ...rest];
    }
  }
}

/** A reading's score by its definition, span by span and with nothing shared between readings. */
function scoreOf(chart: Chart, slots: number[], reading: Segment[]): number {
  const { states, width } = chart.parameters;
  const spanScore = (from: number, to: number, column: number) => {
    let sum = slots[slotOf(from, START, width) + column] + slots[slotOf(to - 1, END, width) + column];
    for (let token = from; token < to; token++) sum += slots[slotOf(token, INSIDE, width) + column];
    return sum;
  };
  const linkScore = (before: number, after: number, token: number) =>
    sheet.sums[chart.links.after(before, chart.scan.gaps[token]) + after];
  let score = 0;
  let before = EDGE;
  for (const { from, to, state } of reading) {
    score += linkScore(before, state, from);
    before = states.all[state].family;
    if (state === OUTSIDE) continue;
    const leaf = states.leaves[state];
    chart.segments.select(from, to);
    score += chart.segments.score(leaf) + spanScore(from, to, ANY) + spanScore(from, to, leaf);
  }
  reading.forEach(({ from, state }, index) => {
    const { path, continued } = states.all[state];
    for (let depth = continued; depth < path.length - 1; depth++) {
      let last = index;
      while (last + 1 < reading.length && states.all[reading[last + 1].state].continued > depth) last++;
      score += spanScore(from, reading[last].to, path[depth]);
    }
  });
  return score + linkScore(before, EDGE, chart.scan.words.length);
}

describe.each([
  ["flat", FLAT],
  ["nested", NESTED],
])("the chart over %s spans", (_, markups) => {
  const { knowledge, parameters } = trained(markups.map(marked));
  const { states, width, lag } = parameters;
  const chart = new Chart(parameters, knowledge);

  /** Random token scores leave no ties, and put the best reading anywhere. */
  function enumerate(text: string, seed: number) {
    const random = new Random(seed);
    chart.begin(knowledge.terminals.scan(text), lag);
    const tokens = chart.scan.words.length;
    const slots = Array.from({ length: sizeFor(tokens, width) }, () => rounded(4 * random.next() - 2));
    for (let token = 0; token < tokens; token++) {
      for (const slot of [START, INSIDE, END]) {
        for (let column = 0; column < width; column++)
          chart.favour(token, slot, column, slots[slotOf(token, slot, width) + column]);
      }
    }
    const all = [...readingsOf(chart)].map((reading) => ({ reading, score: scoreOf(chart, slots, reading) }));
    chart.fill(undefined, EVERYTHING);
    all.sort((a, b) => b.score - a.score);
    const total = all[0].score + Math.log(all.reduce((sum, { score }) => sum + Math.exp(score - all[0].score), 0));
    return { all, total };
  }

  test.each(TEXTS)("finds the best readings of %j and their sum, as enumeration does", (text) => {
    for (const seed of [1, 2, 3]) {
      const { all, total } = enumerate(text, seed);
      const probability = Math.exp(all[0].score - total);
      expect(chart.bestReading()).toEqual(all[0].reading);
      expect(Math.log(chart.bestProbability)).toBeCloseTo(Math.log(probability), 2);
      expect(shortlist(chart, 6, 5)).toEqual(
        all
          .slice(0, 6)
          .filter(({ score }) => all[0].score - score <= 5)
          .map(({ reading, score }) => ({ segments: reading, behind: expect.closeTo(all[0].score - score, 3) })),
      );
    }
  });

  test("finds the same best reading under the usual beam, and about the same probability", () => {
    for (let seed = 0; seed < 20; seed++) {
      const { all, total } = enumerate("at 12 Elm", seed);
      chart.fill();
      expect(chart.bestReading()).toEqual(all[0].reading);
      expect(chart.bestProbability).toBeCloseTo(Math.exp(all[0].score - total), 1);
    }
  });

  test("gives every token a probability of 1 in all, whatever is too unlikely to follow", () => {
    enumerate("at 12 Elm Road", 6);
    const sums = [0, 0, 0, 0];
    followFlows(chart, 0.05, {
      link() {},
      segment(from, to, _, share) {
        for (let token = from; token < to; token++) sums[token] += share;
      },
    });
    expect(sums).toEqual(sums.map(() => expect.closeTo(1, 6)));
  });

  test("gives each segment the probability of the readings that hold it", () => {
    const { all, total } = enumerate("at 12 Elm Road", 4);
    const errors = new Map<string, number>();
    const add = (key: string, probability: number) => errors.set(key, (errors.get(key) ?? 0) + probability);
    for (const { reading, score } of all) {
      for (const { from, to, state } of reading) add(`${from} ${to} ${state}`, Math.exp(score - total));
    }
    followFlows(chart, 1e-9, { link() {}, segment: (from, to, state, share) => add(`${from} ${to} ${state}`, -share) });
    expect(Math.max(...[...errors.values()].map(Math.abs))).toBeLessThan(0.005);
  });

  test("keeps the reading that it is told to, however narrow the beam", () => {
    const { all } = enumerate("at 12 Elm", 5);
    const { reading } = all[all.length - 1];
    chart.fill(reading, { ahead: 0.1, whole: 0.1 });
    expect(shortlist(chart, all.length, 1000).map(({ segments }) => segments)).toContainEqual(reading);
  });

  test("turns each reading into spans and back", () => {
    const { all } = enumerate("at 12 Elm", 1);
    // A fragment of filler alone gives the same span as one with no fields, so it has no reading of its own.
    for (const { reading } of all) {
      const spans = toSpans(reading, states);
      const scratch = new States(states.snapshot());
      const segments = toSegments(spans, 3, scratch);
      expect(toSpans(segments, scratch)).toEqual(spans);
      if (segments.every(({ state }) => state < states.all.length)) expect(segments).toEqual(reading);
    }
  });

  test("scores tokens from its cache as it does feature by feature", () => {
    const cached = new TokenScores(parameters);
    for (const text of ['see "12 Elm Road", Bury St Edmunds IP1 3BX (off Oak Lane)', ...TEXTS, ...TEXTS]) {
      const scan = knowledge.terminals.scan(text);
      const tokens = scan.words.length;
      const lanesAfter = (gather: () => void) => {
        chart.begin(scan, lag);
        gather();
        const lanes = sheet.scores.subarray(boundaryOf(0, width), boundaryOf(tokens + 1, width));
        return [...lanes].flatMap((own) => [openingOf(own), insideOf(own), endOf(own)]);
      };
      const fast = lanesAfter(() => {
        gatherEvidence(scan, cached.begin(tokens));
        cached.finish();
      });
      const plain = lanesAfter(() => {
        const list = new FeatureList(parameters).begin();
        gatherEvidence(scan, list);
        list.addScores(tokens, lag);
      });
      expect(plain.some((score) => score !== 0)).toBe(tokens > 0);
      // The cache rounds each weight, and the list only their sum.
      expect(Math.max(...fast.map((score, at) => Math.abs(score - plain[at])))).toBeLessThan(0.1);
    }
  });
});

test.each([false, true])("the beam drops most exits of a trained chart, and no best reading (nested: %s)", (nested) => {
  const whole = ({ text }: Example) => (nested ? [{ start: 0, end: text.length, label: "address" }] : []);
  const { knowledge, parameters } = trained(
    addresses(60, 1).map((it) => ({ ...it, spans: [...whole(it), ...it.spans] })),
  );
  const chart = new Chart(parameters, knowledge);
  const scores = new TokenScores(parameters);
  const exits = [0, 0];
  for (const { text } of addresses(200, 2)) {
    const scan = knowledge.terminals.scan(text);
    chart.begin(scan, parameters.lag);
    gatherEvidence(scan, scores.begin(scan.words.length));
    scores.finish();
    const [pruned, exact] = [undefined, EVERYTHING].map((beam, at) => {
      chart.fill(undefined, beam);
      exits[at] += EXITS.firstExit[scan.words.length + 1];
      return { reading: chart.bestReading(), probability: chart.bestProbability };
    });
    expect(pruned).toEqual({ reading: exact.reading, probability: expect.closeTo(exact.probability, 1) });
  }
  expect(exits[0]).toBeLessThan(exits[1] / 3);
});
