import { NEVER } from "./lattice.ts";
import type { Parameters } from "./parameters.ts";
import { sheet } from "./sheet.ts";
import { Shelf } from "./shelf.ts";
import { FILLER, OUTSIDE, typeOf } from "./states.ts";

/** No gap, a space, or anything stronger. */
const GAP_CLASSES = 3;
const gapClass = (gap: number) => (gap < GAP_CLASSES ? gap : GAP_CLASSES - 1);

/** The features of what follows a segment, given its family of states and the gap after it. */
export function linkFeatures(family: number, gap: number): number[] {
  return [0, 1 + family * (GAP_CLASSES + 1), 2 + family * (GAP_CLASSES + 1) + gapClass(gap)];
}

/** The score for each state following another, worked out when first asked for. */
export class LinkScores {
  private readonly parameters: Parameters;
  private readonly isAlive: (type: number) => boolean;
  private readonly shelf: Shelf;
  /** By state and class of gap: where its row is, or -1. The states of a family share theirs. */
  private rows = new Int32Array(0);
  /** For each family: 0 for each state that may follow, and `NEVER` for the rest. */
  private allowed: Float64Array[] = [];

  constructor(parameters: Parameters, isAlive: (type: number) => boolean) {
    this.parameters = parameters;
    this.isAlive = isAlive;
    this.shelf = new Shelf(parameters);
  }

  /** `lag` is as for `Weights`. */
  begin(lag: number): void {
    const keys = this.parameters.states.all.length * GAP_CLASSES;
    const isCleared = this.shelf.check(lag);
    if (this.rows.length !== keys) {
      this.rows = new Int32Array(keys).fill(-1);
      this.allowed = [];
    } else if (isCleared) this.rows.fill(-1);
  }

  /** To be called when a type gains its first rule or loses its last. */
  typesChanged(): void {
    this.allowed = [];
  }

  /** Where in `sheet.sums` the scores start for each state that follows a segment in `state` and then a gap. */
  after(state: number, gap: number): number {
    const row = this.rows[state * GAP_CLASSES + gapClass(gap)];
    return row >= 0 ? row : this.refresh(state, gap);
  }

  /** The best of those scores, short of ending the text. */
  bestAfter(state: number, gap: number): number {
    const row = this.after(state, gap);
    return sheet.sums[row - 1];
  }

  private refresh(state: number, gap: number): number {
    const { family } = this.parameters.states.all[state];
    const row = family === state ? this.sum(family, gap) : this.after(family, gap);
    this.rows[state * GAP_CLASSES + gapClass(gap)] = row;
    return row;
  }

  private sum(family: number, gap: number): number {
    const { links, states } = this.parameters;
    this.allowed[family] ??= Float64Array.from(states.all, ({ path }, state) => {
      const alive = path.every((column) => column === FILLER || this.isAlive(typeOf(column)));
      return alive && states.canFollow(family, state) ? 0 : NEVER;
    });
    // The best of a row lies just before it.
    const row = this.shelf.take(1 + states.all.length) + 1;
    const { sums } = sheet;
    sums.set(this.allowed[family], row);
    for (const feature of linkFeatures(family, gap)) links.addTo(links.find(feature), sums, row, this.shelf.lag);
    let best = NEVER;
    for (let state = OUTSIDE; state < states.all.length; state++) best = Math.max(best, sums[row + state]);
    sums[row - 1] = best;
    return row;
  }
}
