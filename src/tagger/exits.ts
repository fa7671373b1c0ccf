import { Gap } from "../text/tokenise.ts";
import { front } from "./front.ts";
import { EXITS, keepBest, larger, NEVER } from "./lattice.ts";
import type { LinkScores } from "./link-scores.ts";
import type { Parameters } from "./parameters.ts";
import { sheet } from "./sheet.ts";
import { EDGE, MOST_STATES, OUTSIDE } from "./states.ts";

/**
 * Opening a fragment costs much that only its later fields repay, so readings inside one compete mainly with each
 * other. They and the rest may trail each other by this much more than the beam.
 */
const NESTING_ALLOWANCE = 14;
/** Links between fields weigh more than others, so readings inside a fragment catch up from further behind. */
const NESTED_WIDENING = 1.2;

const choice = {
  /** The states that are to be exits, and for each its score with that of its best link. */
  chosen: new Int32Array(MOST_STATES),
  promise: new Float64Array(MOST_STATES),
};

/** Chooses which states may end at each boundary. Every later step costs in proportion to their number. */
export class ExitChooser {
  private readonly parameters: Parameters;
  private readonly links: LinkScores;
  private beam = 0;
  private room = 0;

  constructor(parameters: Parameters, links: LinkScores) {
    this.parameters = parameters;
    this.links = links;
  }

  /** Starts on a text, with its edge as the first exit. A boundary gets at most `room` exits. */
  begin(gap: number, beam: number, room: number): void {
    this.beam = beam;
    this.room = room;
    front.closed[EDGE] = EXITS.firstExit[0] = 0;
    choice.chosen[0] = EDGE;
    this.record(0, gap, 1);
  }

  /** `row` is where the boundary's states start in the sheet. `keptState` is chosen whatever its score. */
  choose(boundary: number, gap: number, row: number, keptState: number): void {
    const { bestPlain, bestNested, closed, fragmentEnds } = front;
    const { chosen } = choice;
    const { beam, room } = this;
    const { holders, holderOf } = this.parameters.states;
    const plainFloor = larger(bestPlain, bestNested - NESTING_ALLOWANCE) - beam;
    chosen[0] = OUTSIDE;
    let count = gather(0, plainFloor, closed[OUTSIDE] > plainFloor ? 1 : 0);
    if (gap !== Gap.edge) count = this.keepPromising(0, count, gap, row, beam);
    if (holders.length > 1) {
      const plain = count;
      const floor = larger(bestNested, bestPlain - NESTING_ALLOWANCE) - beam * NESTED_WIDENING;
      for (let holder = 1; holder < holders.length; holder++)
        count = gather(holder, floor + fragmentEnds[holder], count);
      if (gap !== Gap.edge) count = this.keepPromising(plain, count, gap, row, beam * NESTED_WIDENING);
    }
    if (count >= room) count = keepBestClosed(count, room - 1, holderOf);
    let isKept = keptState === EDGE;
    for (let at = 0; at < count && !isKept; at++) isKept = chosen[at] === keptState;
    if (!isKept) chosen[count++] = keptState;
    this.record(boundary, gap, count);
  }

  /**
   * Thins `chosen` from `first` up to `count` by looking one token ahead, and returns the new count. Each state is
   * credited with its best link and the best opening of all. That drops rare types, whose links are weak, and every
   * state where a segment plainly goes on.
   */
  private keepPromising(first: number, count: number, gap: number, row: number, beam: number): number {
    const { closed, fragmentEnds, bestOpening } = front;
    const { chosen, promise } = choice;
    const { goingOn } = sheet;
    const { holderOf } = this.parameters.states;
    let best = NEVER;
    for (let at = first; at < count; at++) {
      const state = chosen[at];
      const ends = fragmentEnds[holderOf[state]];
      promise[at] = closed[state] + this.links.bestAfter(state, gap) - ends;
      best = larger(best, larger(promise[at], goingOn[row + state] - bestOpening - ends));
    }
    let kept = first;
    for (let at = first; at < count; at++) {
      chosen[kept] = chosen[at];
      kept += +(promise[at] > best - beam);
    }
    return kept;
  }

  private record(boundary: number, gap: number, count: number): void {
    const { firstExit, exitState, exitBoundary, exitLinks, exitReached } = EXITS;
    const { closed } = front;
    const { chosen } = choice;
    const first = firstExit[boundary];
    for (let at = 0; at < count; at++) {
      const state = chosen[at];
      exitState[first + at] = state;
      exitBoundary[first + at] = boundary;
      exitReached[first + at] = closed[state];
      exitLinks[first + at] = this.links.after(state, gap);
    }
    firstExit[boundary + 1] = first + count;
  }
}

/** Adds to the `count` chosen so far each of a holder's members that is above `floor`. Like `larger`, it has no branch. */
function gather(holder: number, floor: number, count: number): number {
  const { members, membersEnd, closed } = front;
  const { chosen } = choice;
  let next = count;
  for (let at = holder === 0 ? 0 : membersEnd[holder - 1], end = membersEnd[holder]; at < end; at++) {
    const state = members[at];
    chosen[next] = state;
    next += +(closed[state] > floor);
  }
  return next;
}

function keepBestClosed(count: number, most: number, holderOf: readonly number[]): number {
  return keepBest(choice.chosen, count, most, (state) => front.closed[state] - front.fragmentEnds[holderOf[state]]);
}
