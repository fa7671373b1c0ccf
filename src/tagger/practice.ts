import type { Scan } from "../terminals/scan.ts";
import type { Random } from "../text/random.ts";
import { Arrangements, MOST_ARRANGED, ordersOf } from "./arrangement.ts";
import { Chart } from "./chart.ts";
import { contest } from "./contest.ts";
import { gatherEvidence } from "./evidence.ts";
import { FeatureList } from "./feature-list.ts";
import { followFlows } from "./flows.ts";
import { Gradient, RowSlopes } from "./gradient.ts";
import type { Knowledge } from "./knowledge.ts";
import { INSIDE } from "./layout.ts";
import type { Parameters } from "./parameters.ts";
import { isLeaf, type Segment, sameSpans, type TokenSpan, toSegments } from "./reading.ts";
import { ANY, columnOf, FILLER, OUTSIDE } from "./states.ts";
import type { Step } from "./weights.ts";
import { findWrittenMatches, weighMatches } from "./written-matches.ts";

/** An example, in tokens. */
export interface Lesson {
  scan: Scan;
  spans: TokenSpan[];
}

const RATES = { tokens: 0.075, segments: 0.1, links: 0.55, arrangements: 0.15 };
/** What the right reading must win by, for each token. */
const MARGIN = 1.6;
/** A probability below this changes nothing that matters. */
const NEGLIGIBLE = 0.02;
const CONTESTED_WITHIN = 8;
/** A feature steps once for each token that has it, with no reading in between, so a longer text takes smaller steps. */
const FULL_PACE_TOKENS = 50;

/** One step of learning: reads an example, and moves the weights toward its right reading along the log likelihood. */
export class Practice {
  readonly chart: Chart;
  private readonly parameters: Parameters;
  private readonly knowledge: Knowledge;
  private readonly arrangements: Arrangements;
  private readonly gradient: Gradient;
  private readonly features: FeatureList;
  private readonly arrangementSlopes = new RowSlopes();

  constructor(parameters: Parameters, knowledge: Knowledge) {
    this.parameters = parameters;
    this.knowledge = knowledge;
    this.chart = new Chart(parameters, knowledge);
    this.arrangements = new Arrangements(parameters, knowledge);
    this.gradient = new Gradient(this.chart);
    this.features = new FeatureList(parameters);
  }

  /**
   * A step on the latest weights, under conditions as hard as an unseen text's: some features are hidden, and the
   * example's own rules and phrases are not evidence. Returns how wrong the reading was, from 0 to 1.
   */
  rehearse(lesson: Lesson, random: Random): number {
    const { chart, parameters } = this;
    const right = this.begin(lesson, 0, random);
    lesson.spans.forEach(({ from, to, type }, index) => {
      if (isLeaf(lesson.spans, index)) chart.segments.leaveOut(from, to, columnOf(type));
    });
    this.handicap(right);
    const loss = this.update(lesson, right);
    parameters.steps++;
    return loss;
  }

  /**
   * A step on the averaged weights of the example's own words, so that a correction shows at once. It leaves alone
   * all that other texts rely on, and fades as the average moves on and rehearsal takes its place.
   */
  insist(lesson: Lesson, force: number): void {
    const { chart, parameters } = this;
    const right = this.begin(lesson, parameters.lag);
    chart.fill(right);
    followFlows(chart, NEGLIGIBLE, this.gradient.begin(right));
    this.features.keepWords();
    this.features.apply(this.gradient.tokens, lesson.scan.words.length, {
      rate: force,
      age: parameters.age,
      lasting: false,
    });
    parameters.version++;
  }

  private begin({ scan, spans }: Lesson, lag: number, random?: Random): Segment[] {
    const { chart, parameters, features } = this;
    const { grammars } = this.knowledge;
    const right = toSegments(spans, scan.words.length, parameters.states);
    chart.begin(scan, lag);
    // Each lesson leaves out its own support, and automatic examples may have added some since the last.
    chart.segments.supportChanged();
    gatherEvidence(scan, features.begin(random));
    const matches = findWrittenMatches(scan, grammars);
    weighMatches(matches, grammars, chart, features);
    features.addScores(scan.words.length, lag);
    return right;
  }

  private handicap(right: readonly Segment[]): void {
    const { states } = this.parameters;
    for (const { from, to, state } of right) {
      // A fragment with no fields is not a wrong reading of its filler, so the margin goes on the fragment.
      const column = states.all[state].path.findLast((inner) => inner !== FILLER) ?? ANY;
      for (let token = from; token < to; token++)
        this.chart.favour(token, INSIDE, column, state === OUTSIDE ? MARGIN : -MARGIN);
    }
  }

  private update(lesson: Lesson, right: readonly Segment[]): number {
    const { chart, parameters, gradient } = this;
    const pace = Math.min(1, Math.sqrt(FULL_PACE_TOKENS / lesson.scan.words.length));
    const at = (rate: number) => ({ rate: rate * pace, age: parameters.age, lasting: true });
    chart.fill(right);
    const doubt = 1 - chart.bestProbability;
    const isBest = chart
      .bestReading()
      .every(({ to, state }, index) => right[index].to === to && right[index].state === state);
    if (isBest && doubt < 2 * NEGLIGIBLE) return 0;
    followFlows(chart, NEGLIGIBLE, gradient.begin(right));
    if (lesson.spans.length <= MOST_ARRANGED) this.updateArrangements(lesson, at(RATES.arrangements));
    gradient.segments.apply(parameters.segments, at(RATES.segments));
    gradient.links.apply(parameters.links, at(RATES.links));
    parameters.version++;
    return this.features.apply(gradient.tokens, chart.scan.words.length, at(RATES.tokens));
  }

  private updateArrangements({ spans }: Lesson, step: Step): void {
    const contestants = contest(this.chart, this.arrangements.begin(0, ordersOf(spans)), CONTESTED_WITHIN);
    const right = contestants.find((contestant) => sameSpans(contestant.spans, spans));
    if (!right) return;
    const slopes = this.arrangementSlopes.begin(1);
    for (const contestant of contestants) {
      const slope = (contestant === right ? 1 : 0) - contestant.share;
      if (Math.abs(slope) >= NEGLIGIBLE)
        for (const feature of this.arrangements.features(contestant.spans)) slopes.add(feature, 0, slope);
    }
    slopes.apply(this.parameters.arrangements, step);
  }
}
