import type { Chart } from "./chart.ts";
import { CAPACITY, ENTRIES, EXITS, NO_SEGMENT, SEGMENTS } from "./lattice.ts";
import { sheet } from "./sheet.ts";

/** The probability that the right reading passes through each. */
const flows = { entryFlow: new Float64Array(CAPACITY), exitFlow: new Float64Array(CAPACITY) };

/** Told of the likely parts of a lattice, each with the probability that the right reading uses it. */
export interface FlowSink {
  /** The segment before `token` is in the state `before`, and the one from it in the state `after`. */
  link(token: number, before: number, after: number, probability: number): void;
  segment(from: number, to: number, state: number, probability: number): void;
}

/**
 * Reports each link and segment of a filled chart that has a probability of at least `least`, in text order. What the
 * unlikely ones would have had goes to the best, so that the probabilities at every token add up to 1.
 */
export function followFlows(chart: Chart, least: number, sink: FlowSink): void {
  const { firstExit } = EXITS;
  const { entriesEnd } = ENTRIES;
  const { entryFlow, exitFlow } = flows;
  const tokens = chart.scan.words.length;
  const logLeast = Math.log(least);
  for (let exit = 0; exit < firstExit[tokens + 1]; exit++) exitFlow[exit] = 0;
  for (let entry = 0; entry < entriesEnd[0]; entry++) entryFlow[entry] = 0;
  exitFlow[0] = 1;
  for (let boundary = 0; boundary <= tokens; boundary++) {
    for (let exit = firstExit[boundary]; exit < firstExit[boundary + 1]; exit++) {
      if (exitFlow[exit] > 0) followLinks(exit, least, logLeast, sink);
    }
    for (let entry = entriesEnd[boundary + 1]; entry < entriesEnd[boundary] && boundary < tokens; entry++) {
      if (entryFlow[entry] > 0) followSegments(boundary, entry, least, logLeast, sink);
    }
  }
}

function followLinks(exit: number, least: number, logLeast: number, sink: FlowSink): void {
  const { exitState, exitBoundary, exitLinks, exitSum, bestEntry } = EXITS;
  const { entriesEnd, entryState, entrySum } = ENTRIES;
  const { entryFlow, exitFlow } = flows;
  const { sums } = sheet;
  const boundary = exitBoundary[exit];
  const links = exitLinks[exit];
  const best = bestEntry[exit];
  let left = exitFlow[exit];
  for (let entry = entriesEnd[boundary + 1]; entry < entriesEnd[boundary]; entry++) {
    const share = sums[links + entryState[entry]] + entrySum[entry] - exitSum[exit];
    const flow = entry !== best && share > logLeast ? exitFlow[exit] * Math.exp(share) : 0;
    if (flow < least) continue;
    left -= flow;
    entryFlow[entry] += flow;
    sink.link(boundary, exitState[exit], entryState[entry], flow);
  }
  entryFlow[best] += left;
  sink.link(boundary, exitState[exit], entryState[best], left);
}

function followSegments(from: number, entry: number, least: number, logLeast: number, sink: FlowSink): void {
  const { exitBoundary, exitSum } = EXITS;
  const { entryState, entrySum, bestSegment, firstSegment } = ENTRIES;
  const { nextSegment, segmentExit, segmentScore } = SEGMENTS;
  const { entryFlow, exitFlow } = flows;
  const best = bestSegment[entry];
  let left = entryFlow[entry];
  for (let segment = firstSegment[entry]; segment !== NO_SEGMENT; segment = nextSegment[segment]) {
    const exit = segmentExit[segment];
    const share = segmentScore[segment] + exitSum[exit] - entrySum[entry];
    const flow = segment !== best && share > logLeast ? entryFlow[entry] * Math.exp(share) : 0;
    if (flow < least) continue;
    left -= flow;
    exitFlow[exit] += flow;
    sink.segment(from, exitBoundary[exit], entryState[entry], flow);
  }
  exitFlow[segmentExit[best]] += left;
  sink.segment(from, exitBoundary[segmentExit[best]], entryState[entry], left);
}
