import type { Chart } from "./chart.ts";
import type { Segment } from "./reading.ts";

/** One of a chart's best readings, and how far its score is behind the very best. */
export interface Contender {
  segments: Segment[];
  behind: number;
}

/** The end of a reading, from an entry on. `behind` supposes that the best way leads up to that entry. */
interface Tail {
  entry: number;
  behind: number;
  rest: Tail | undefined;
}

/**
 * The best readings of a filled chart, best first: at most `most`, and none more than `within` behind. The search runs
 * backwards, and the chart already knows the best start for every tail, so only `most` tails need be kept at a time.
 */
export function shortlist(chart: Chart, most: number, within: number): Contender[] {
  const { entryToken, entryState, entryBest, firstSegment, segmentEntry, segmentNode, segmentScore, nodeState } =
    chart.lattice;
  const found: Contender[] = [];
  // Worst first.
  const tails: Tail[] = [{ entry: chart.lattice.entries - 1, behind: 0, rest: undefined }];
  for (let tail = tails.pop(); tail !== undefined; tail = tails.pop()) {
    const token = entryToken[tail.entry];
    if (token === 0) {
      const segments: Segment[] = [];
      for (let part = tail; part.rest !== undefined; part = part.rest) {
        segments.push({ from: entryToken[part.entry], to: entryToken[part.rest.entry], state: entryState[part.entry] });
      }
      if (found.push({ segments, behind: tail.behind }) === most) break;
      continue;
    }
    const room = most - found.length;
    for (let segment = firstSegment[token]; segment < firstSegment[token + 1]; segment++) {
      const entry = segmentEntry[segment];
      const link = chart.linkScore(nodeState[segmentNode[segment]], entryState[tail.entry], token);
      const behind = tail.behind + entryBest[tail.entry] - (entryBest[entry] + segmentScore[segment] + link);
      if (!(behind <= within) || (tails.length >= room && behind >= tails[0].behind)) continue;
      let at = tails.length;
      for (; at > 0 && tails[at - 1].behind < behind; at--) tails[at] = tails[at - 1];
      tails[at] = { entry, behind, rest: tail };
      if (tails.length > room) tails.shift();
    }
  }
  return found;
}
