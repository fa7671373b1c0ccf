import type { Chart } from "./chart.ts";
import { ENTRIES, EXITS, NO_SEGMENT, SEGMENTS } from "./lattice.ts";
import type { Segment } from "./reading.ts";
import { sheet } from "./sheet.ts";

/** One of a chart's best readings, and how far its score is behind the very best. */
export interface Contender {
  segments: Segment[];
  behind: number;
}

/** A reading that shares its first `shared` segments with another, takes the segment that ends at `exit`, and then the best way on. */
interface Detour {
  base: readonly Segment[];
  shared: number;
  exit: number;
  behind: number;
}

/**
 * The best readings of a filled chart, best first: at most `most`, and none more than `within` behind. The chart knows
 * the best way on from every place, so each reading is a detour from a better one, and only `most` need be kept.
 */
export function shortlist(chart: Chart, most: number, within: number): Contender[] {
  const { exitState, exitBoundary, exitLinks, exitBest, bestEntry } = EXITS;
  const { entriesEnd, entryState, entryBest, bestSegment, firstSegment } = ENTRIES;
  const { nextSegment, segmentExit, segmentScore } = SEGMENTS;
  const { sums } = sheet;
  const tokens = chart.scan.words.length;
  const found: Contender[] = [];
  // Worst first.
  const detours: Detour[] = [{ base: [], shared: 0, exit: 0, behind: 0 }];
  for (let detour = detours.pop(); detour !== undefined; detour = detours.pop()) {
    const { behind } = detour;
    const segments = detour.base.slice(0, detour.shared);
    const room = most - found.push({ segments, behind });
    for (let { exit } = detour; ; ) {
      const boundary = exitBoundary[exit];
      if (boundary > 0) segments.push({ from: segments.at(-1)?.to ?? 0, to: boundary, state: exitState[exit] });
      if (boundary === tokens) break;
      const entry = bestEntry[exit];
      const links = exitLinks[exit];
      for (let other = entriesEnd[boundary + 1]; other < entriesEnd[boundary] && room > 0; other++) {
        const before = behind + exitBest[exit] - sums[links + entryState[other]];
        if (!(before - entryBest[other] <= within)) continue;
        for (let segment = firstSegment[other]; segment !== NO_SEGMENT; segment = nextSegment[segment]) {
          const loss = before - segmentScore[segment] - exitBest[segmentExit[segment]];
          if (segment === bestSegment[entry] || loss > within) continue;
          if (detours.length === room && loss >= detours[0].behind) continue;
          insert(detours, room, {
            base: segments,
            shared: segments.length,
            exit: segmentExit[segment],
            behind: loss,
          });
        }
      }
      exit = segmentExit[bestSegment[entry]];
    }
    if (room === 0) break;
  }
  return found;
}

function insert(detours: Detour[], room: number, detour: Detour): void {
  let at = detours.length;
  for (; at > 0 && detours[at - 1].behind <= detour.behind; at--) detours[at] = detours[at - 1];
  detours[at] = detour;
  if (detours.length > room) detours.shift();
}
