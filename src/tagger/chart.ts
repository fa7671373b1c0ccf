import type { Scan } from "../terminals/scan.ts";
import type { Knowledge } from "./knowledge.ts";
import { endOf, insideOf, LANE_OF, openingOf, rounded } from "./lanes.ts";
import { CAPACITY, ENTRIES, EXITS, keepBest, larger, NEVER, NO_SEGMENT, roomPerToken, SEGMENTS } from "./lattice.ts";
import { boundaryOf, END, lanesFor } from "./layout.ts";
import { LinkScores } from "./link-scores.ts";
import { logAdd } from "./log-add.ts";
import type { Parameters } from "./parameters.ts";
import type { Segment } from "./reading.ts";
import { SegmentScores } from "./segment-scores.ts";
import { makeRoom, sheet, tidySheet } from "./sheet.ts";
import { tidyShelves } from "./shelf.ts";
import { EDGE, OUTSIDE } from "./states.ts";
import { Survey } from "./survey.ts";

const work = {
  /** The segments under way, each known by its exit. */
  underWay: new Int32Array(2 * roomPerToken(0)),
  /** By exit: the score of its segment's tokens so far. */
  gained: new Float64Array(CAPACITY),
};
const NO_EXIT = -1;

/** How far behind the best a reading may fall: in the survey, which knows only its start, and then as a whole. */
const BEAM = { ahead: 7.5, whole: 7 };

/**
 * A semi-Markov chart. A reading scores the sum of: its spans' start, inside and end scores; what the grammars say of
 * each segment; and a link for each state following another. Segments may be of any length.
 *
 * After the survey, it is filled from right to left. It then knows the rest of a reading exactly and its start roughly,
 * so the grammars are asked only about segments of readings that could win. With a beam that prunes nothing, the best
 * reading is exact. The next `fill` of any chart overwrites the lattice.
 */
export class Chart {
  readonly parameters: Parameters;
  readonly links: LinkScores;
  readonly segments: SegmentScores;
  scan!: Scan;
  private readonly survey: Survey;
  private segmentCount = 0;
  private underWayCount = 0;
  /** The leftmost token so far on which the readings disagree. */
  private contestedFrom = 0;
  /** The best whole reading through the boundary in hand, as far as is known, and the worst that is worth keeping. */
  private best = NEVER;
  private floor = NEVER;
  /** The exit of the segment in hand of the reading that must survive. */
  private keptExit = NO_EXIT;

  constructor(parameters: Parameters, knowledge: Knowledge) {
    this.parameters = parameters;
    this.links = new LinkScores(parameters, (type) => knowledge.grammars.has(type));
    this.segments = new SegmentScores(parameters, knowledge);
    this.survey = new Survey(parameters, this.links);
  }

  /** The best reading's share of the weight of all readings. */
  get bestProbability(): number {
    return Math.min(1, Math.exp(EXITS.exitBest[0] - EXITS.exitSum[0]));
  }

  /** Starts on a text, with all token scores at zero. `lag` chooses the weights, as for `Weights`. */
  begin(scan: Scan, lag: number): void {
    tidyShelves();
    tidySheet(scan.words.length * this.parameters.states.all.length);
    this.scan = scan;
    this.links.begin(lag);
    this.segments.begin(scan, lag);
    const size = lanesFor(scan.words.length, this.parameters.width);
    if (size > sheet.scores.length) makeRoom("scores", size);
    sheet.scores.fill(0, 0, size);
  }

  /** Adds to one slot of a token. */
  favour(token: number, slot: number, column: number, amount: number): void {
    const base = boundaryOf(slot === END ? token + 1 : token, this.parameters.width);
    sheet.scores[base + column] += rounded(amount) * LANE_OF[slot];
  }

  /** Fills the lattice, dropping what falls outside the beam unless it is part of the reading `kept`. */
  fill(kept?: readonly Segment[], beam = BEAM): void {
    const { entriesEnd, entryState, entryBest, entrySum } = ENTRIES;
    const tokens = this.scan.words.length;
    const keptAt = kept && byToken(kept);
    const room = roomPerToken(tokens);
    this.survey.run(this.scan.gaps, beam.ahead, keptAt);
    entryState[0] = EDGE;
    entryBest[0] = entrySum[0] = entriesEnd[tokens + 1] = this.segmentCount = this.underWayCount = 0;
    entriesEnd[tokens] = 1;
    this.contestedFrom = tokens;
    this.best = sheet.entered[this.survey.rowOf(tokens) + EDGE];
    this.keptExit = NO_EXIT;
    for (let token = tokens - 1; token >= 0; token--) {
      const wanted = keptAt?.[token];
      this.floor = this.best - beam.whole;
      if (entriesEnd[token + 1] > entriesEnd[token + 2])
        this.linkExits(token + 1, wanted?.to === token + 1 ? wanted.state : EDGE);
      if (this.underWayCount > room) this.dropWorst(token, room);
      this.takeToken(token, wanted?.from === token);
    }
    this.floor = NEVER;
    this.linkExits(0, EDGE);
  }

  bestReading(): Segment[] {
    const { exitState, exitBoundary, bestEntry } = EXITS;
    const { bestSegment } = ENTRIES;
    const { segmentExit } = SEGMENTS;
    const reading: Segment[] = [];
    for (let exit = 0; bestEntry[exit] !== 0; ) {
      const from = exitBoundary[exit];
      exit = segmentExit[bestSegment[bestEntry[exit]]];
      reading.push({ from, to: exitBoundary[exit], state: exitState[exit] });
    }
    return reading;
  }

