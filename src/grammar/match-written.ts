/** Finds where written rules match inside a text. The work is linear in the text's length. */
import type { TextSymbol } from "../terminals/symbol.ts";
import { type Edge, gradeOn, isReference, type State } from "./automaton.ts";
import { GRAMMAR_LIMITS } from "./limits.ts";
import type { Match } from "./results.ts";
import type { Rulebook } from "./rulebook.ts";

const LEAST_GRADE = 0.7;

/** The references that a way through a rule has filled, last first. */
type Trail = { match: Match; inner: Trail; before: Trail } | null;
/** The positions at which a type can end, and how. */
type Ends = Map<number, Trail>;

/** What a written type's first symbol can be. */
interface Opening {
  type: number;
  starts: State[];
  literals: Set<string>;
  terminals: number[];
  /** By Fit id, whether any of the terminals is fitted. */
  byFit: Map<number, boolean>;
}

export class WrittenMatcher {
  private readonly book: Rulebook;
  private openings: Opening[] = [];
  private version = 0;
  private symbols: readonly TextSymbol[] = [];
  private readonly known = new Map<number, Ends>();
  /** For each type and position being worked out, whether it turned out to need itself. */
  private readonly open = new Map<number, boolean>();
  private steps = 0;

  constructor(book: Rulebook) {
    this.book = book;
  }

  /** Each type's leftmost-longest matches, each followed by those of the types that it refers to. */
  matches(symbols: readonly TextSymbol[]): Match[] {
    if (this.version !== this.book.version) {
      this.openings = [...this.book.written.grammars.keys()].map((type) => this.openingOf(type));
      this.version = this.book.version;
    }
    this.symbols = symbols;
    const found = new Map<string, Match>();
    let budget = GRAMMAR_LIMITS.matchSteps + symbols.length * GRAMMAR_LIMITS.stepsPerSymbol;
    for (const [index, opening] of this.openings.entries()) {
      // Each type has its share of what is left, so that one dear rule cannot starve the others.
      const share = Math.floor(budget / (this.openings.length - index));
      this.steps = share;
      this.findAll(opening, found);
      budget -= share - Math.max(0, this.steps);
      if (this.steps <= 0) this.known.clear();
    }
    if (this.known.size > 0) this.known.clear();
    return [...found.values()].sort((a, b) => a.from - b.from || b.to - a.to);
  }

  private findAll(opening: Opening, found: Map<string, Match>): void {
    const { symbols } = this;
    const { type, starts } = opening;
    // A state that an earlier start had at a position leads to no end that is still open, so it is not tried again.
    const seen: Set<State>[] = [];
    for (let from = 0; from < symbols.length && this.steps > 0; from++) {
      if (!opens(opening, symbols[from])) continue;
      const ends: Ends = new Map();
      this.follow(starts, from, symbols.length, ends, seen, 0);
      let to = from;
      for (const end of ends.keys()) to = Math.max(to, end);
      if (to === from) continue;
      collect({ match: { type, from, to }, inner: ends.get(to) ?? null, before: null }, found);
      from = to - 1;
    }
  }

  private openingOf(type: number): Opening {
    const { book } = this;
    const literals = new Set<string>();
    const terminals = new Set<number>();
    const starts = [book.written.grammars.get(type)?.start as State];
    const states = new Set(starts);
    const referred = new Set<number>();
    for (const state of states) {
      for (const next of state.skips) states.add(next);
      for (const edge of state.edges) {
        if (edge.literals) for (const key of edge.literals.keys()) literals.add(key);
        else if (!isReference(edge)) terminals.add(edge.element);
        else {
          const inner = ~edge.element;
          if (book.shortest(inner) === 0) states.add(edge.to);
          if (referred.has(inner)) continue;
          referred.add(inner);
          for (const start of book.startsOf(inner)) states.add(start);
          for (const element of book.learned(inner).shelves.elements) if (element >= 0) terminals.add(element);
        }
      }
    }
    return { type, starts, literals, terminals: [...terminals], byFit: new Map() };
  }

