import { endOf, insideOf, openingOf } from "./lanes.ts";
import { exitBoundary, exitReached, exitState, firstExit, keepBest, NEVER, roomPerToken } from "./lattice.ts";
import { boundaryOf } from "./layout.ts";
import type { LinkScores } from "./link-scores.ts";
import type { Parameters } from "./parameters.ts";
import type { Segment } from "./reading.ts";
import { makeRoom, sheet } from "./sheet.ts";
import { ANY, EDGE, type Holder, MOST_STATES, OUTSIDE, type States } from "./states.ts";

/** The states that were surveyed last: how many, their leaves, and each holder's members in turn. */
let listed: States | undefined;
let stateCount = 0;
const leaves = new Int32Array(MOST_STATES);
const members = new Int32Array(MOST_STATES);
const membersEnd = new Int32Array(MOST_STATES);

// At the boundary in hand. By state: the next token as a segment's first, and the best reading that ends here.
const opening = new Float64Array(MOST_STATES);
const closed = new Float64Array(MOST_STATES);
/** By holder: the ends of its fragments. They may well go on, so this is not held against a field that ends. */
const fragmentEnds = new Float64Array(MOST_STATES);
/** The states that are to be exits. */
const chosen = new Int32Array(MOST_STATES);

/**
 * Opening a fragment costs much that only its later fields repay, so readings inside one compete mainly with each
 * other. They and the rest may trail each other by this much more than the beam.
 */
const NESTING_ALLOWANCE = 14;
/** Links between fields weigh more than others, so readings inside a fragment catch up from further behind. */
const NESTED_WIDENING = 1.2;

/** Which of two scores is larger is a coin toss to the processor, so this has no branch. */
const larger = (a: number, b: number) => (a + b + Math.abs(a - b)) * 0.5;

/**
 * What the fragments round a segment add to its lanes at a boundary. A segment pays for ending all of them, and the
 * next gets back the ends of those that it continues, so a link's score depends on its two states alone.
 */
export function holderLanes({ fragments, continued }: Holder, base: number): number {
  const { scores } = sheet;
  let sum = scores[base + ANY];
  for (let depth = 0; depth < fragments.length; depth++) {
    const own = scores[base + fragments[depth]];
    sum += depth < continued ? own - openingOf(own) + insideOf(own) - endOf(own) : own;
  }
  return sum;
}

/**
 * The chart's first pass, from left to right, which fills `sheet.entered` and `sheet.goingOn` and lists the exits. It
 * leaves out what the grammars say of whole segments. Those of one state then differ only in their scores so far, so a
 * token costs one step for each state, and one more for each exit before it.
 */
export class Survey {
  private readonly parameters: Parameters;
  private readonly links: LinkScores;
  // The best readings that end at the boundary in hand, outside any fragment and inside one.
  private bestPlain = NEVER;
  private bestNested = NEVER;

  constructor(parameters: Parameters, links: LinkScores) {
    this.parameters = parameters;
    this.links = links;
  }

  /** Where a boundary's states start in the sheet. The row before the first boundary's is one of `NEVER`. */
  rowOf(boundary: number): number {
    return (boundary + 1) * stateCount;
  }

  /** Exits more than `beam` behind the best are dropped. `kept` is, for each token, a segment that must survive. */
  run(gaps: readonly number[], beam: number, kept?: readonly Segment[]): void {
    const tokens = gaps.length - 1;
    const room = roomPerToken(tokens);
    this.begin(tokens);
    for (let boundary = 0; boundary <= tokens; boundary++) {
      this.close(boundary);
      if (boundary > 0) {
        const ending = kept?.[boundary - 1];
        this.chooseExits(boundary, beam, room, ending?.to === boundary ? ending.state : EDGE);
      }
      this.enter(boundary, gaps[boundary], boundary < tokens ? stateCount : EDGE + 1);
    }
  }

  private begin(tokens: number): void {
    const { states } = this.parameters;
    if (listed !== states || stateCount !== states.all.length) list(states);
    if (sheet.entered.length < this.rowOf(tokens + 1)) {
      makeRoom("entered", this.rowOf(tokens + 1));
      makeRoom("goingOn", this.rowOf(tokens + 1));
    }
    const { entered, goingOn } = sheet;
    for (let state = 0; state < stateCount; state++) entered[state] = goingOn[state] = NEVER;
    exitState[0] = EDGE;
    firstExit[0] = exitBoundary[0] = exitReached[0] = 0;
    firstExit[1] = 1;
  }

