import { grown } from "../buffers.ts";
import { FragtagError } from "../errors.ts";
import type { TextSymbol } from "../terminals/symbol.ts";
import type { State } from "./automaton.ts";
import { Chart } from "./chart.ts";
import { FlatScorer } from "./flat-scorer.ts";
import { GRAMMAR_LIMITS } from "./limits.ts";
import { CostMemo } from "./memo.ts";
import { NO_FIELDS } from "./reading.ts";
import {
  type Alignment,
  type Field,
  membershipOf,
  roundCost,
  type Score,
  type SymbolEdit,
  sumEdits,
} from "./results.ts";
import { printElement } from "./rule.ts";
import type { Rulebook } from "./rulebook.ts";

/** The steps that a search over splits may take on the tagger's path. */
export function spanBudget(length: number): number {
  return GRAMMAR_LIMITS.spanSteps * Math.min(1, (length + 1) / 20) + length * GRAMMAR_LIMITS.stepsPerSymbol;
}

/** A string's cost against a type: the flat search first, then the chart for whatever could beat it. */
export class Scorer {
  readonly flat: FlatScorer;
  readonly chart: Chart;
  private readonly book: Rulebook;
  private memo: CostMemo | undefined;
  private keys: Int32Array = new Int32Array(32);

  constructor(book: Rulebook) {
    this.book = book;
    this.flat = new FlatScorer(book);
    this.chart = new Chart(book, this.flat);
  }

  /** Never throws: where the search over splits runs out of steps, the flat cost stands. */
  cost(type: number, symbols: readonly TextSymbol[], from: number, to: number, fields: readonly Field[]): number {
    const { book } = this;
    let cost = this.flatCost(type, symbols, from, to, fields);
    if (cost > 0 && (fields.length > 0 ? book.isWritten(type) : !book.isFlat(type))) {
      cost = Math.min(cost, this.chartCost(type, symbols, from, to, fields, cost));
    }
    return cost === Infinity ? to - from : cost;
  }

  /** The rule and the edits behind `cost`. */
  explain(
    type: number,
    symbols: readonly TextSymbol[],
    from: number,
    to: number,
    fields: readonly Field[],
    budget: number,
  ): Alignment {
    const { book, chart } = this;
    const learned = book.learned(type);
    const starts = this.startsFor(type, fields);
    const toBeat = starts.length > 0 ? this.flatCost(type, symbols, from, to, fields) : 0;
    chart.exhausted = false;
    if (toBeat > 0 && chart.search(starts, symbols, from, to, toBeat, budget) < toBeat) {
      const { rule, edits } = chart.trace();
      return { rule: typeof rule === "string" ? rule : learned.ruleOf(rule), edits };
    }
    if (learned.shelves.size === 0) {
      return { rule: null, edits: to > from ? [{ operation: "delete", from, to, cost: to - from }] : [] };
    }
    const { node, edits } = this.flat.nearest(type, symbols, from, to, fields);
    for (const field of fields) if (field.cost > 0) edits.push(this.ownEdit(field));
    return { rule: learned.ruleOf(node), edits: edits.sort((a, b) => a.from - b.from) };
  }

  /** Scores share one budget, so that many types cannot multiply it. */
  score(symbols: readonly TextSymbol[], types: readonly number[]): Score[] {
    const lastStep = this.chart.steps + GRAMMAR_LIMITS.scoreSteps;
    const scores = types.map((id) => {
      const type = this.book.vocabulary.types[id];
      const budget = lastStep - this.chart.steps;
      const { rule, edits } = this.explain(id, symbols, 0, symbols.length, NO_FIELDS, budget);
      if (this.chart.exhausted) {
        throw new FragtagError(
          "too-large",
          `This text (${symbols.length} symbols) can be split in too many ways to score it against "${type}". Score a shorter text, or tag this one to find the fragments inside it.`,
        );
      }
      const cost = sumEdits(edits);
      return { type, membership: rule === null ? 0 : membershipOf(cost.total, symbols.length), rule, cost };
    });
    return scores.sort(
      (a, b) => b.membership - a.membership || a.cost.total - b.cost.total || (a.type < b.type ? -1 : 1),
    );
  }

  private flatCost(type: number, symbols: readonly TextSymbol[], from: number, to: number, fields: readonly Field[]) {
    let cost = this.flat.cost(type, symbols, from, to, fields, 0);
    if (fields.length === 0) return cost;
    for (const field of fields) cost += field.cost;
    return roundCost(cost);
  }

  /** Given fields fix how learned rules read a string. A written rule need not name them, so it reads the symbols. */
  private startsFor(type: number, fields: readonly Field[]): State[] {
    if (fields.length === 0) return this.book.startsOf(type);
    const written = this.book.written.grammars.get(type);
    return written ? [written.start] : [];
  }

  private chartCost(
    type: number,
    symbols: readonly TextSymbol[],
    from: number,
    to: number,
    fields: readonly Field[],
    limit: number,
  ): number {
    const { book } = this;
    // The limit is part of the key, and so are literals, which tell apart symbols that fit the terminals alike.
    this.keys = grown(this.keys, 1 + (to - from) * 2);
    const { keys } = this;
    let length = 0;
    keys[length++] = fields.length === 0 ? -1 : Math.min(Math.ceil(limit), 2 ** 30);
    for (let at = from; at < to; at++) {
      keys[length++] = symbols[at].fit.id;
      const literal = book.written.literalIds.get(symbols[at].key);
      if (literal !== undefined) keys[length++] = ~literal;
    }
    this.memo ??= new CostMemo();
    const known = this.memo.get(type, book.version, keys, length);
    if (known >= 0) return known;
    const starts = this.startsFor(type, fields);
    const cost = this.chart.search(starts, symbols, from, to, Math.ceil(limit), spanBudget(to - from));
    this.memo.set(type, book.version, keys, length, cost);
    return cost;
  }

  private ownEdit({ type, from, to, cost }: Field): SymbolEdit {
    return { operation: "substitute", from, to, expected: printElement(this.book.vocabulary.describe(~type)), cost };
  }
}
