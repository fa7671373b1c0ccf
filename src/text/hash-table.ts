import { mix } from "./hash.ts";

export interface HashTableData {
  cells: Int32Array;
  size: number;
}

// A cell is four bytes each of: first key, second key, value. A value of 0 marks it empty.
const CELL = 3;

/** A map from a pair of 32-bit integers to a non-zero one, in one typed array that can be saved as it is. */
export class HashTable {
  private cells: Int32Array;
  private size: number;
  private mask: number;

  constructor({ cells, size }: HashTableData = { cells: new Int32Array(CELL * 64), size: 0 }) {
    this.cells = cells;
    this.size = size;
    this.mask = cells.length / CELL - 1;
  }

  /** The value, or 0 if there is none. */
  get(first: number, second: number): number {
    return this.cells[this.find(first, second) + 2];
  }

  /**
   * `get` for the first `count` of some keys, each with 0 for its second. A large table is seldom in the processor's
   * cache, and a first pass with no branch lets it wait for all the cells at once.
   */
  getAll(firsts: Int32Array, count: number, values: Int32Array): void {
    const { cells, mask } = this;
    for (let at = 0; at < count; at++) values[at] = cells[(mix(firsts[at], 0) & mask) * CELL + 2];
    for (let at = 0; at < count; at++) if (values[at] !== 0) values[at] = this.get(firsts[at], 0);
  }

  set(first: number, second: number, value: number): void {
    const at = this.find(first, second);
    const { cells } = this;
    if (cells[at + 2] === 0) this.size++;
    cells[at] = first;
    cells[at + 1] = second;
    cells[at + 2] = value;
    if (this.size > this.mask * 0.65) this.grow();
  }

  copy(): HashTable {
    return new HashTable({ cells: this.cells.slice(), size: this.size });
  }

  snapshot(): HashTableData {
    return { cells: this.cells, size: this.size };
  }

  private find(first: number, second: number): number {
    const { cells, mask } = this;
    for (let slot = mix(first, second) & mask; ; slot = (slot + 1) & mask) {
      const at = slot * CELL;
      if (cells[at + 2] === 0 || (cells[at] === first && cells[at + 1] === second)) return at;
    }
  }

  private grow(): void {
    const old = this.cells;
    this.cells = new Int32Array(old.length * 2);
    this.mask = this.mask * 2 + 1;
    this.size = 0;
    for (let at = 0; at < old.length; at += CELL) if (old[at + 2] !== 0) this.set(old[at], old[at + 1], old[at + 2]);
  }
}
