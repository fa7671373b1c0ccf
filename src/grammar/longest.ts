import { type Edge, isReference, type State } from "./automaton.ts";
import type { Rulebook } from "./rulebook.ts";

const DEEPEST = 200;

/**
 * An upper bound on the symbols that rules can still match from a state; any more must be deleted.
 * It is Infinity ahead of a loop, or of a reference to a type that is not flat.
 */
export class LongestRest {
  private readonly book: Rulebook;
  private readonly known = new Map<State, number>();

  constructor(book: Rulebook) {
    this.book = book;
  }

  from(state: State, depth = 0): number {
    const known = this.known.get(state);
    if (known !== undefined) return known;
    this.known.set(state, Infinity);
    if (depth > DEEPEST) return Infinity;
    let longest = 0;
    for (const next of state.skips) longest = Math.max(longest, this.from(next, depth + 1));
    for (const edge of state.edges) longest = Math.max(longest, this.across(edge) + this.from(edge.to, depth + 1));
    this.known.set(state, longest);
    return longest;
  }

  private across(edge: Edge): number {
    if (!isReference(edge)) return 1;
    const type = ~edge.element;
    return this.book.isFlat(type) ? this.book.learned(type).shelves.longest : Infinity;
  }
}
