import { grown } from "../buffers.ts";
import { HashTable, type HashTableData } from "../text/hash-table.ts";
import { laneMap, rounded } from "./lanes.ts";
import { sheet } from "./sheet.ts";

export interface WeightsData {
  rowOf: HashTableData;
  cells: Int32Array;
}

// Rows lie end to end in one buffer, read both as integers and as floats, so that a rare word's is one cache miss.
// A row is a head and its cells, each of four numbers:
//
//     head   feature   length   room     -            Length and room count numbers. A row that moved has a length of -1.
//     cell   column    weight   lag behind the running average   sum of squared gradients
const CELL = 4;
const LENGTH = 1;
const ROOM = 2;
const WEIGHT = 1;
const LAG = 2;
const SQUARES = 3;
const MOVED = -1;
/** The first row stays empty. */
const NO_ROW = 0;

/** A slope must be this steep to give a feature a weight for a column that it had none for. */
export const ADMITTED_SLOPE = 0.08;
const FIRST_SQUARES = 0.1;
const YOUNG_SQUARES = 3;

/** For each column, the last row visit that met it. */
const present = new Int32Array(1 << 16);
let visit = 0;
let found = new Int32Array(64);

/** How one update is made. */
export interface Step {
  rate: number;
  /** The total weight of the steps that the average already holds. */
  age: number;
  /** It moves the latest weights, and the average follows. Otherwise it moves only the average, at once. */
  lasting: boolean;
}

/**
 * Weights by feature and column, learned by AdaGrad and averaged lazily. A row holds only the columns that have had
 * a large gradient, so a rare word costs a few cells however many types there are.
 */
export class Weights {
  private readonly rowOf: HashTable;
  private integers: Int32Array;
  private floats: Float32Array;
  private used: number;

  constructor(data?: WeightsData) {
    this.rowOf = new HashTable(data?.rowOf);
    this.integers = data?.cells ?? new Int32Array(CELL);
    this.floats = floatsOf(this.integers);
    this.used = this.integers.length;
  }

  /** A feature's row; one that has no weights gets an empty row. */
  find(feature: number): number {
    return this.rowOf.get(feature, 0);
  }

  /** The rows of the first `count` features, fetched together. They hold until the next call on any weights. */
  findAll(features: Int32Array, count: number): Int32Array {
    if (found.length <= count) found = grown(found, count + 1);
    const { integers } = this;
    const rows = found;
    this.rowOf.getAll(features, count, rows);
    // Reading each row's head brings them all into the processor's cache at once.
    let lengths = 0;
    for (let at = 0; at < count; at++) lengths |= integers[rows[at] + LENGTH];
    rows[count] = lengths;
    return rows;
  }

  /** Adds a row to `sums`, from `base` on. A `lag` of 0 gives the latest weights, and 1 / age their average. */
  addTo(row: number, sums: Float64Array, base: number, lag: number): void {
    const { integers, floats } = this;
    for (let at = row + CELL, last = row + integers[row + LENGTH]; at <= last; at += CELL)
      sums[base + integers[at]] += floats[at + WEIGHT] - floats[at + LAG] * lag;
  }

  /** `addTo` for the latest weights and `sheet.slots`. It is a fifth of all learning, so it takes two cells a step. */
  addToSlots(row: number, base: number): void {
    const { integers, floats } = this;
    const { slots } = sheet;
    const last = row + integers[row + LENGTH];
    const from = base | 0;
    let at = row + CELL;
    for (; at < last; at += 2 * CELL) {
      slots[from + integers[at]] += floats[at + WEIGHT];
      slots[from + integers[at + CELL]] += floats[at + CELL + WEIGHT];
    }
    if (at === last) slots[from + integers[at]] += floats[at + WEIGHT];
  }

  /** `addTo` for sums that are lanes. */
  addToLanes(row: number, sums: Float64Array, base: number, lag: number): void {
    const { integers, floats } = this;
    const { places, factors } = laneMap;
    for (let at = row + CELL, last = row + integers[row + LENGTH]; at <= last; at += CELL) {
      const column = integers[at];
      sums[base + places[column]] += rounded(floats[at + WEIGHT] - floats[at + LAG] * lag) * factors[column];
    }
  }

  /** One column's weight, plus that of column 0, which all share. */
  sharedAndOwn(row: number, column: number, lag: number): number {
    const { integers, floats } = this;
    let sum = 0;
    for (let at = row + CELL, last = row + integers[row + LENGTH]; at <= last; at += CELL) {
      if (integers[at] === column || integers[at] === 0) sum += floats[at + WEIGHT] - floats[at + LAG] * lag;
    }
    return sum;
  }

