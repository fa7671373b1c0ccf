import { grown } from "../buffers.ts";
import type { Chart } from "./chart.ts";

const NEVER = Number.NEGATIVE_INFINITY;

// log(1 + e^-x) at steps of 1/64, which is several times faster to look up than to compute.
const STEPS = 64;
const FARTHEST = 12;
const SOFTPLUS = Float64Array.from({ length: FARTHEST * STEPS + 2 }, (_, at) => Math.log1p(Math.exp(-at / STEPS)));

function logAdd(a: number, b: number): number {
  return a > b ? a + softplus(a - b) : b + softplus(b - a);
}

function softplus(difference: number): number {
  const apart = difference * STEPS;
  if (!(apart < FARTHEST * STEPS)) return 0;
  const at = apart | 0;
  return SOFTPLUS[at] + (SOFTPLUS[at + 1] - SOFTPLUS[at]) * (apart - at);
}

/** Told of the likely parts of a lattice, each with the probability that the right reading uses it. */
export interface FlowSink {
  /** The segment before `token` is of the family `before`, and the one from it is in the state `after`. */
  link(token: number, before: number, after: number, probability: number): void;
  segment(from: number, to: number, state: number, probability: number): void;
}

/** Probabilities over a filled chart: one backward pass of sums, then a forward pass along the likely parts only. */
export class Flows {
  private readonly chart: Chart;
  private readonly within: number;
  /** The log of the summed weight of all ways on to the end of the text. */
  private nodeRest = new Float64Array(0);
  private entryRest = new Float64Array(0);
  private nodeFlow = new Float64Array(0);
  private entryFlow = new Float64Array(0);

  /** Places that only readings more than `within` behind the best pass through are left out. */
  constructor(chart: Chart, within = 7) {
    this.within = within;
    this.chart = chart;
  }

  /** Returns the log of the summed weight of all readings. */
  sum(): number {
    const { lattice } = this.chart;
    const { firstNode, firstEntry, firstSegment, segmentEntry, segmentNode, segmentScore, nodeState, entryState } =
      lattice;
    if (this.nodeRest.length < lattice.nodeState.length) {
      this.nodeRest = grown(this.nodeRest, lattice.nodeState.length);
      this.entryRest = grown(this.entryRest, lattice.nodeState.length);
      this.nodeFlow = grown(this.nodeFlow, lattice.nodeState.length);
      this.entryFlow = grown(this.entryFlow, lattice.nodeState.length);
    }
    const { nodeRest, entryRest } = this;
    for (let entry = 0; entry < lattice.entries; entry++) entryRest[entry] = NEVER;
    entryRest[lattice.entries - 1] = 0;
    const { entryBest, nodeBest } = lattice;
    // Once the way on from a place is known, so is the best reading through it, and most places can be left out.
    const floor = this.chart.bestScore - this.within;
    const live: number[] = [];
    for (let token = lattice.tokens; token >= 0; token--) {
      let count = 0;
      for (let entry = firstEntry[token], end = firstEntry[token + 1]; entry < end; entry++) {
        if (entryBest[entry] + entryRest[entry] >= floor) live[count++] = entry;
        else entryRest[entry] = NEVER;
      }
      const end = firstNode[token + 1];
      if (count === 0) {
        for (let node = firstNode[token]; node < end; node++) nodeRest[node] = NEVER;
        continue;
      }
      for (let node = firstNode[token]; node < end; node++) {
        const before = nodeState[node];
        let rest = NEVER;
        for (let at = 0; at < count; at++) {
          rest = logAdd(rest, this.chart.linkScore(before, entryState[live[at]], token) + entryRest[live[at]]);
        }
        nodeRest[node] = nodeBest[node] + rest >= floor ? rest : NEVER;
      }
      for (let segment = firstSegment[token], last = firstSegment[token + 1]; segment < last; segment++) {
        const rest = nodeRest[segmentNode[segment]];
        if (rest === NEVER) continue;
        const entry = segmentEntry[segment];
        entryRest[entry] = logAdd(entryRest[entry], segmentScore[segment] + rest);
      }
    }
    return nodeRest[0];
  }

  /** After `sum`, reports each link and segment with a probability of at least `least`, in text order. */
  follow(least: number, sink: FlowSink): void {
    const { nodeRest, entryRest, nodeFlow, entryFlow } = this;
    const { lattice } = this.chart;
    const { firstNode, firstEntry, firstSegment, segmentEntry, segmentNode, segmentScore, nodeState, entryState } =
      lattice;
    const logLeast = Math.log(least);
    for (let node = 0; node < lattice.nodes; node++) nodeFlow[node] = 0;
    for (let entry = 0; entry < lattice.entries; entry++) entryFlow[entry] = 0;
    nodeFlow[0] = 1;
    for (let token = 0; token <= lattice.tokens; token++) {
      for (let segment = firstSegment[token]; segment < firstSegment[token + 1]; segment++) {
        const entry = segmentEntry[segment];
        if (entryFlow[entry] === 0) continue;
        const share = segmentScore[segment] + nodeRest[segmentNode[segment]] - entryRest[entry];
        const flow = share > logLeast ? entryFlow[entry] * Math.exp(share) : 0;
        if (flow < least) continue;
        nodeFlow[segmentNode[segment]] += flow;
        sink.segment(lattice.entryToken[entry], token, entryState[entry], flow);
      }
      for (let node = firstNode[token]; node < firstNode[token + 1]; node++) {
        if (nodeFlow[node] === 0) continue;
        for (let entry = firstEntry[token]; entry < firstEntry[token + 1]; entry++) {
          if (entryRest[entry] === NEVER) continue;
          const share =
            this.chart.linkScore(nodeState[node], entryState[entry], token) + entryRest[entry] - nodeRest[node];
          const flow = share > logLeast ? nodeFlow[node] * Math.exp(share) : 0;
          if (flow < least) continue;
          entryFlow[entry] += flow;
          sink.link(token, nodeState[node], entryState[entry], flow);
        }
      }
    }
  }
}
