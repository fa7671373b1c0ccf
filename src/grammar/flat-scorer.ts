import type { TextSymbol } from "../terminals/symbol.ts";
import { CostMemo } from "./memo.ts";
import { NearestSearch } from "./nearest.ts";
import { Reading } from "./reading.ts";
import type { Field, SymbolEdit } from "./results.ts";
import type { Rulebook } from "./rulebook.ts";

/**
 * Costs against a type's learned sequences, with no search over splits: a reference fits only a field that is given.
 * For a type whose sequences hold no fields that is the whole answer; for others it is an upper bound.
 */
export class FlatScorer {
  private readonly book: Rulebook;
  private readonly reading = new Reading();
  private readonly search: NearestSearch;
  private readonly memo = new CostMemo();

  constructor(book: Rulebook) {
    this.book = book;
    this.search = new NearestSearch(book, this.reading);
  }

  /** Work done so far, for callers with a budget. */
  get steps(): number {
    return this.search.steps;
  }

  /**
   * Leaves out the fields' own costs, and is Infinity if the type has no sequence.
   * A caller that only asks whether the cost passes `enough` may get any cost up to that instead of the least.
   */
  cost(
    type: number,
    symbols: readonly TextSymbol[],
    from: number,
    to: number,
    fields: readonly Field[],
    enough: number,
  ): number {
    const { book, reading, memo } = this;
    reading.load(symbols, from, to, fields);
    const grammar = book.learned(type);
    // What a missing field costs depends on other types. The two kinds of version are told apart by their sign.
    const version = grammar.withFields.size > 0 ? -book.version : grammar.version;
    const known = memo.get(type, version, reading.keys, reading.length);
    if (known >= 0) return known;
    const cost = this.exactNode(type) >= 0 ? 0 : this.search.find(grammar.shelves, enough, false);
    if (enough === 0 || cost > enough) memo.set(type, version, reading.keys, reading.length, cost);
    return cost;
  }

  /** The nearest sequence's trie node and the edits to it. Of several, it is the best supported. The type must have one. */
  nearest(
    type: number,
    symbols: readonly TextSymbol[],
    from: number,
    to: number,
    fields: readonly Field[],
  ): { node: number; edits: SymbolEdit[] } {
    const { trie, vocabulary } = this.book;
    this.reading.load(symbols, from, to, fields);
    const exact = this.exactNode(type);
    if (exact >= 0) return { node: exact, edits: [] };
    this.search.find(this.book.learned(type).shelves, -1, true);
    const node = this.search.ties.reduce((a, b) => {
      const order =
        trie.support(b, type) - trie.support(a, type) ||
        vocabulary.compareSequences(trie.sequenceTo(a), trie.sequenceTo(b));
      return order < 0 ? a : b;
    });
    return { node, edits: this.search.aligner.edits(trie.sequenceTo(node)) };
  }

  /** The trie node of the reading's own derived sequence if the type holds it, else -1. */
  private exactNode(type: number): number {
    const { reading } = this;
    const { trie } = this.book;
    let node = 0;
    for (let item = 0; item < reading.length; item++) {
      const element = reading.elements[item];
      node = trie.next(node, element);
      if (node < 0 || reading.grade(item, element) < 1) return -1;
    }
    return trie.support(node, type) > 0 ? node : -1;
  }
}
