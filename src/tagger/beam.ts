import type { Segment } from "./reading.ts";
import { OUTSIDE, type States } from "./states.ts";

const NEVER = Number.NEGATIVE_INFINITY;

/**
 * Decides which readings are too far behind to go on with. Opening a fragment costs much that only its later fields
 * repay, so readings inside one compete mainly with each other, and with the rest at twice the width. Staying outside
 * gets twice the width too, since a span under way has yet to pay for its end.
 */
export class Beam {
  private readonly states: States;
  private width = 0;
  private bestPlain = NEVER;
  private bestNested = NEVER;
  private plainFloor = NEVER;
  private nestedFloor = NEVER;
  /** For each token, the segment of a reading that must survive. */
  private kept: Segment[] | undefined;

  constructor(states: States) {
    this.states = states;
  }

  begin(width: number, kept?: readonly Segment[]): void {
    this.width = width;
    this.kept = undefined;
    if (!kept) return;
    this.kept = [];
    for (const segment of kept) for (let token = segment.from; token < segment.to; token++) this.kept.push(segment);
  }

  /** Starts a new comparison: `offer` each rival, `settle`, then ask for floors. */
  reset(bestPlain = NEVER, bestNested = NEVER): void {
    this.bestPlain = bestPlain;
    this.bestNested = bestNested;
  }

  offer(state: number, score: number): void {
    if (this.states.isNested[state]) {
      if (score > this.bestNested) this.bestNested = score;
    } else if (score > this.bestPlain) this.bestPlain = score;
  }

  /** `share` narrows the beam, for rivals whose scores have less still to come. */
  settle(share = 1): void {
    const { bestPlain, bestNested, width } = this;
    this.plainFloor = Math.max(bestPlain, bestNested - width) - width * share;
    this.nestedFloor = Math.max(bestNested, bestPlain - width) - width * share;
  }

  /** No state that is in a span survives at or below this. */
  get lowestFloor(): number {
    if (this.kept !== undefined) return NEVER;
    return this.bestNested === NEVER ? this.plainFloor : Math.min(this.plainFloor, this.nestedFloor);
  }

  floorFor(state: number): number {
    if (state === OUTSIDE) return this.plainFloor - this.width;
    return this.states.isNested[state] ? this.nestedFloor : this.plainFloor;
  }

  /** Whether the reading that must survive holds `token` in a segment of this state that starts at `from`. */
  keeps(token: number, state: number, from: number): boolean {
    return this.kept !== undefined && this.kept[token].state === state && this.kept[token].from === from;
  }

  /** Whether that reading has a segment of this family that ends just before `token`. */
  keepsEnd(token: number, family: number): boolean {
    return (
      this.kept !== undefined &&
      this.kept[token - 1].to === token &&
      this.states.all[this.kept[token - 1].state].family === family
    );
  }
}
