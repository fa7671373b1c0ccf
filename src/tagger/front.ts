import { NEVER } from "./lattice.ts";
import { MOST_STATES, type States } from "./states.ts";

/** What the survey knows of each state at the boundary in hand. All charts on a thread share it. */
class Front {
  /** Each holder's members in turn, with their leaves. */
  readonly members = new Int32Array(MOST_STATES);
  readonly memberLeaves = new Int32Array(MOST_STATES);
  readonly membersEnd = new Int32Array(MOST_STATES);
  /** By state: the best reading that ends here. */
  readonly closed = new Float64Array(MOST_STATES);
  /** By holder: the ends of its fragments. They may well go on, so this is not held against a field that ends. */
  readonly fragmentEnds = new Float64Array(MOST_STATES);
  /** The best of `closed`, outside any fragment and inside one, and the next token's best score as a segment's first. */
  bestPlain = NEVER;
  bestNested = NEVER;
  bestOpening = NEVER;
  stateCount = 0;
  private listed: States | undefined = undefined;

  list(states: States): void {
    if (this.listed === states && this.stateCount === states.all.length) return;
    this.listed = states;
    this.stateCount = states.all.length;
    let end = 0;
    states.holders.forEach(({ members }, holder) => {
      for (const state of members) {
        this.members[end] = state;
        this.memberLeaves[end++] = states.leaves[state];
      }
      this.membersEnd[holder] = end;
    });
  }
}

export const front = new Front();
