import { grown } from "../buffers.ts";
import type { Scan } from "../terminals/scan.ts";
import { TEXT_LIMITS } from "../text/limits.ts";
import { Gap } from "../text/tokenise.ts";
import { Beam } from "./beam.ts";
import type { Knowledge } from "./knowledge.ts";
import { Lattice } from "./lattice.ts";
import { END, INSIDE, START, sizeFor, slotOf } from "./layout.ts";
import { LinkScores } from "./link-scores.ts";
import type { Parameters } from "./parameters.ts";
import type { Segment } from "./reading.ts";
import { SegmentScores } from "./segment-scores.ts";
import { ANY, EDGE, OUTSIDE } from "./states.ts";

const NEVER = Number.NEGATIVE_INFINITY;
/** Segments under way at one token. The cap keeps the time linear in the text, however flat the scores are. */
const MOST_OPEN = 96;
/** A segment that has ended has been scored in full, so a narrower beam is as safe. */
const NODE_BEAM = 0.7;

/**
 * A semi-Markov chart, filled left to right under a beam. A reading scores the sum of: its spans' start, inside and
 * end scores; what the grammars say of each segment; and a link for each state following another. Segments may be
 * of any length. With a beam wide enough to prune nothing, the best reading is exact.
 */
export class Chart {
  readonly lattice = new Lattice();
  readonly parameters: Parameters;
  readonly links: LinkScores;
  readonly segments: SegmentScores;
  /** The token scores of `layout.ts`, which the caller adds to between `begin` and `fill`. */
  scores = new Float32Array(0);
  scan!: Scan;
  private readonly beam: Beam;

  // The segments under way, oldest first: the entry of each, and the best score through it so far.
  private open = 0;
  private openEntry = new Int32Array(0);
  private openScore = new Float64Array(0);
  private closedScore = new Float64Array(0);
  // Scratch space with a number for each state.
  private inside = new Float64Array(0);
  private entering = new Float64Array(0);
  private enteredFrom = new Int32Array(0);
  private starting = new Float64Array(0);
  private nodeOfState = new Int32Array(0);
  /** A node's score with the ends of its fragments, by how many of them go on. */
  private readonly closing = new Float64Array(TEXT_LIMITS.nesting + 2);

  constructor(parameters: Parameters, knowledge: Knowledge) {
    this.parameters = parameters;
    this.links = new LinkScores(parameters, (type) => knowledge.grammars.has(type));
    this.segments = new SegmentScores(parameters, knowledge);
    this.beam = new Beam(parameters.states);
  }

  get bestScore(): number {
    return this.lattice.entryBest[this.lattice.entries - 1];
  }

  /** Starts on a text, with all token scores at zero. `lag` chooses the weights, as for `Weights`. */
  begin(scan: Scan, lag: number): Float32Array {
    this.scan = scan;
    this.links.begin(lag);
    this.segments.begin(scan, lag);
    const size = sizeFor(scan.words.length, this.parameters.width);
    this.scores = grown(this.scores, size).fill(0, 0, size);
    const states = this.parameters.states.all.length;
    if (this.inside.length < states) {
      this.inside = new Float64Array(states);
      this.entering = new Float64Array(states);
      this.enteredFrom = new Int32Array(states);
      this.starting = new Float64Array(states);
      this.nodeOfState = new Int32Array(states);
      this.openEntry = new Int32Array(MOST_OPEN + states + 1);
      this.openScore = new Float64Array(MOST_OPEN + states + 1);
      this.closedScore = new Float64Array(MOST_OPEN + states + 1);
    }
    return this.scores;
  }

  /** Fills the lattice, dropping what falls outside the beam unless it is part of `kept`. The last entry is the end. */
  fill(beamWidth: number, kept?: readonly Segment[]): void {
    const { lattice } = this;
    this.beam.begin(beamWidth, kept);
    const tokens = this.scan.words.length;
    lattice.reset(tokens);
    lattice.reserve(1);
    lattice.firstNode[0] = lattice.firstSegment[0] = lattice.firstSegment[1] = 0;
    lattice.nodeState[0] = EDGE;
    lattice.nodeBest[0] = 0;
    lattice.firstNode[1] = lattice.nodes = 1;
    this.nodeOfState.fill(0);
    this.open = 0;
    for (let token = 0; token < tokens; token++) {
      lattice.reserve(this.openEntry.length + 1);
      this.enter(token);
      this.scoreStates(token);
      this.advance(token);
      this.close(token);
    }
    this.enter(tokens);
    lattice.firstEntry[tokens] = lattice.entries;
    this.addEntry(tokens, EDGE);
    lattice.firstEntry[tokens + 1] = lattice.entries;
  }

