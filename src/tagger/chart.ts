import type { Scan } from "../terminals/scan.ts";
import { grown } from "./buffers.ts";
import { Lattice } from "./lattice.ts";
import { END, INSIDE, START, sizeFor, slotOf } from "./layout.ts";
import type { LinkScores } from "./link-scores.ts";
import type { Parameters } from "./parameters.ts";
import type { Segment } from "./reading.ts";
import type { SegmentScores } from "./segment-scores.ts";
import { ANY, EDGE, OUTSIDE } from "./states.ts";

const NEVER = Number.NEGATIVE_INFINITY;
/** Segments under way at one token. The cap keeps the time linear in the text, however flat the scores are. */
const MOST_OPEN = 96;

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

  constructor(parameters: Parameters, links: LinkScores, segments: SegmentScores) {
    this.parameters = parameters;
    this.links = links;
    this.segments = segments;
  }

  /** Starts on a text, with all token scores at zero. */
  begin(scan: Scan): Float32Array {
    this.scan = scan;
    this.segments.begin(scan);
    const size = sizeFor(scan.words.length, this.parameters.width);
    this.scores = grown(this.scores, size).fill(0, 0, size);
    const states = this.parameters.states.all.length;
    if (this.inside.length < states) {
      this.inside = new Float64Array(states);
      this.entering = new Float64Array(states);
      this.enteredFrom = new Int32Array(states);
      this.starting = new Float64Array(states);
      this.nodeOfState = new Int32Array(states);
      this.openEntry = new Int32Array(MOST_OPEN + states);
      this.openScore = new Float64Array(MOST_OPEN + states);
      this.closedScore = new Float64Array(MOST_OPEN + states);
    }
    return this.scores;
  }

  /** Fills the lattice, dropping whatever falls more than `beam` behind the best. Its last entry is the text's end. */
  fill(beam: number): void {
    const { lattice } = this;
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
      this.enter(token, beam);
      this.advance(token, beam);
      this.close(token, beam);
    }
    this.enter(tokens, Number.POSITIVE_INFINITY);
    lattice.firstEntry[tokens] = lattice.entries;
    this.addEntry(tokens, EDGE);
    lattice.firstEntry[tokens + 1] = lattice.entries;
  }

  /** The best reading that leads to an entry; by default, of the whole text. */
  bestReading(entry = this.lattice.entries - 1): Segment[] {
    const { entryToken, entryNode, entryState, nodeSegment, segmentEntry } = this.lattice;
    const reading: Segment[] = [];
    for (let after = entry; entryToken[after] > 0; ) {
      const before = segmentEntry[nodeSegment[entryNode[after]]];
      reading.push({ from: entryToken[before], to: entryToken[after], state: entryState[before] });
      after = before;
    }
    return reading.reverse();
  }

  /** The end scores of the fragments round `before` that do not go on into `after`, which starts at `token`. */
  closingScore(before: number, after: number, token: number): number {
    const { states, width } = this.parameters;
    const { path } = states.all[before];
    const base = slotOf(token - 1, END, width);
    let sum = 0;
    for (let depth = states.all[after].continued; depth < path.length - 1; depth++)
      sum += this.scores[base + path[depth]];
    return sum;
  }

  /** Finds the best way into each state at a boundary. */
  private enter(token: number, beam: number): void {
    const { entering, enteredFrom } = this;
    const { firstNode, nodeBest, nodeState } = this.lattice;
    const { all } = this.parameters.states;
    const gap = this.scan.gaps[token];
    const end = firstNode[token + 1];
    let floor = NEVER;
    for (let node = firstNode[token]; node < end; node++) floor = Math.max(floor, nodeBest[node] - beam);
    for (let state = 0; state < all.length; state++) entering[state] = NEVER;
    for (let node = firstNode[token]; node < end; node++) {
      const best = nodeBest[node];
      if (best < floor) continue;
      const before = nodeState[node];
      const links = this.links.after(all[before].family, gap);
      const isNested = all[before].path.length > 1;
      for (let state = 0; state < links.length; state++) {
        let score = best + links[state];
        if (isNested && score > NEVER) score += this.closingScore(before, state, token);
        if (score > entering[state]) {
          entering[state] = score;
          enteredFrom[state] = node;
        }
      }
    }
  }

  /** Takes a token into each segment under way, starts new ones, and keeps those within the beam. */
  private advance(token: number, beam: number): void {
    const { scores, inside, entering, starting, openEntry, openScore, lattice } = this;
    const { states, width } = this.parameters;
    const { leaves } = states;
    const starts = slotOf(token, START, width);
    const insides = slotOf(token, INSIDE, width);
    const anyStart = scores[starts + ANY];
    const anyInside = scores[insides + ANY];
    inside[OUTSIDE] = 0;
    starting[OUTSIDE] = entering[OUTSIDE];
    starting[EDGE] = NEVER;
    for (let state = EDGE + 1; state < leaves.length; state++) {
      inside[state] = anyInside + scores[insides + leaves[state]];
      starting[state] = entering[state] + anyStart + scores[starts + leaves[state]] + inside[state];
    }
    for (const state of states.nested) {
      const { path, continued } = states.all[state];
      for (let depth = 0; depth < path.length - 1; depth++) {
        const held = scores[insides + path[depth]];
        inside[state] += held;
        starting[state] += depth < continued ? held : held + scores[starts + path[depth]];
      }
    }

    let best = NEVER;
    for (let state = 0; state < leaves.length; state++) if (starting[state] > best) best = starting[state];
    for (let at = 0; at < this.open; at++) {
      const state = lattice.entryState[openEntry[at]];
      openScore[at] = state === OUTSIDE ? NEVER : openScore[at] + inside[state];
      if (openScore[at] > best) best = openScore[at];
    }
    const floor = best - beam;
    this.keepOpen(floor, Number.POSITIVE_INFINITY);
    lattice.firstEntry[token] = lattice.entries;
    for (let state = 0; state < leaves.length; state++) {
      if (starting[state] <= floor) continue;
      openEntry[this.open] = this.addEntry(token, state);
      openScore[this.open++] = starting[state];
    }
    if (this.open > MOST_OPEN) {
      const sorted = openScore.slice(0, this.open).sort();
      const least = sorted[this.open - MOST_OPEN];
      this.keepOpen(least, sorted.lastIndexOf(least) + 1 - (this.open - MOST_OPEN));
    }
  }

  /** Keeps the segments that score above `floor`, and the first `ties` that equal it. */
  private keepOpen(floor: number, ties: number): void {
    const { openEntry, openScore } = this;
    let kept = 0;
    let tiesLeft = floor === NEVER ? 0 : ties;
    for (let at = 0; at < this.open; at++) {
      if (openScore[at] < floor || (openScore[at] === floor && tiesLeft-- <= 0)) continue;
      openEntry[kept] = openEntry[at];
      openScore[kept++] = openScore[at];
    }
    this.open = kept;
  }

  /** Ends each segment under way after a token, making the nodes of the next boundary. */
  private close(token: number, beam: number): void {
    const { scores, openEntry, openScore, closedScore, nodeOfState, lattice, segments } = this;
    const { entryState, entryToken, nodeBest } = lattice;
    const { states, width } = this.parameters;
    const ends = slotOf(token, END, width);
    let floor = NEVER;
    for (let at = 0; at < this.open; at++) {
      const leaf = states.leaves[entryState[openEntry[at]]];
      closedScore[at] = leaf < 0 ? openScore[at] : openScore[at] + scores[ends + ANY] + scores[ends + leaf];
      floor = Math.max(floor, closedScore[at] - beam);
    }
    const firstNode = lattice.nodes;
    let selected = -1;
    for (let at = 0; at < this.open; at++) {
      let score = closedScore[at];
      if (score < floor) continue;
      const entry = openEntry[at];
      const state = entryState[entry];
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
