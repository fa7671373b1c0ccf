import { grown } from "../buffers.ts";
import type { State } from "./automaton.ts";

/** One type's rules, tried from one position. */
export interface Call {
  readonly origin: number;
  /** The cost of the cheapest way to need this call. */
  readonly offset: number;
  /** Whether this is the call that must end with the string. */
  readonly isTop: boolean;
  readonly rows: Map<State, Row>;
  /** Pairs of a cell and the index of its edge that refers here. */
  readonly waiting: number[];
  /** By position, the cheapest cell that ends a rule there. */
  readonly ends: Map<number, number>;
}

/** The cells of one state within one call. The cell for a position is `base + position`. */
export interface Row {
  readonly call: Call;
  readonly state: State;
  readonly index: number;
  /** Each symbol by which a cell falls short of this position is bound to be deleted later. */
  readonly due: number;
  hasCells: boolean;
  base: number;
}

// A cell is a cost and four links: its row, the cell before it, the step from there, and what filled a reference.
const ROW = 0;
const PREVIOUS = 1;
const STEP = 2;
const FILLER = 3;
const STRIDE = 4;
/** Buffers for more cells than this are dropped after use. */
const KEPT = 1 << 16;

/** The chart's storage: for each call, state and position, the least cost so far and the way there. */
export class Cells {
  costs = new Float64Array(1024);
  size = 0;
  private links: Int32Array = new Int32Array(1024 * STRIDE);
  private rows: Row[] = [];

  clear(): void {
    this.size = 0;
    this.rows = [];
    if (this.costs.length <= KEPT) return;
    this.costs = new Float64Array(KEPT);
    this.links = new Int32Array(KEPT * STRIDE);
  }

  addRow(call: Call, state: State, due: number): Row {
    const row = { call, state, index: this.rows.length, due: Math.max(0, due), hasCells: false, base: 0 };
    this.rows.push(row);
    call.rows.set(state, row);
    return row;
  }

  /** Gives a row its cells, up to position `end`. */
  allot(row: Row, end: number): void {
    const first = this.size;
    row.hasCells = true;
    row.base = first - row.call.origin;
    this.size += end - row.call.origin + 1;
    if (this.size > this.costs.length) {
      const longer = new Float64Array(this.size * 2);
      longer.set(this.costs);
      this.costs = longer;
      this.links = grown(this.links, longer.length * STRIDE);
    }
    for (let cell = first; cell < this.size; cell++) this.costs[cell] = Infinity;
  }

  set(cell: number, row: Row, cost: number, previous: number, step: number, filler: number): void {
    const { links } = this;
    this.costs[cell] = cost;
    links[cell * STRIDE + ROW] = row.index;
    links[cell * STRIDE + PREVIOUS] = previous;
    links[cell * STRIDE + STEP] = step;
    links[cell * STRIDE + FILLER] = filler;
  }

  rowOf(cell: number): Row {
    return this.rows[this.links[cell * STRIDE + ROW]];
  }

  positionOf(cell: number): number {
    return cell - this.rowOf(cell).base;
  }

  wayTo(cell: number): { previous: number; step: number; filler: number } {
    const at = cell * STRIDE;
    return { previous: this.links[at + PREVIOUS], step: this.links[at + STEP], filler: this.links[at + FILLER] };
  }
}
