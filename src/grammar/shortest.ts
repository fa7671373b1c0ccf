import { isReference, type State } from "./automaton.ts";
import { Heap } from "./heap.ts";

/** Lengths stop here, as types that each double the one before would pass any number. */
const LONGEST = 1_000_000;

/** The fewest symbols on a way from any of `starts` to the end of a rule, given that of each type. */
export function shortestWay(starts: readonly State[], lengthOf: (type: number) => number): number {
  const heap = new Heap();
  const queued: State[] = [];
  const done = new Set<State>();
  const push = (length: number, state: State) => heap.push(Math.min(length, LONGEST), 0, queued.push(state) - 1);
  for (const start of starts) push(0, start);
  while (heap.size > 0) {
    const length = heap.least;
    const state = queued[heap.pop()];
    if (state.rule !== undefined) return length;
    if (done.has(state)) continue;
    done.add(state);
    for (const next of state.skips) push(length, next);
    for (const edge of state.edges) {
      const step = isReference(edge) ? lengthOf(~edge.element) : 1;
      if (step < Infinity) push(length + step, edge.to);
    }
  }
  return Infinity;
}

/**
 * Each type's shortest string, from `lengths` (its shortest without references) and its states.
 * A type that has no string, being empty or only a cycle, counts as one symbol that nothing fits.
 */
export function shortestLengths(lengths: number[], startsOf: (type: number) => readonly State[]): number[] {
  const users = lengths.map(() => new Set<number>());
  const settle = () => {
    const pending = new Set(lengths.keys());
    for (const type of pending) {
      pending.delete(type);
      const length = shortestWay(startsOf(type), (used) => {
        users[used].add(type);
        return lengths[used];
      });
      if (length >= lengths[type]) continue;
      lengths[type] = length;
      for (const user of users[type]) pending.add(user);
    }
  };
  for (const [type, length] of lengths.entries()) {
    if (length === Infinity && startsOf(type).length === 0) lengths[type] = 1;
  }
  settle();
  if (!lengths.includes(Infinity)) return lengths;
  for (const [type, length] of lengths.entries()) if (length === Infinity) lengths[type] = 1;
  settle();
  return lengths;
}