  /** Adds to `ends` every position up to `last` at which a rule from `starts` can end. `seen` starts at `seenFrom`. */
  private follow(starts: State[], from: number, last: number, ends: Ends, seen: Set<State>[], seenFrom: number): void {
    const waiting: { state: State; trail: Trail }[][] = [];
    const reach = (state: State, position: number, trail: Trail) => {
      this.steps--;
      if (position > last || seen[position - seenFrom]?.has(state)) return;
      seen[position - seenFrom] = (seen[position - seenFrom] ?? new Set()).add(state);
      waiting[position - from] ??= [];
      waiting[position - from].push({ state, trail });
    };
    for (const start of starts) reach(start, from, null);
    for (let position = from; position < from + waiting.length; position++) {
      for (const { state, trail } of waiting[position - from] ?? []) {
        this.steps -= 1 + state.edges.length;
        if (this.steps < 0) return;
        if (state.rule !== undefined && !ends.has(position)) ends.set(position, trail);
        for (const next of state.skips) reach(next, position, trail);
        for (const edge of state.edges) {
          if (isReference(edge)) {
            const type = ~edge.element;
            for (const [to, inner] of this.endsOf(type, position)) {
              reach(edge.to, to, { match: { type, from: position, to }, inner, before: trail });
            }
          } else if (position < last && fits(edge, this.symbols[position])) reach(edge.to, position + 1, trail);
        }
      }
    }
  }

  /** A type that starts with itself sees the ends found so far, and is followed again while they grow. */
  private endsOf(type: number, from: number): Ends {
    const key = type * (this.symbols.length + 1) + from;
    if (this.open.has(key)) this.open.set(key, true);
    const known = this.known.get(key);
    if (known) return known;
    const ends: Ends = new Map();
    if (this.open.size > GRAMMAR_LIMITS.matchLength * 2) return ends;
    this.known.set(key, ends);
    this.followFlat(type, 0, from, from, ends);
    if (this.book.isFlat(type)) return ends;

    const last = Math.min(this.symbols.length, from + GRAMMAR_LIMITS.matchLength);
    this.open.set(key, false);
    for (let size = -1; size < ends.size && (size < 0 || this.open.get(key)); ) {
      size = ends.size;
      this.follow(this.book.startsOf(type), from, last, ends, [], from);
    }
    this.open.delete(key);
    // Inside a cycle that is still open at this position, these ends may be short of some.
    for (const [other, cyclic] of this.open) {
      if (cyclic && other % (this.symbols.length + 1) === from) this.known.delete(key);
    }
    return ends;
  }

  private followFlat(type: number, node: number, from: number, position: number, ends: Ends): void {
    const { trie } = this.book;
    const { shelves } = this.book.learned(type);
    if (trie.support(node, type) > 0) ends.set(position, null);
    if (position === this.symbols.length || position - from >= Math.min(shelves.longest, GRAMMAR_LIMITS.matchLength)) {
      return;
    }
    const { grades } = this.symbols[position].fit;
    for (const element of shelves.elements) {
      const next = element >= 0 && grades[element] >= LEAST_GRADE ? trie.next(node, element) : -1;
      if (next >= 0 && this.steps-- > 0) this.followFlat(type, next, from, position + 1, ends);
    }
  }
}

function fits(edge: Edge, symbol: TextSymbol): boolean {
  return gradeOn(edge, symbol) >= LEAST_GRADE;
}

function opens({ literals, terminals, byFit }: Opening, { key, fit }: TextSymbol): boolean {
  let fitted = byFit.get(fit.id);
  if (fitted === undefined) {
    fitted = terminals.some((terminal) => fit.grades[terminal] >= LEAST_GRADE);
    byFit.set(fit.id, fitted);
  }
  return fitted || literals.has(key);
}

/** Adds the matches on a trail that are not empty, outer before inner. */
function collect(trail: Trail, found: Map<string, Match>): void {
  const pending = [trail];
  for (const step of pending) {
    if (step === null) continue;
    const { type, from, to } = step.match;
    pending.push(step.before);
    if (to === from) continue;
    found.set(`${type} ${from} ${to}`, step.match);
    pending.push(step.inner);
  }
}
