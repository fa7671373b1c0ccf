import type { NamedFit } from "../terminals/fits.ts";
import type { Scan } from "../terminals/scan.ts";
import type { Word } from "../terminals/vocabulary.ts";
import { Chart } from "./chart.ts";
import { type EvidenceSink, gatherEvidence } from "./evidence.ts";
import { namesWord, phraseFeatures, placeFeatures, reachOf, wordFeatures } from "./features.ts";
import { Flows } from "./flows.ts";
import { Gradient, type RowSlopes } from "./gradient.ts";
import { END, INSIDE, REACH_SLOTS, START, slotOf, windowOf } from "./layout.ts";
import { LinkScores } from "./link-scores.ts";
import type { Parameters } from "./parameters.ts";
import type { Random } from "./random.ts";
import { type Segment, type TokenSpan, toSegments } from "./reading.ts";
import { type Knowledge, SegmentScores } from "./segment-scores.ts";
import { ANY, columnOf, OUTSIDE } from "./states.ts";
import { T } from "./tuning.ts";
import type { Step, Weights } from "./weights.ts";
import { findWrittenMatches, weighMatches } from "./written-matches.ts";

/** An example, in tokens. */
export interface Lesson {
  scan: Scan;
  spans: TokenSpan[];
}

export interface PracticeOptions {
  /** Hides some features, so that the others must learn to do without them. */
  random?: Random;
  /** The step counts in full at once, rather than joining the running average. */
  insist?: number;
}

/** A slope below this changes nothing that matters. */
const NEGLIGIBLE = 0.004;

/** One step of learning: reads an example with the latest weights, and moves them toward its right reading. */
export class Practice implements EvidenceSink {
  readonly chart: Chart;
  private readonly parameters: Parameters;
  private readonly knowledge: Knowledge;
  private readonly flows: Flows;
  private readonly gradient: Gradient;
  private random: Random | undefined;
  /** The features in play, for each token. */
  private features: number[][] = [];
  private hidesWord: boolean[] = [];

  constructor(parameters: Parameters, knowledge: Knowledge) {
    this.parameters = parameters;
    this.knowledge = knowledge;
    const links = new LinkScores(parameters, (type) => knowledge.grammars.has(type), false);
    this.chart = new Chart(parameters, links, new SegmentScores(parameters, knowledge, false));
    this.flows = new Flows(this.chart);
    this.gradient = new Gradient(this.chart);
  }

  step({ scan, spans }: Lesson, { random, insist }: PracticeOptions): number {
    const { chart, parameters } = this;
    const { grammars } = this.knowledge;
    const known = parameters.states.all.length;
    const right = toSegments(spans, scan.words.length, parameters.states);
    if (parameters.states.all.length > known) parameters.version++;
    this.random = random;
    this.features = scan.words.map(() => []);
    this.hidesWord = scan.words.map(() => random?.chance(T.wordDrop) ?? false);
    chart.begin(scan);
    if (!insist)
      spans.forEach(({ from, to, type }, index) => {
        if (spans[index + 1]?.parent !== index) chart.segments.leaveOut(scan, from, to, columnOf(type));
      });
    gatherEvidence(scan, this);
    weighMatches(findWrittenMatches(scan, grammars), grammars, chart, this);
    this.handicap(right);
    chart.fill(T.trainBeam);
    this.flows.sum();
    this.flows.follow(NEGLIGIBLE, this.gradient.begin(right));

    const age = insist || !T.avg ? 0 : parameters.age;
    const boost = insist ?? 1;
    const loss = this.updateTokens({ rate: T.rate * boost, age });
    updateRows(parameters.segments, this.gradient.segments, { rate: T.segRate * boost, age });
    updateRows(parameters.links, this.gradient.links, { rate: T.linkRate * boost, age });
    if (!insist) parameters.steps++;
    parameters.version++;
    return loss;
  }

  word(token: number, word: Word): void {
    word.features ??= wordFeatures(word);
    for (const feature of word.features) this.single(token, feature);
  }

  place(token: number, shape: number, shapeBefore: number, place: number): void {
    for (const feature of placeFeatures(shape, shapeBefore, place)) this.single(token, feature);
  }

  phrase(token: number, fit: NamedFit, part: number): void {
    for (const feature of phraseFeatures(fit, part)) this.single(token, feature);
  }

  single(token: number, feature: number): void {
    if ((this.hidesWord[token] && namesWord(feature)) || this.random?.chance(T.drop)) return;
    const { tokens, width } = this.parameters;
    this.features[token].push(feature);
    tokens.addTo(tokens.find(feature), this.chart.scores, windowOf(token, width), 0);
  }

  /** Holds the right reading back by a margin for each token, so that it must win clearly. */
  private handicap(right: readonly Segment[]): void {
    const { scores } = this.chart;
    const { states, width } = this.parameters;
    for (const { from, to, state } of right) {
      for (let token = from; token < to; token++) {
        const insides = slotOf(token, INSIDE, width);
        if (state === OUTSIDE) scores[insides + ANY] += T.marginO ?? T.margin;
        else scores[insides + states.leaves[state]] -= T.margin;
      }
      if (state !== OUTSIDE && T.marginE) {
        scores[slotOf(from, START, width) + states.leaves[state]] -= T.marginE;
        scores[slotOf(to - 1, END, width) + states.leaves[state]] -= T.marginE;
      }
    }
  }

  private updateTokens(step: Step): number {
    const { tokens, width } = this.parameters;
    const slopes = this.gradient.tokens;
    const size = slotOf(this.features.length, START, width);
    let loss = 0;
    // Where each slope worth following is, in order.
    const steep: number[] = [];
    for (let at = 0; at < size; at++) {
      if (Math.abs(slopes[at]) < (T.zero ?? 0.02)) slopes[at] = 0;
      else {
        steep.push(at);
        loss = Math.max(loss, Math.abs(slopes[at]));
      }
    }
    let first = 0;
    this.features.forEach((features, token) => {
      const window = windowOf(token, width);
      while (steep[first] < window) first++;
      const admitted = REACH_SLOTS.map(([from, to]) => {
        let columns: number[] | undefined;
        for (let at = first; steep[at] < window + to * width; at++) {
          if (steep[at] < window + from * width) continue;
          columns ??= [];
          if (Math.abs(slopes[steep[at]]) >= T.admit) columns.push(steep[at] - window);
        }
        return columns;
      });
      for (const feature of features) {
        const columns = admitted[reachOf(feature)];
        if (columns)
          tokens.update(
            feature,
            slopes,
            window,
            columns,
            T.wordRate && namesWord(feature) ? { rate: step.rate * T.wordRate, age: step.age } : step,
          );
      }
    });
    return loss;
  }
}

function updateRows(weights: Weights, { bases, slopes, columns }: RowSlopes, step: Step): void {
  for (const [feature, base] of bases) {
    const admitted: number[] = [];
    for (let column = 0; column < columns; column++)
      if (Math.abs(slopes[base + column]) >= T.admit) admitted.push(column);
    weights.update(feature, slopes, base, admitted, step);
  }
}
