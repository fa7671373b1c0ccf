import { ExitChooser } from "./exits.ts";
import { front } from "./front.ts";
import { endOf, insideOf, openingOf } from "./lanes.ts";
import { EXITS, larger, NEVER, roomPerToken } from "./lattice.ts";
import { boundaryOf } from "./layout.ts";
import type { LinkScores } from "./link-scores.ts";
import type { Parameters } from "./parameters.ts";
import type { Segment } from "./reading.ts";
import { makeRoom, sheet } from "./sheet.ts";
import { ANY, EDGE, type Holder, OUTSIDE } from "./states.ts";

/**
 * What the fragments round a segment add to its lanes at a boundary. A segment pays for ending all of them, and the
 * next gets back the ends of those that it continues, so a link's score depends on its two states alone.
 */
function holderLanes({ fragments, continued }: Holder, base: number): number {
  const { scores } = sheet;
  let sum = scores[base + ANY];
  for (let depth = 0; depth < fragments.length; depth++) {
    const own = scores[base + fragments[depth]];
    sum += depth < continued ? own - openingOf(own) + insideOf(own) - endOf(own) : own;
  }
  return sum;
}

/**
 * The chart's first pass, from left to right, which fills the rows of states in `sheet` and lists the exits. It
 * leaves out what the grammars say of whole segments. Those of one state then differ only in their scores so far, so a
 * token costs one step for each state, and one more for each exit before it.
 */
export class Survey {
  private readonly parameters: Parameters;
  private readonly exits: ExitChooser;

  constructor(parameters: Parameters, links: LinkScores) {
    this.parameters = parameters;
    this.exits = new ExitChooser(parameters, links);
  }

  /** Where a boundary's states start in the sheet. The row before the first boundary's is one of `NEVER`. */
  rowOf(boundary: number): number {
    return (boundary + 1) * front.stateCount;
  }

  /** Exits more than `beam` behind the best are dropped. `kept` is, for each token, a segment that must survive. */
  run(gaps: readonly number[], beam: number, kept?: readonly Segment[]): void {
    const tokens = gaps.length - 1;
    this.begin(tokens);
    this.exits.begin(gaps[0], beam, roomPerToken(tokens));
    for (let boundary = 0; boundary <= tokens; boundary++) {
      const row = this.rowOf(boundary);
      this.close(boundary);
      if (boundary > 0) {
        const ending = kept?.[boundary - 1];
        const keptState = ending?.to === boundary ? ending.state : EDGE;
        this.exits.choose(boundary, gaps[boundary], row, keptState);
      }
      enter(boundary, row, boundary < tokens ? front.stateCount : EDGE + 1);
    }
  }

  private begin(tokens: number): void {
    front.list(this.parameters.states);
    if (sheet.entered.length < this.rowOf(tokens + 1)) {
      for (const name of ["stateLanes", "entered", "goingOn"] as const) makeRoom(name, this.rowOf(tokens + 1));
    }
    const { entered, goingOn } = sheet;
    for (let state = 0, end = front.stateCount; state < end; state++) entered[state] = goingOn[state] = NEVER;
  }

  /** Takes each state from the token before a boundary to its end there, and on to the next token. */
  private close(boundary: number): void {
    const { members, memberLeaves, membersEnd, closed, fragmentEnds } = front;
    const { scores, stateLanes, entered, goingOn } = sheet;
    const { holders } = this.parameters.states;
    const base = boundaryOf(boundary, this.parameters.width);
    const row = this.rowOf(boundary - 1);
    const next = this.rowOf(boundary);
    // A token in no span has no score, and is a segment by itself.
    let bestPlain = entered[row + OUTSIDE];
    let bestNested = NEVER;
    let bestOpening = 0;
    closed[OUTSIDE] = bestPlain;
    goingOn[next + OUTSIDE] = NEVER;
    stateLanes[next + OUTSIDE] = 0;
    for (let holder = 0, at = 0; holder < holders.length; holder++) {
      const shared = holderLanes(holders[holder], base);
      let best = NEVER;
      for (const end = membersEnd[holder]; at < end; at++) {
        const state = members[at];
        const own = scores[base + memberLeaves[at]] + shared;
        const held = larger(goingOn[row + state], entered[row + state] + openingOf(stateLanes[row + state]));
        const ended = held + endOf(own);
        stateLanes[next + state] = own;
        bestOpening = larger(bestOpening, openingOf(own));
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
    front.bestPlain = bestPlain;
    front.bestNested = bestNested;
    front.bestOpening = bestOpening;
  }
}

/** Finds the best link from a boundary's exits into each of the first `count` states. */
function enter(boundary: number, row: number, count: number): void {
  const { firstExit, exitLinks, exitReached } = EXITS;
  const { entered, sums } = sheet;
  let exit = firstExit[boundary];
  const end = firstExit[boundary + 1];
  // Two exits at a time is faster, so an odd one goes first.
  if ((end - exit) % 2 === 1) {
    const reached = exitReached[exit];
    const links = exitLinks[exit++];
    for (let to = 0; to < count; to++) entered[row + to] = reached + sums[links + to];
  } else for (let to = 0; to < count; to++) entered[row + to] = NEVER;
  for (; exit < end; exit += 2) {
    const a = exitReached[exit];
    const b = exitReached[exit + 1];
    const fromA = exitLinks[exit];
    const fromB = exitLinks[exit + 1];
    for (let to = 0; to < count; to++)
      entered[row + to] = larger(entered[row + to], larger(a + sums[fromA + to], b + sums[fromB + to]));
  }
}
