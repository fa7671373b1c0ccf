/**
 * The search over splits: the least edit cost against rules with references, literals and repetition.
 * It is Earley's algorithm run cheapest first, so cycles need no special care and a near fit explores little.
 * The worst case is cubic in the string's length, so every search has a budget of steps.
 */
import type { TextSymbol } from "../terminals/symbol.ts";
import { type Edge, gradeOn, isReference, type State } from "./automaton.ts";
import { type Call, Cells, type Row } from "./cells.ts";
import type { FlatScorer } from "./flat-scorer.ts";
import { Heap } from "./heap.ts";
import { GRAMMAR_LIMITS } from "./limits.ts";
import { LongestRest } from "./longest.ts";
import { NO_FIELDS } from "./reading.ts";
import { roundCost, type SymbolEdit } from "./results.ts";
import { printElement } from "./rule.ts";
import type { Rulebook } from "./rulebook.ts";

// A step is an edge's index, or one of these.
const DELETED = -1;
const SKIPPED = -2;
// A reference is filled by the cell that ends a call, or by one of these.
const UNFILLED = -1;
const FLAT = -2;

const NOISE = 1e-10;
/** Most strings fit well, and a search that may not cost much is far smaller. So it is first tried with little slack. */
const EARLY_SLACKS = [0, 1, 3, 7].map((slack) => slack + 1e-6);
/** From this many symbols, it pays to steer the search by how many of them are bound to be deleted. */
const STEERED_LENGTH = 24;
/** What a cell's memory, and taking one from the heap, count as in the budget. */
const CELL_STEPS = 4;
const VISIT_STEPS = 8;

export class Chart {
  /** Whether the last search ran out of steps. */
  exhausted = false;
  private readonly book: Rulebook;
  private readonly flat: FlatScorer;
  private readonly cells = new Cells();
  private heap = new Heap();
  private readonly calls = new Map<number, Call>();
  /** For a type and a start, the cost of each length against the type's sequences; until needed, `~` a lower bound. */
  private readonly flatCosts = new Map<number, number[]>();
  private symbols: readonly TextSymbol[] = [];
  private to = 0;
  private limit = 0;
  private ownSteps = 0;
  private lastStep = 0;
  private goal = -1;
  private rest: LongestRest | undefined;

  constructor(book: Rulebook, flat: FlatScorer) {
    this.book = book;
    this.flat = flat;
  }

  /** Work done so far, the flat searches' included. */
  get steps(): number {
    return this.ownSteps + this.flat.steps;
  }

  /** The least cost of `symbols[from..to)` from any of `starts` if that is below `limit`, else Infinity. */
  search(
    starts: readonly State[],
    symbols: readonly TextSymbol[],
    from: number,
    to: number,
    limit: number,
    budget: number,
  ): number {
    this.symbols = symbols;
    this.to = to;
    this.lastStep = this.steps + budget;
    this.exhausted = false;
    this.flatCosts.clear();
    const rest = to - from >= STEERED_LENGTH ? new LongestRest(this.book) : undefined;
    this.rest = rest;
    const least = Math.max(0, to - from - Math.max(...starts.map((start) => rest?.from(start) ?? Infinity)));
    for (const attempt of [...EARLY_SLACKS.map((slack) => least + slack).filter((early) => early < limit), limit]) {
      this.limit = attempt - NOISE;
      this.goal = this.run(starts, from);
      if (this.goal >= 0) return roundCost(this.cells.costs[this.goal]);
      if (this.exhausted) break;
    }
    return Infinity;
  }

  /** After a search that found a cost: the rule reached, and the edits. */
  trace(): { rule: string | number; edits: SymbolEdit[] } {
    const { cells } = this;
    const edits: SymbolEdit[] = [];
    const pending = [this.goal];
    for (let cell = pending.pop(); cell !== undefined; cell = pending.pop()) {
      const { previous, step, filler } = cells.wayTo(cell);
      if (cells.costs[cell] === 0) continue;
      pending.push(previous);
      const cost = roundCost(cells.costs[cell] - cells.costs[previous]);
      if (cost === 0) continue;
      const from = cells.positionOf(previous);
      const to = cells.positionOf(cell);
      const edge = cells.rowOf(previous).state.edges[step];
      if (step === DELETED) edits.push({ operation: "delete", from, to, cost });
      else if (filler >= 0) pending.push(filler);
      else if (filler === FLAT) {
        const inner = this.flat.nearest(~edge.element, this.symbols, from, to, NO_FIELDS).edits;
        for (const edit of inner.reverse()) edits.push(edit);
      } else
        edits.push({ operation: from === to ? "insert" : "substitute", from, to, expected: this.name(edge), cost });
    }
    return { rule: cells.rowOf(this.goal).state.rule as string | number, edits: edits.reverse() };
  }

  private name({ element, literals }: Edge): string {
    if (!literals) return printElement(this.book.vocabulary.describe(element));
    const [text] = literals.keys();
    return printElement({ kind: "literal", text });
  }

  /** The cell that ends the cheapest parse, or -1. */
  private run(starts: readonly State[], from: number): number {
    const { cells } = this;
    cells.clear();
    this.calls.clear();
    if (this.heap.size > 1024) this.heap = new Heap();
    const { heap } = this;
    heap.size = 0;
    this.open(starts, from, 0, true);
    while (heap.size > 0 && !this.isSpent()) {
      const priority = heap.least;
      const cell = heap.pop();
      const row = cells.rowOf(cell);
      const position = cell - row.base;
      if (priority > this.priority(row, position, cells.costs[cell])) continue;
      if (row.state.rule !== undefined) {
        if (row.call.isTop && position === this.to) return cell;
        this.finish(row.call, cell, position);
      }
      this.advance(row, cell, position);
    }
    return -1;
  }