  bestReading(): Segment[] {
    const { entryToken, entryNode, entryState, nodeSegment, segmentEntry } = this.lattice;
    const reading: Segment[] = [];
    for (let after = this.lattice.entries - 1; entryToken[after] > 0; ) {
      const before = segmentEntry[nodeSegment[entryNode[after]]];
      reading.push({ from: entryToken[before], to: entryToken[after], state: entryState[before] });
      after = before;
    }
    return reading.reverse();
  }

  /** The score for a state that starts at `token` following a segment of the family `before`. */
  linkScore(before: number, after: number, token: number): number {
    const link = this.links.after(before, this.scan.gaps[token])[after];
    return this.parameters.states.isNested[before] ? link + this.closingScore(before, after, token) : link;
  }

  /** The end scores of the fragments round `before` that do not go on into `after`, which starts at `token`. */
  private closingScore(before: number, after: number, token: number): number {
    const { states, width } = this.parameters;
    const { path } = states.all[before];
    const base = slotOf(token - 1, END, width);
    let sum = 0;
    for (let depth = states.all[after].continued; depth < path.length - 1; depth++)
      sum += this.scores[base + path[depth]];
    return sum;
  }

  /** Finds the best way into each state at a boundary. */
  private enter(token: number): void {
    const { entering, enteredFrom, beam } = this;
    const { firstNode, nodeBest, nodeState } = this.lattice;
    const { isNested } = this.parameters.states;
    const gap = this.scan.gaps[token];
    const end = firstNode[token + 1];
    beam.reset();
    for (let node = firstNode[token]; node < end; node++) beam.offer(nodeState[node], nodeBest[node]);
    beam.settle(NODE_BEAM);
    for (let state = 0; state < isNested.length; state++) entering[state] = NEVER;
    for (let node = firstNode[token]; node < end; node++) {
      const best = nodeBest[node];
      const before = nodeState[node];
      if (best < beam.floorFor(before) && gap !== Gap.edge && !beam.keepsEnd(token, before)) continue;
      const links = this.links.after(before, gap);
      if (isNested[before]) {
        this.enterFromFragment(node, links, token);
        continue;
      }
      for (let state = 0; state < links.length; state++) {
        const score = best + links[state];
        if (score > entering[state]) {
          entering[state] = score;
          enteredFrom[state] = node;
        }
      }
    }
  }

  private enterFromFragment(node: number, links: Float32Array, token: number): void {
    const { entering, enteredFrom, closing } = this;
    const { all, continued } = this.parameters.states;
    const { path } = all[this.lattice.nodeState[node]];
    const ends = slotOf(token - 1, END, this.parameters.width);
    closing[path.length - 1] = this.lattice.nodeBest[node];
    for (let depth = path.length - 2; depth >= 0; depth--)
      closing[depth] = closing[depth + 1] + this.scores[ends + path[depth]];
    for (let state = 0; state < links.length; state++) {
      // A state that continues more spans than there are has a link of minus infinity.
      const score = closing[continued[state]] + links[state];
      if (score > entering[state]) {
        entering[state] = score;
        enteredFrom[state] = node;
      }
    }
  }

  /** Scores a token for each state, as one more of a segment and as the first of a new one, and offers the best. */
  private scoreStates(token: number): void {
    const { scores, inside, entering, starting, beam } = this;
    const { states, width } = this.parameters;
    const { leaves, isNested, all } = states;
    const starts = slotOf(token, START, width);
    const insides = slotOf(token, INSIDE, width);
    const anyStart = scores[starts + ANY];
    const anyInside = scores[insides + ANY];
    let bestPlain = entering[OUTSIDE];
    let bestNested = NEVER;
    starting[OUTSIDE] = bestPlain;
    for (let state = EDGE + 1; state < leaves.length; ) {
      const leaf = leaves[state];
      let held = anyInside + scores[insides + leaf];
      let opened = anyStart + scores[starts + leaf];
      if (!isNested[state]) {
        const score = entering[state] + opened + held;
        if (score > bestPlain) bestPlain = score;
        inside[state] = held;
        starting[state++] = score;
        continue;
      }
      // A family's states are numbered by how many of its spans they continue.
      const { path } = all[state];
      for (let depth = path.length - 2; depth >= 0; depth--) held += scores[insides + path[depth]];
      for (let depth = path.length - 1; depth >= 0; depth--) {
        const score = entering[state + depth] + opened + held;
        if (score > bestNested) bestNested = score;
        inside[state + depth] = held;
        starting[state + depth] = score;
        if (depth > 0) opened += scores[starts + path[depth - 1]];
      }
      state += path.length;
    }
    beam.reset(bestPlain, bestNested);
  }

