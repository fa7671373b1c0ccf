import { describe, expect, test } from "vitest";
import { builtinTerminals } from "../bundled/terminals.ts";
import { ExampleBook } from "../model/example-book.ts";
import { Learner } from "../model/learner.ts";
import { RuleStore } from "../model/rule-store.ts";
import { marked } from "../text/test-support.ts";
import { Chart } from "./chart.ts";
import { gatherEvidence } from "./evidence.ts";
import { FeatureList } from "./feature-list.ts";
import { Flows } from "./flows.ts";
import { Counts } from "./knowledge.ts";
import { END, INSIDE, START, sizeFor, slotOf } from "./layout.ts";
import { Random } from "./random.ts";
import { type Segment, toSegments, toSpans } from "./reading.ts";
import { shortlist } from "./shortlist.ts";
import { ANY, EDGE, OUTSIDE, States } from "./states.ts";
import { TokenScores } from "./token-scores.ts";

const FLAT = ["[n 12] [s Elm Road], [t Ipswich]", "at [s Oak Lane] [t Bury St Edmunds]", "[n 4] or [n 5]"];
const NESTED = ["at [a [n 12] [s Elm Road]] now", "[a [n 4], off [s Oak Lane]]", "[q is [a [n 9] [s Ash Way]]]"];
const TEXTS = ["", "Elm", "7, Oak", "at 12 Elm Road", "Bury St Edmunds 4"];

function trained(markups: string[]) {
  const rules = new RuleStore(builtinTerminals());
  const knowledge = { terminals: rules.terminals, grammars: rules.grammars, counts: new Counts() };
  const book = new ExampleBook();
  const learner = new Learner(knowledge, book);
  for (const example of markups.map(marked)) {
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
function scoreOf(chart: Chart, reading: Segment[]): number {
  const { states, width } = chart.parameters;
  const spanScore = (from: number, to: number, column: number) => {
    let sum = chart.scores[slotOf(from, START, width) + column] + chart.scores[slotOf(to - 1, END, width) + column];
    for (let token = from; token < to; token++) sum += chart.scores[slotOf(token, INSIDE, width) + column];
    return sum;
  };
  let score = 0;
  let before = EDGE;
  for (const { from, to, state } of reading) {
    score += chart.links.after(before, chart.scan.gaps[from])[state];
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
  return score + chart.links.after(before, chart.scan.gaps[chart.scan.words.length])[EDGE];
}

describe.each([
  ["flat", FLAT],
  ["nested", NESTED],
])("the chart over %s spans", (_, markups) => {
  const { knowledge, parameters } = trained(markups);
  const { states, width, lag } = parameters;
  const chart = new Chart(parameters, knowledge);

  /** Random token scores leave no ties, and put the best reading anywhere. */
  function enumerate(text: string, seed: number) {
    const random = new Random(seed);
    const scores = chart.begin(knowledge.terminals.scan(text), lag);
    for (let at = 0; at < sizeFor(chart.scan.words.length, width); at++) scores[at] = 4 * random.next() - 2;
    const all = [...readingsOf(chart)].map((reading) => ({ reading, score: scoreOf(chart, reading) }));
    chart.fill(Number.POSITIVE_INFINITY);
    all.sort((a, b) => b.score - a.score);
    const total = all[0].score + Math.log(all.reduce((sum, { score }) => sum + Math.exp(score - all[0].score), 0));
    return { all, total };
  }

  test.each(TEXTS)("finds the best readings of %j and their sum, as enumeration does", (text) => {
    for (const seed of [1, 2, 3]) {
      const { all, total } = enumerate(text, seed);
      expect(chart.bestScore).toBeCloseTo(all[0].score, 3);
      expect(chart.bestReading()).toEqual(all[0].reading);
      expect(new Flows(chart, Number.POSITIVE_INFINITY).sum()).toBeCloseTo(total, 2);
      expect(Math.abs(new Flows(chart).sum() - total)).toBeLessThan(0.1);
      expect(shortlist(chart, 6, 5)).toEqual(
        all
          .slice(0, 6)
          .filter(({ score }) => all[0].score - score <= 5)
          .map(({ reading, score }) => ({ segments: reading, behind: expect.closeTo(all[0].score - score, 3) })),
      );
    }
  });

  test("gives each segment the probability of the readings that hold it", () => {
    const { all, total } = enumerate("at 12 Elm Road", 4);
    const errors = new Map<string, number>();
    const add = (key: string, probability: number) => errors.set(key, (errors.get(key) ?? 0) + probability);
    for (const { reading, score } of all) {
      for (const { from, to, state } of reading) add(`${from} ${to} ${state}`, Math.exp(score - total));
    }
    const flows = new Flows(chart, Number.POSITIVE_INFINITY);
    flows.sum();
    flows.follow(1e-9, { link() {}, segment: (from, to, state, share) => add(`${from} ${to} ${state}`, -share) });
    expect(Math.max(...[...errors.values()].map(Math.abs))).toBeLessThan(0.005);
  });

  test("keeps the reading that it is told to, however narrow the beam", () => {
    const { all } = enumerate("at 12 Elm", 5);
    const { reading } = all[all.length - 1];
    chart.fill(0.1, reading);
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
      const [fast, plain] = [0, 1].map(() => new Float32Array(sizeFor(tokens, width)));
      gatherEvidence(scan, cached.begin(fast, tokens));
      cached.finish();
      const list = new FeatureList(parameters).begin();
      gatherEvidence(scan, list);
      list.addScores(plain, lag);
      const own = (scores: Float32Array) => [...scores.subarray(slotOf(0, START, width), slotOf(tokens, START, width))];
      expect(own(plain).some((score) => score !== 0)).toBe(tokens > 0);
      expect(own(fast)).toEqual(own(plain).map((score) => expect.closeTo(score, 3)));
    }
  });
});