  /** Takes each state from the token before a boundary to its end there, and on to the next token. */
  private close(boundary: number): void {
    const { scores, entered, goingOn } = sheet;
    const { holders } = this.parameters.states;
    const base = boundaryOf(boundary, this.parameters.width);
    const row = this.rowOf(boundary - 1);
    const next = this.rowOf(boundary);
    // A token in no span has no score, and is a segment by itself.
    let bestPlain = entered[row + OUTSIDE];
    let bestNested = NEVER;
    closed[OUTSIDE] = bestPlain;
    goingOn[next + OUTSIDE] = NEVER;
    for (let holder = 0, at = 0; holder < holders.length; holder++) {
      const shared = holderLanes(holders[holder], base);
      let best = NEVER;
      for (const end = membersEnd[holder]; at < end; at++) {
        const state = members[at];
        const own = scores[base + leaves[state]] + shared;
        const held = larger(goingOn[row + state], entered[row + state] + opening[state]);
        const ended = held + endOf(own);
        opening[state] = openingOf(own);
        goingOn[next + state] = held + insideOf(own);
        closed[state] = ended;
        best = larger(best, ended);
      }
      if (holder === 0) bestPlain = larger(bestPlain, best);
      else {
        fragmentEnds[holder] = endOf(shared) - endOf(scores[base + ANY]);
        bestNested = larger(bestNested, best - fragmentEnds[holder]);
      }
    }
    this.bestPlain = bestPlain;
    this.bestNested = bestNested;
  }

  private chooseExits(boundary: number, beam: number, room: number, keptState: number): void {
    const { bestPlain, bestNested } = this;
    const { holders, holderOf } = this.parameters.states;
    const plainFloor = larger(bestPlain, bestNested - NESTING_ALLOWANCE) - beam;
    const nestedFloor = larger(bestNested, bestPlain - NESTING_ALLOWANCE) - beam * NESTED_WIDENING;
    let count = 0;
    if (closed[OUTSIDE] > plainFloor) chosen[count++] = OUTSIDE;
    for (let holder = 0, at = 0; holder < holders.length; holder++) {
      const floor = holder === 0 ? plainFloor : nestedFloor + fragmentEnds[holder];
      for (const end = membersEnd[holder]; at < end; at++)
        if (closed[members[at]] > floor) chosen[count++] = members[at];
    }
    if (count >= room)
      count = keepBest(chosen, count, room - 1, (state) => closed[state] - fragmentEnds[holderOf[state]]);
    const first = firstExit[boundary];
    let isKept = keptState === EDGE;
    for (let at = 0; at < count; at++) isKept ||= chosen[at] === keptState;
    if (!isKept) chosen[count++] = keptState;
    for (let at = 0; at < count; at++) {
      exitState[first + at] = chosen[at];
      exitBoundary[first + at] = boundary;
      exitReached[first + at] = closed[chosen[at]];
    }
    firstExit[boundary + 1] = first + count;
  }

  /** Finds the best link from a boundary's exits into each of the first `count` states. */
  private enter(boundary: number, gap: number, count: number): void {
    const row = this.rowOf(boundary);
    const first = firstExit[boundary];
    const last = firstExit[boundary + 1] - 1;
    // Two exits at a time is faster. An odd one out is its own pair.
    for (let exit = first; exit <= last; exit += 2) {
      const other = exit < last ? exit + 1 : exit;
      const fromA = this.links.after(exitState[exit], gap);
      const fromB = this.links.after(exitState[other], gap);
      if (exit === first) enterFirst(row, count, exit, fromA, other, fromB);
      else enterMore(row, count, exit, fromA, other, fromB);
    }
  }
}

function enterFirst(row: number, count: number, exit: number, fromA: number, other: number, fromB: number): void {
  const { entered, sums } = sheet;
  const a = exitReached[exit];
  const b = exitReached[other];
  for (let to = 0; to < count; to++) entered[row + to] = larger(a + sums[fromA + to], b + sums[fromB + to]);
}

function enterMore(row: number, count: number, exit: number, fromA: number, other: number, fromB: number): void {
  const { entered, sums } = sheet;
  const a = exitReached[exit];
  const b = exitReached[other];
  for (let to = 0; to < count; to++)
    entered[row + to] = larger(entered[row + to], larger(a + sums[fromA + to], b + sums[fromB + to]));
}

function list(states: States): void {
  listed = states;
  stateCount = states.all.length;
  leaves.set(states.leaves);
  let end = 0;
  states.holders.forEach((holder, index) => {
    members.set(holder.members, end);
    end += holder.members.length;
    membersEnd[index] = end;
  });
}
