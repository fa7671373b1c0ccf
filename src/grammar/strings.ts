/** The strings of a grammar, with a stand-in symbol for each terminal: all of them while they are few, else a sample. */
import type { TextSymbol } from "../terminals/symbol.ts";
import { type Edge, isReference, type State } from "./automaton.ts";
import type { Rulebook } from "./rulebook.ts";

/** Stand-ins' Fit ids start here, clear of those of real symbols. */
const STAND_IN_IDS = 2 ** 29;
/** A loop or a cycle is followed up to this many steps from the start. */
const DEEPEST = 1000;

/** A place in a rule, and where to go on once that rule ends. */
interface Place {
  state: State;
  after: Place | null;
}

/** The symbols so far, last first. */
type Prefix = { symbols: readonly TextSymbol[]; before: Prefix } | null;

/** A string in the making; it is whole when `place` is null. */
interface Draft {
  place: Place | null;
  prefix: Prefix;
}

/** A type, or a rule that belongs to none. */
export interface Side {
  type: number | undefined;
  starts: State[];
}

export class Strings {
  /** Work done so far, for callers with a budget. */
  steps = 0;
  private readonly book: Rulebook;
  private readonly standIns: TextSymbol[];
  private readonly flat = new Map<number, TextSymbol[][]>();
  private readonly literals = new Map<Edge, TextSymbol[]>();
  private seed = 1;

  constructor(book: Rulebook) {
    const { vocabulary } = book;
    const { names } = vocabulary.alphabet;
    this.book = book;
    // A stand-in fits its terminal and those above it. No literal has its empty key.
    this.standIns = names.map((_, terminal) => {
      const grades = Float64Array.from(names, (_name, general) => (vocabulary.isWithin(terminal, general) ? 1 : 0));
      return { key: "", fit: { id: STAND_IN_IDS + terminal, terminal, grades } };
    });
  }

  /** A type's learned sequences that hold no field, in an order that does not depend on that of teaching. */
  flatStrings(type: number | undefined): TextSymbol[][] {
    if (type === undefined) return [];
    const known = this.flat.get(type);
    if (known) return known;
    const { trie, vocabulary } = this.book;
    const { shelves, withFields } = this.book.learned(type);
    const strings = shelves
      .nodes()
      .filter((node) => !withFields.has(node))
      .map((node) => trie.sequenceTo(node))
      .sort((a, b) => vocabulary.compareSequences(b, a))
      .map((sequence) => sequence.map((terminal) => this.standIns[terminal]));
    this.flat.set(type, strings);
    return strings;
  }

  /** Every string from `starts`, or undefined if listing them takes more than `budget` steps. */
  all(starts: readonly State[], budget: number): TextSymbol[][] | undefined {
    const lastStep = this.steps + budget;
    const strings: TextSymbol[][] = [];
    const seen = new Map<Prefix, Set<State>>();
    const pending: Draft[] = starts.map((state) => ({ place: { state, after: null }, prefix: null }));
    for (let draft = pending.pop(); draft; draft = pending.pop()) {
      const { place, prefix } = draft;
      if (place === null) strings.push(this.spell(prefix));
      else {
        // Many ways through optional parts meet at one state with nothing read between them.
        if (place.after === null) {
          const states = seen.get(prefix) ?? new Set();
          if (states.has(place.state)) continue;
          seen.set(prefix, states.add(place.state));
        }
        for (const choices of this.choices(place, prefix)) {
          for (let index = 0; index < choices.count; index++) pending.push(choices.take(index));
          this.steps += choices.count;
          if (this.steps > lastStep) return undefined;
        }
      }
      if (this.steps > lastStep) return undefined;
    }
    return strings;
  }

  /** One string by seeded random choices, or undefined if they led nowhere. Some samples lean to long strings. */
  sample(starts: readonly State[]): TextSymbol[] | undefined {
    const eagerness = this.random(4);
    let draft: Draft = { place: { state: starts[this.random(starts.length)], after: null }, prefix: null };
    for (let depth = 0; draft.place !== null; depth++) {
      const all = this.choices(draft.place, draft.prefix);
      this.steps += 1 + all.length;
      if (all.length === 0 || depth > DEEPEST) return undefined;
      const choices = all[this.lean(all.length, depth < DEEPEST / 10 ? eagerness : 0)];
      draft = choices.take(this.lean(choices.count, eagerness));
    }
    return this.spell(draft.prefix);
  }

  /** The ways on from a place, in groups, those that read more first. */
  private choices({ state, after }: Place, prefix: Prefix): { count: number; take(index: number): Draft }[] {
    const one = (place: Place | null) => ({ count: 1, take: () => ({ place, prefix }) });
    const groups = state.edges.flatMap((edge) => {
      const place = { state: edge.to, after };
      const reading = (count: number, at: (index: number) => readonly TextSymbol[]) => ({
        count,
        take: (index: number) => ({ place, prefix: { symbols: at(index), before: prefix } }),
      });
      if (!isReference(edge)) {
        const symbols = this.symbolsOn(edge);
        return [reading(symbols.length, (index) => [symbols[index]])];
      }
      const flat = this.flatStrings(~edge.element);
      const calls = this.book.startsOf(~edge.element).map((start) => one({ state: start, after: place }));
      return flat.length > 0 ? [...calls, reading(flat.length, (index) => flat[index])] : calls;
    });
    for (const next of state.skips) groups.push(one({ state: next, after }));
    if (state.rule !== undefined) groups.push(one(after));
    return groups;
  }

  private symbolsOn(edge: Edge): TextSymbol[] {
    if (!edge.literals) return [this.standIns[edge.element]];
    const symbols = this.literals.get(edge) ?? [...edge.literals.values()];
    this.literals.set(edge, symbols);
    return symbols;
  }

  private spell(prefix: Prefix): TextSymbol[] {
    const parts: (readonly TextSymbol[])[] = [];
    for (let part = prefix; part; part = part.before) parts.push(part.symbols);
    const symbols = parts.reverse().flat();
    this.steps += parts.length + symbols.length;
    return symbols;
  }

  /** The least of several draws, so the more eager, the earlier the choice. */
  private lean(count: number, eagerness: number): number {
    let index = this.random(count);
    for (let draw = 0; draw < eagerness; draw++) index = Math.min(index, this.random(count));
    return index;
  }

  private random(count: number): number {
    this.seed = (this.seed * 48271) % 2147483647;
    return this.seed % count;
  }
}