  private isSpent(): boolean {
    this.exhausted ||= this.steps > this.lastStep;
    return this.exhausted;
  }

  private open(starts: readonly State[], origin: number, offset: number, isTop: boolean): Call {
    const call: Call = { origin, offset, isTop, rows: new Map(), waiting: [], ends: new Map() };
    for (const start of starts) this.reach(this.rowOf(call, start), origin, 0, -1, SKIPPED, UNFILLED);
    return call;
  }

  private rowOf(call: Call, state: State): Row {
    let row = call.rows.get(state);
    if (!row) {
      const reach = call.isTop ? (this.rest?.from(state) ?? Infinity) : Infinity;
      row = this.cells.addRow(call, state, this.to - reach);
      this.ownSteps += VISIT_STEPS;
    }
    return row;
  }

  /** A lower bound on the cost of any whole parse through a cell. */
  private priority(row: Row, position: number, cost: number): number {
    return row.call.offset + cost + Math.max(0, row.due - position);
  }

  private advance(row: Row, cell: number, position: number): void {
    const { call, state } = row;
    const cost = this.cells.costs[cell];
    const hasSymbol = position < this.to;
    this.ownSteps += VISIT_STEPS + state.skips.length + state.edges.length;
    if (hasSymbol) this.reach(row, position + 1, cost + 1, cell, DELETED, UNFILLED);
    for (const next of state.skips) this.reach(this.rowOf(call, next), position, cost, cell, SKIPPED, UNFILLED);
    for (let step = 0; step < state.edges.length && !this.isSpent(); step++) {
      const edge = state.edges[step];
      const weight = this.book.weight(edge.element);
      const substitution = isReference(edge) || !hasSymbol ? weight : 1 - gradeOn(edge, this.symbols[position]);
      if (!isReference(edge) && call.offset + cost + substitution >= this.limit) continue;
      const next = this.rowOf(call, edge.to);
      this.reach(next, position, cost + weight, cell, step, UNFILLED);
      if (hasSymbol) this.reach(next, position + 1, cost + substitution, cell, step, UNFILLED);
      if (isReference(edge)) this.refer(~edge.element, next, cell, step, position);
    }
  }

  /** Fills a reference: with the type's flat sequences at once, and with its other rules as their call ends. */
  private refer(type: number, next: Row, cell: number, step: number, position: number): void {
    const cost = this.cells.costs[cell];
    const key = type * (this.to + 1) + position;
    const { shelves, withFields } = this.book.learned(type);
    if (shelves.size > withFields.size) {
      let known = this.flatCosts.get(key);
      if (!known) {
        const longest = Math.min(this.to - position, shelves.longest + GRAMMAR_LIMITS.fieldStretch);
        known = [];
        for (let length = 0; length <= longest; length++) known.push(~shelves.lengthGap(length));
        this.flatCosts.set(key, known);
      }
      this.ownSteps += known.length;
      for (let length = 0; length < known.length; length++) {
        const end = position + length;
        if (known[length] < 0) {
          // The cost of a neighbouring stretch differs by at most 1.
          const bound = Math.max(~known[length], length > 0 ? known[length - 1] - 1 : 0);
          if (!this.improves(next, end, cost + bound) || this.isSpent()) continue;
          this.ownSteps += length;
          known[length] = this.flat.cost(type, this.symbols, position, end, NO_FIELDS, 0);
        }
        this.reach(next, end, cost + known[length], cell, step, FLAT);
      }
    }
    if (this.book.isFlat(type)) return;
    const inner = this.calls.get(key) ?? this.open(this.book.startsOf(type), position, next.call.offset + cost, false);
    this.calls.set(key, inner);
    inner.waiting.push(cell, step);
    for (const [end, filler] of inner.ends) this.resume(cell, step, filler, end);
  }

  private finish({ ends, waiting }: Call, cell: number, position: number): void {
    if (ends.has(position)) return;
    ends.set(position, cell);
    for (let i = 0; i < waiting.length; i += 2) this.resume(waiting[i], waiting[i + 1], cell, position);
  }

  private resume(cell: number, step: number, filler: number, end: number): void {
    const { call, state } = this.cells.rowOf(cell);
    const { costs } = this.cells;
    this.ownSteps += VISIT_STEPS / 2;
    this.reach(this.rowOf(call, state.edges[step].to), end, costs[cell] + costs[filler], cell, step, filler);
  }

  private improves(row: Row, position: number, cost: number): boolean {
    if (this.priority(row, position, cost) >= this.limit) return false;
    return !row.hasCells || cost < this.cells.costs[row.base + position] - NOISE;
  }

  private reach(row: Row, position: number, cost: number, from: number, step: number, filler: number): void {
    if (!this.improves(row, position, cost)) return;
    if (!row.hasCells) {
      this.ownSteps += (this.to - row.call.origin) * CELL_STEPS;
      if (this.isSpent()) return;
      this.cells.allot(row, this.to);
    }
    const cell = row.base + position;
    this.cells.set(cell, row, cost, from, step, filler);
    this.heap.push(this.priority(row, position, cost), position, cell);
  }
}