  /** Takes a token into each segment under way, starts new ones, and keeps those within the beam. */
  private advance(token: number): void {
    const { inside, starting, openEntry, openScore, lattice, beam } = this;
    const { entryState, entryToken } = lattice;
    const states = this.parameters.states.all.length;
    for (let at = 0; at < this.open; at++) {
      const state = entryState[openEntry[at]];
      openScore[at] = state === OUTSIDE ? NEVER : openScore[at] + inside[state];
      beam.offer(state, openScore[at]);
    }
    beam.settle();
    let open = 0;
    for (let at = 0; at < this.open; at++) {
      const entry = openEntry[at];
      if (openScore[at] <= beam.floorFor(entryState[entry]) && !beam.keeps(token, entryState[entry], entryToken[entry]))
        continue;
      openEntry[open] = entry;
      openScore[open++] = openScore[at];
    }
    lattice.firstEntry[token] = lattice.entries;
    const { lowestFloor } = beam;
    for (let state = 0; state < states; state++) {
      const score = starting[state];
      if (state === OUTSIDE ? score === NEVER : state === EDGE || score <= lowestFloor) continue;
      if (score <= beam.floorFor(state) && !beam.keeps(token, state, token)) continue;
      openEntry[open] = this.addEntry(token, state);
      openScore[open++] = starting[state];
    }
    this.open = open;
    if (open > MOST_OPEN) this.dropWorst(token);
  }

  /** Of equal scores, the oldest stay. */
  private dropWorst(token: number): void {
    const { openEntry, openScore, open } = this;
    const { entryState, entryToken } = this.lattice;
    const sorted = openScore.slice(0, open).sort();
    const least = sorted[open - MOST_OPEN];
    let ties = sorted.lastIndexOf(least) + 1 - (open - MOST_OPEN);
    this.open = 0;
    for (let at = 0; at < open; at++) {
      const entry = openEntry[at];
      const isWorse = openScore[at] < least || (openScore[at] === least && ties-- <= 0);
      if (isWorse && !this.beam.keeps(token, entryState[entry], entryToken[entry])) continue;
      openEntry[this.open] = entry;
      openScore[this.open++] = openScore[at];
    }
  }

  /** Ends each segment under way after a token, making the nodes of the next boundary. */
  private close(token: number): void {
    const { scores, openEntry, openScore, closedScore, nodeOfState, lattice, segments, beam } = this;
    const { entryState, entryToken, nodeBest } = lattice;
    const { states, width } = this.parameters;
    const ends = slotOf(token, END, width);
    beam.reset();
    for (let at = 0; at < this.open; at++) {
      const state = entryState[openEntry[at]];
      const leaf = states.leaves[state];
      closedScore[at] = leaf < 0 ? openScore[at] : openScore[at] + scores[ends + ANY] + scores[ends + leaf];
      beam.offer(state, closedScore[at]);
    }
    beam.settle();
    const firstNode = lattice.nodes;
    let selected = -1;
    for (let at = 0; at < this.open; at++) {
      let score = closedScore[at];
      const entry = openEntry[at];
      const state = entryState[entry];
      if (score < beam.floorFor(state) && !beam.keeps(token, state, entryToken[entry])) continue;
      if (state !== OUTSIDE) {
        if (selected !== entryToken[entry]) {
          selected = entryToken[entry];
          segments.select(selected, token + 1);
        }
        score += segments.score(states.leaves[state]);
      }
      // What follows does not depend on whether the segment opened its fragment, so a family shares a node.
      const { family } = states.all[state];
      let node = nodeOfState[family];
      if (node < firstNode) {
        node = nodeOfState[family] = lattice.nodes++;
        lattice.nodeState[node] = family;
        nodeBest[node] = NEVER;
      }
      const segment = lattice.segments++;
      lattice.segmentEntry[segment] = entry;
      lattice.segmentNode[segment] = node;
      lattice.segmentScore[segment] = score - lattice.entryBest[entry];
      if (score > nodeBest[node]) {
        nodeBest[node] = score;
        lattice.nodeSegment[node] = segment;
      }
    }
    lattice.firstNode[token + 2] = lattice.nodes;
    lattice.firstSegment[token + 2] = lattice.segments;
  }

  private addEntry(token: number, state: number): number {
    const { lattice } = this;
    const entry = lattice.entries++;
    lattice.entryState[entry] = state;
    lattice.entryToken[entry] = token;
    lattice.entryBest[entry] = this.entering[state];
    lattice.entryNode[entry] = this.enteredFrom[state];
    return entry;
  }
}