  /** Finds the ways on from each exit at a boundary, and starts a segment back from each that has a good one. */
  private linkExits(boundary: number, keptState: number): void {
    const { firstExit, exitState, exitLinks, exitReached, exitBest, exitSum, bestEntry } = EXITS;
    const { entriesEnd, entryState, entryBest, entrySum } = ENTRIES;
    const { underWay, gained } = work;
    const { sums, stateLanes } = sheet;
    const row = this.survey.rowOf(boundary);
    const { floor } = this;
    const first = entriesEnd[boundary + 1];
    const end = entriesEnd[boundary];
    for (let exit = firstExit[boundary], last = firstExit[boundary + 1]; exit < last; exit++) {
      const state = exitState[exit];
      const links = exitLinks[exit];
      let best = sums[links + entryState[first]] + entryBest[first];
      let chosen = first;
      for (let entry = first + 1; entry < end; entry++) {
        const score = sums[links + entryState[entry]] + entryBest[entry];
        if (score <= best) continue;
        best = score;
        chosen = entry;
      }
      if (state === keptState) this.keptExit = exit;
      else if (exitReached[exit] + best <= floor) continue;
      let sum = sums[links + entryState[first]] + entrySum[first];
      for (let entry = first + 1; entry < end; entry++)
        sum = logAdd(sum, sums[links + entryState[entry]] + entrySum[entry]);
      exitBest[exit] = best;
      exitSum[exit] = sum;
      bestEntry[exit] = chosen;
      gained[exit] = endOf(stateLanes[row + state]);
      underWay[this.underWayCount++] = exit;
    }
  }

  /** Takes a token into each segment under way. Each may begin there, go on to the left, both or neither. */
  private takeToken(token: number, keptBegins: boolean): void {
    const { exitState, exitBest } = EXITS;
    const { entriesEnd } = ENTRIES;
    const { segmentExit, segmentScore } = SEGMENTS;
    const { underWay, gained } = work;
    const { floor } = this;
    const { stateLanes, entered, goingOn } = sheet;
    const row = this.survey.rowOf(token);
    let best = NEVER;
    let count = 0;
    entriesEnd[token] = entriesEnd[token + 1];
    if (this.underWayCount > 1) this.contestedFrom = token;
    for (let at = 0; at < this.underWayCount; at++) {
      const exit = underWay[at];
      const state = exitState[exit];
      const isKept = exit === this.keptExit;
      const own = stateLanes[row + state];
      const after = gained[exit] + exitBest[exit];
      const before = entered[row + state];
      const whole = goingOn[row + state] + after;
      const goesOn = whole > floor || (isKept && !keptBegins);
      if (before + openingOf(own) + after > floor || (isKept && keptBegins)) {
        if (goesOn) this.contestedFrom = token;
        const segment = this.segmentCount++;
        segmentExit[segment] = exit;
        segmentScore[segment] = openingOf(own) + gained[exit];
        this.addSegment(token, segment);
        best = larger(best, before + segmentScore[segment] + exitBest[exit]);
      }
      if (!goesOn) continue;
      if (whole > best) best = whole;
      gained[exit] += insideOf(own);
      underWay[count++] = exit;
    }
    if (keptBegins) this.keptExit = NO_EXIT;
    this.underWayCount = count;
    this.best = best;
  }

  /** Adds what the grammars say to the score of a segment's tokens, and lists it under its entry. */
  private addSegment(from: number, segment: number): void {
    const { exitState, exitBoundary, exitBest, exitSum } = EXITS;
    const { entriesEnd, entryState, entryBest, entrySum, bestSegment, firstSegment } = ENTRIES;
    const { nextSegment, segmentExit, segmentScore } = SEGMENTS;
    const exit = segmentExit[segment];
    const state = exitState[exit];
    let score = segmentScore[segment];
    // A segment that is in every reading cannot change which wins, or by how much.
    if (state !== OUTSIDE && this.contestedFrom < exitBoundary[exit]) {
      this.segments.select(from, exitBoundary[exit]);
      score += this.segments.score(this.parameters.states.leaves[state]);
    }
    const best = score + exitBest[exit];
    segmentScore[segment] = score;
    let entry = entriesEnd[from + 1];
    while (entry < entriesEnd[from] && entryState[entry] !== state) entry++;
    const isNew = entry === entriesEnd[from];
    if (isNew) entryState[entriesEnd[from]++] = state;
    entrySum[entry] = isNew ? score + exitSum[exit] : logAdd(entrySum[entry], score + exitSum[exit]);
    nextSegment[segment] = isNew ? NO_SEGMENT : firstSegment[entry];
    firstSegment[entry] = segment;
    if (isNew || best > entryBest[entry]) {
      entryBest[entry] = best;
      bestSegment[entry] = segment;
    }
  }

  private dropWorst(token: number, room: number): void {
    const { exitState, exitBest } = EXITS;
    const { underWay, gained } = work;
    const { stateLanes, entered, goingOn } = sheet;
    const row = this.survey.rowOf(token);
    this.underWayCount = keepBest(underWay, this.underWayCount, room, (exit) => {
      if (exit === this.keptExit) return -NEVER;
      const state = exitState[exit];
      const before = Math.max(goingOn[row + state], entered[row + state] + openingOf(stateLanes[row + state]));
      return before + gained[exit] + exitBest[exit];
    });
  }
}

function byToken(reading: readonly Segment[]): Segment[] {
  const segments: Segment[] = [];
  for (const segment of reading) for (let token = segment.from; token < segment.to; token++) segments.push(segment);
  return segments;
}
