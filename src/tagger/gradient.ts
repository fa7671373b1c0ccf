import { grown } from "../buffers.ts";
import type { Chart } from "./chart.ts";
import type { FlowSink } from "./flows.ts";
import { END, INSIDE, START, sizeFor, slotOf } from "./layout.ts";
import { linkFeatures } from "./link-scores.ts";
import type { Segment } from "./reading.ts";
import { ANY, EDGE, OUTSIDE } from "./states.ts";
import { ADMITTED_SLOPE, type Step, type Weights } from "./weights.ts";

/** Slopes for a few features, each with a number for every column. */
export class RowSlopes {
  private readonly bases = new Map<number, number>();
  private slopes = new Float32Array(0);
  private columns = 0;

  begin(columns: number): this {
    this.bases.clear();
    this.columns = columns;
    return this;
  }

  add(feature: number, column: number, amount: number): void {
    let base = this.bases.get(feature);
    if (base === undefined) {
      base = this.bases.size * this.columns;
      this.bases.set(feature, base);
      this.slopes = grown(this.slopes, base + this.columns);
      for (let at = base; at < base + this.columns; at++) this.slopes[at] = 0;
    }
    this.slopes[base + column] += amount;
  }

  apply(weights: Weights, step: Step): void {
    const { slopes, columns } = this;
    this.bases.forEach((base, feature) => {
      const admitted: number[] = [];
      for (let column = 0; column < columns; column++) {
        if (Math.abs(slopes[base + column]) >= ADMITTED_SLOPE) admitted.push(column);
      }
      if (admitted.length > 0) weights.update(feature, slopes, base, admitted, step);
    });
  }
}

/** The slope of one example's log likelihood: what the right reading uses, less what the chart expects. */
export class Gradient implements FlowSink {
  /** Laid out as the chart's token scores are. */
  tokens = new Float32Array(0);
  readonly segments = new RowSlopes();
  readonly links = new RowSlopes();
  private readonly chart: Chart;

  constructor(chart: Chart) {
    this.chart = chart;
  }

  /** Starts from the right reading. The flows that follow are taken away from it. */
  begin(right: readonly Segment[]): this {
    const { scan, parameters } = this.chart;
    const size = sizeFor(scan.words.length, parameters.width);
    this.tokens = grown(this.tokens, size).fill(0, 0, size);
    this.segments.begin(parameters.width);
    this.links.begin(parameters.states.all.length);
    let before = EDGE;
    for (const { from, to, state } of right) {
      this.link(from, before, state, -1);
      this.segment(from, to, state, -1);
      before = state;
    }
    this.link(scan.words.length, before, EDGE, -1);
    return this;
  }

  link(token: number, before: number, after: number, probability: number): void {
    const { scan, parameters } = this.chart;
    const { all } = parameters.states;
    const { path, family } = all[before];
    for (const feature of linkFeatures(family, scan.gaps[token])) this.links.add(feature, after, -probability);
    const ends = slotOf(token - 1, END, parameters.width);
    for (let depth = all[after].continued; depth < path.length - 1; depth++)
      this.tokens[ends + path[depth]] -= probability;
  }

  segment(from: number, to: number, state: number, probability: number): void {
    if (state === OUTSIDE) return;
    const { tokens } = this;
    const { segments, parameters } = this.chart;
    const { width, states } = parameters;
    const { path, continued } = states.all[state];
    const leaf = states.leaves[state];
    const starts = slotOf(from, START, width);
    tokens[starts + ANY] -= probability;
    for (let depth = continued; depth < path.length; depth++) tokens[starts + path[depth]] -= probability;
    for (let token = from; token < to; token++) {
      const insides = slotOf(token, INSIDE, width);
      tokens[insides + ANY] -= probability;
      for (const column of path) tokens[insides + column] -= probability;
    }
    tokens[slotOf(to - 1, END, width) + ANY] -= probability;
    tokens[slotOf(to - 1, END, width) + leaf] -= probability;
    segments.select(from, to);
    for (const feature of segments.features(leaf)) {
      this.segments.add(feature, ANY, -probability);
      this.segments.add(feature, leaf, -probability);
    }
  }
}