  /**
   * Moves a feature's weights along `slopes`, read from `base` on. The columns in `admitted` get cells first, and
   * `pace` is a factor on the rate for each column.
   */
  update(
    feature: number,
    slopes: Float32Array,
    base: number,
    admitted: readonly number[],
    step: Step,
    pace?: Float32Array,
  ): void {
    const row = this.admit(feature, admitted);
    const { integers, floats } = this;
    const { rate, age, lasting } = step;
    for (let at = row + CELL, last = row + integers[row + LENGTH]; at <= last; at += CELL) {
      const slope = slopes[base + integers[at]];
      if (slope === 0) continue;
      const squares = floats[at + SQUARES] + slope * slope;
      const change = ((pace ? rate * pace[integers[at]] : rate) * slope) / Math.sqrt(squares);
      if (lasting) {
        floats[at + WEIGHT] += change;
        // A weight with little behind it has no noise to average out, so the average takes its change at once.
        floats[at + LAG] += (change * age * squares) / (squares + YOUNG_SQUARES);
        floats[at + SQUARES] = squares;
      } else floats[at + LAG] -= (change * age) / squares;
    }
  }

  /** Gives a new feature its first weight. */
  seed(feature: number, column: number, weight: number): void {
    const row = this.admit(feature, [column]);
    this.floats[row + CELL + WEIGHT] = weight;
  }

  /** Makes the average the latest weights, and caps how slow any of them has become. */
  settle(lag: number, mostSquares: number): void {
    const { floats } = this;
    this.forEachCell((at) => {
      floats[at + WEIGHT] -= floats[at + LAG] * lag;
      floats[at + LAG] = 0;
      floats[at + SQUARES] = Math.min(floats[at + SQUARES], mostSquares);
    });
  }

  /** Renumbers every column, as when a new type widens the layout. */
  moveColumns(move: (column: number) => number): void {
    this.forEachCell((at) => {
      this.integers[at] = move(this.integers[at]);
    });
  }

  /** The rows, packed with no room between them. */
  snapshot(): WeightsData {
    const { integers } = this;
    let total = CELL;
    this.forEachRow((row) => {
      total += CELL + integers[row + LENGTH];
    });
    const cells = new Int32Array(total);
    const rowOf = this.rowOf.copy();
    let to = CELL;
    this.forEachRow((row) => {
      const length = integers[row + LENGTH];
      for (let at = 0; at < CELL + length; at++) cells[to + at] = integers[row + at];
      cells[to + ROOM] = length;
      rowOf.set(integers[row], 0, to);
      to += CELL + length;
    });
    return { rowOf: rowOf.snapshot(), cells };
  }

  private forEachRow(act: (row: number) => void): void {
    const { integers, used } = this;
    for (let row = CELL; row < used; row += CELL + integers[row + ROOM]) if (integers[row + LENGTH] !== MOVED) act(row);
  }

  private forEachCell(act: (at: number) => void): void {
    this.forEachRow((row) => {
      for (let at = row + CELL; at <= row + this.integers[row + LENGTH]; at += CELL) act(at);
    });
  }

  /** Gives a feature a cell for each of some columns, and returns its row. */
  private admit(feature: number, admitted: readonly number[]): number {
    let row = this.find(feature);
    visit = (visit + 1) | 0;
    for (let at = row + CELL, last = row + this.integers[row + LENGTH]; at <= last; at += CELL)
      present[this.integers[at]] = visit;
    for (const column of admitted) {
      if (present[column] === visit) continue;
      const length = this.integers[row + LENGTH];
      if (length === this.integers[row + ROOM])
        row = this.move(feature, row, Math.max(admitted.length * CELL, length * 2));
      this.integers[row + LENGTH] = length + CELL;
      this.integers[row + length + CELL] = column;
      this.floats[row + length + CELL + SQUARES] = FIRST_SQUARES;
    }
    return row;
  }

  /** Copies a row to the end, with more room. */
  private move(feature: number, row: number, room: number): number {
    const to = this.used;
    this.used += CELL + room;
    if (this.used > this.integers.length) {
      this.integers = grown(this.integers, this.used);
      this.floats = floatsOf(this.integers);
    }
    const { integers } = this;
    for (let at = 0, size = CELL + integers[row + LENGTH]; at < size; at++) integers[to + at] = integers[row + at];
    integers[to] = feature;
    integers[to + ROOM] = room;
    if (row !== NO_ROW) integers[row + LENGTH] = MOVED;
    this.rowOf.set(feature, 0, to);
    return to;
  }
}

const floatsOf = ({ buffer, byteOffset, length }: Int32Array) => new Float32Array(buffer, byteOffset, length);
