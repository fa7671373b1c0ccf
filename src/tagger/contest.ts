import { arrangementFeatures } from "./arrangement.ts";
import type { Chart } from "./chart.ts";
import type { Knowledge } from "./knowledge.ts";
import { type TokenSpan, toSpans } from "./reading.ts";
import { shortlist } from "./shortlist.ts";

/** One of a chart's best readings, judged again as a whole. */
export interface Contestant {
  spans: TokenSpan[];
  features: number[];
  /** Its weight in the chart, as a share of the best reading's. */
  charted: number;
  /** Its probability among the contestants, with its arrangement counted. */
  share: number;
}

const MOST_CONTESTANTS = 8;

/** Weighs the best readings of a filled chart by their arrangements. `within` bounds how far behind one may start. */
export function contest(
  chart: Chart,
  knowledge: Knowledge,
  within: number,
  lag: number,
  ownOrders: readonly number[],
): Contestant[] {
  const { states, arrangements } = chart.parameters;
  let best = Number.NEGATIVE_INFINITY;
  const contestants = shortlist(chart, MOST_CONTESTANTS, within).map(({ segments, behind }) => {
    const spans = toSpans(segments, states);
    const features = arrangementFeatures(spans, knowledge, ownOrders);
    let score = -behind;
    for (const feature of features) score += arrangements.sharedAndOwn(arrangements.find(feature), 0, lag);
    best = Math.max(best, score);
    return { spans, features, charted: Math.exp(-behind), share: score };
  });
  let total = 0;
  for (const contestant of contestants) {
    contestant.share = Math.exp(contestant.share - best);
    total += contestant.share;
  }
  for (const contestant of contestants) contestant.share /= total;
  return contestants;
}
