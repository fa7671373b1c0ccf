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
/** Most strings fit well, and a search that may not cost much is far smaller. So these limits are tried first. */
const EARLY_LIMITS = [1e-6, 1 + 1e-6];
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
  /** For a type and a start, the cost of each length against the type's sequences; -1 until it is needed. */
  private readonly flatCosts = new Map<number, number[]>();
  private symbols: readonly TextSymbol[] = [];
  private to = 0;
  private limit = 0;
  private ownSteps = 0;
  private lastStep = 0;
  private goal = -1;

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
    for (const attempt of [...EARLY_LIMITS.filter((early) => early < limit), limit]) {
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
    const top = this.open(starts, from, 0);
    while (heap.size > 0 && !this.isSpent()) {
      const priority = heap.least;
      const cell = heap.pop();
      const row = cells.rowOf(cell);
      if (priority > row.call.offset + cells.costs[cell]) continue;
      const position = cell - row.base;
      if (row.state.rule !== undefined) {
        if (row.call === top && position === this.to) return cell;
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

  private open(starts: readonly State[], origin: number, offset: number): Call {
    const call: Call = { origin, offset, rows: new Map(), waiting: [], ends: new Map() };
    for (const start of starts) this.reach(call, start, origin, 0, -1, SKIPPED, UNFILLED);
    return call;
  }

  private advance({ call, state }: Row, cell: number, position: number): void {
    const cost = this.cells.costs[cell];
    const hasSymbol = position < this.to;
    this.ownSteps += VISIT_STEPS;
    if (hasSymbol) this.reach(call, state, position + 1, cost + 1, cell, DELETED, UNFILLED);
    for (const next of state.skips) this.reach(call, next, position, cost, cell, SKIPPED, UNFILLED);
    for (let step = 0; step < state.edges.length && !this.isSpent(); step++) {
      const edge = state.edges[step];
      const weight = this.book.weight(edge.element);
      this.reach(call, edge.to, position, cost + weight, cell, step, UNFILLED);
      if (hasSymbol) {
        const substitution = isReference(edge) ? weight : 1 - gradeOn(edge, this.symbols[position]);
        this.reach(call, edge.to, position + 1, cost + substitution, cell, step, UNFILLED);
      }
      if (isReference(edge)) this.refer(call, edge, cell, step, position);
    }
  }

  /** Fills a reference: with the type's flat sequences at once, and with its other rules as their call ends. */
  private refer(call: Call, edge: Edge, cell: number, step: number, position: number): void {
    const type = ~edge.element;
    const cost = this.cells.costs[cell];
    const key = type * (this.to + 1) + position;
    const { shelves, withFields } = this.book.learned(type);
    if (shelves.size > withFields.size) {
      const known = this.flatCosts.get(key) ?? [];
      this.flatCosts.set(key, known);
      const room = this.limit - call.offset - cost;
      const longest = Math.min(this.to - position, shelves.longest + Math.min(GRAMMAR_LIMITS.fieldStretch, room));
      for (let length = 0; length <= longest; length++) {
        this.ownSteps++;
        if (length === known.length) known.push(-1);
        if (known[length] < 0) {
          if (shelves.lengthGap(length) >= room || this.isSpent()) continue;
          this.ownSteps += length;
          known[length] = this.flat.cost(type, this.symbols, position, position + length, NO_FIELDS, 0);
        }
        this.reach(call, edge.to, position + length, cost + known[length], cell, step, FLAT);
      }
    }
    if (this.book.isFlat(type)) return;
    const inner = this.calls.get(key) ?? this.open(this.book.startsOf(type), position, call.offset + cost);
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
    this.reach(call, state.edges[step].to, end, costs[cell] + costs[filler], cell, step, filler);
  }

  private reach(call: Call, state: State, position: number, cost: number, from: number, step: number, filler: number) {
    this.ownSteps++;
    if (call.offset + cost >= this.limit || this.isSpent()) return;
    const { cells } = this;
    const size = cells.size;
    const row = cells.row(call, state, this.to);
    this.ownSteps += (cells.size - size) * CELL_STEPS;
    const cell = row.base + position;
    if (cost >= cells.costs[cell] - NOISE) return;
    cells.set(cell, row, cost, from, step, filler);
    this.heap.push(call.offset + cost, position, cell);
  }
}
