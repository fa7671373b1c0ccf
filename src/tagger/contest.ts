import type { Arrangements } from "./arrangement.ts";
import type { Chart } from "./chart.ts";
import { type TokenSpan, toSpans } from "./reading.ts";
import { shortlist } from "./shortlist.ts";

/** One of a chart's best readings, judged again as a whole. */
export interface Contestant {
  spans: TokenSpan[];
  /** Its weight in the chart, as a share of the best reading's. */
  charted: number;
  /** Its probability among the contestants, with its arrangement counted. */
  share: number;
}

const MOST_CONTESTANTS = 8;

/** Weighs the best readings of a filled chart by their arrangements. `within` bounds how far behind one may start. */
export function contest(chart: Chart, arrangements: Arrangements, within: number): Contestant[] {
  const contestants: Contestant[] = [];
  let best = Number.NEGATIVE_INFINITY;
  for (const { segments, behind } of shortlist(chart, MOST_CONTESTANTS, within)) {
    const spans = toSpans(segments, chart.parameters.states);
    const score = arrangements.score(spans) - behind;
    best = Math.max(best, score);
    contestants.push({ spans, charted: Math.exp(-behind), share: score });
  }
  let total = 0;
  for (const contestant of contestants) {
    contestant.share = Math.exp(contestant.share - best);
    total += contestant.share;
  }
  for (const contestant of contestants) contestant.share /= total;
  return contestants;
}
