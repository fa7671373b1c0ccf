import { grown } from "../buffers.ts";
import { HashTable, type HashTableData } from "../text/hash-table.ts";

export interface WeightsData {
  rowOf: HashTableData;
  rows: Int32Array;
  columns: Uint16Array;
  cells: Float32Array;
}

// A row is three numbers in `rows`: its first cell, its length and its room. A cell is a number in `columns` and three
// in `cells`: the weight, its lag behind the running average, and the sum of its squared gradients.
const ROW = 3;
const CELL = 3;
const NO_ROW = 0;

/** A slope must be this steep to give a feature a weight for a column that it had none for. */
export const ADMITTED_SLOPE = 0.03;
const FIRST_SQUARES = 0.1;
const YOUNG_SQUARES = 3;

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
  private rows: Int32Array;
  private columns: Uint16Array;
  private cells: Float32Array;
  private rowsUsed: number;
  private cellsUsed: number;
  private present = new Int32Array(0);
  private visit = 0;

  constructor(data?: WeightsData) {
    this.rowOf = new HashTable(data?.rowOf);
    this.rows = data?.rows ?? new Int32Array(ROW);
    this.columns = data?.columns ?? new Uint16Array(0);
    this.cells = data?.cells ?? new Float32Array(0);
    this.rowsUsed = this.rows.length;
    this.cellsUsed = this.columns.length;
  }

  /** A feature's row; one that has no weights gets an empty row. */
  find(feature: number): number {
    return this.rowOf.get(feature, 0);
  }

  /** Adds a row to `sums`, from `base` on. A `lag` of 0 gives the latest weights, and 1 / age their average. */
  addTo(row: number, sums: Float32Array, base: number, lag: number, scale = 1): void {
    const { columns, cells } = this;
    const first = this.rows[row];
    const end = first + this.rows[row + 1];
    for (let cell = first; cell < end; cell++) {
      sums[base + columns[cell]] += (cells[cell * CELL] - cells[cell * CELL + 1] * lag) * scale;
    }
  }

  /** One column's weight, plus that of column 0, which all share. */
  sharedAndOwn(row: number, column: number, lag: number): number {
    const { columns, cells } = this;
    const first = this.rows[row];
    const end = first + this.rows[row + 1];
    let sum = 0;
    for (let cell = first; cell < end; cell++) {
      if (columns[cell] === column || columns[cell] === 0) sum += cells[cell * CELL] - cells[cell * CELL + 1] * lag;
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
    let row = this.find(feature);
    if (admitted.length > 0) row = this.admit(feature, row, admitted);
    const { columns, cells } = this;
    const { rate, age, lasting } = step;
    const first = this.rows[row];
    const end = first + this.rows[row + 1];
    for (let cell = first; cell < end; cell++) {
      const slope = slopes[base + columns[cell]];
      if (slope === 0) continue;
      const at = cell * CELL;
      const squares = cells[at + 2] + slope * slope;
      const change = ((pace ? rate * pace[columns[cell]] : rate) * slope) / Math.sqrt(squares);
      if (lasting) {
        cells[at] += change;
        // A weight with little behind it has no noise to average out, so the average takes its change at once.
        cells[at + 1] += (change * age * squares) / (squares + YOUNG_SQUARES);
        cells[at + 2] = squares;
      } else cells[at + 1] -= (change * age) / squares;
    }
  }

  /** Makes the average the latest weights, and caps how slow any of them has become. */
  settle(lag: number, mostSquares: number): void {
    const { cells } = this;
    for (let at = 0; at < this.cellsUsed * CELL; at += CELL) {
      cells[at] -= cells[at + 1] * lag;
      cells[at + 1] = 0;
      cells[at + 2] = Math.min(cells[at + 2], mostSquares);
    }
  }

  /** Renumbers every column, as when a new type widens the layout. */
  moveColumns(move: (column: number) => number): void {
    for (let cell = 0; cell < this.cellsUsed; cell++) this.columns[cell] = move(this.columns[cell]);
  }

  /** The rows, packed with no room between them. */
  snapshot(): WeightsData {
    const rows = this.rows.slice(0, this.rowsUsed);
    let total = 0;
    for (let row = 0; row < rows.length; row += ROW) total += rows[row + 1];
    const columns = new Uint16Array(total);
    const cells = new Float32Array(total * CELL);
    for (let row = 0, to = 0; row < rows.length; row += ROW) {
      const first = rows[row];
      const length = rows[row + 1];
      for (let cell = 0; cell < length; cell++) columns[to + cell] = this.columns[first + cell];
      for (let at = 0; at < length * CELL; at++) cells[to * CELL + at] = this.cells[first * CELL + at];
      rows[row] = to;
      rows[row + 2] = length;
      to += length;
    }
    return { rowOf: this.rowOf.snapshot(), rows, columns, cells };
  }

  private admit(feature: number, known: number, admitted: readonly number[]): number {
    const row = known === NO_ROW ? this.addRow(feature) : known;
    const visit = ++this.visit;
    if (this.present.length === 0) this.present = new Int32Array(1 << 16);
    const { present, columns } = this;
    const first = this.rows[row];
    const end = first + this.rows[row + 1];
    for (let cell = first; cell < end; cell++) present[columns[cell]] = visit;
    for (const column of admitted) if (present[column] !== visit) this.addCell(row, column, admitted.length);
    return row;
  }

  private addRow(feature: number): number {
    const row = this.rowsUsed;
    this.rowsUsed += ROW;
    this.rows = grown(this.rows, this.rowsUsed);
    this.rowOf.set(feature, 0, row);
    return row;
  }

  private addCell(row: number, column: number, expected: number): void {
    const { rows } = this;
    const length = rows[row + 1];
    if (length === rows[row + 2]) {
      const room = Math.max(expected, length * 2);
      const [from, to] = [rows[row], this.cellsUsed];
      this.cellsUsed += room;
      this.columns = grown(this.columns, this.cellsUsed).copyWithin(to, from, from + length);
      this.cells = grown(this.cells, this.cellsUsed * CELL).copyWithin(to * CELL, from * CELL, (from + length) * CELL);
      rows[row] = to;
      rows[row + 2] = room;
    }
    const cell = rows[row] + rows[row + 1]++;
    this.columns[cell] = column;
    this.cells[cell * CELL + 2] = FIRST_SQUARES;
  }
}
