import { mix } from "./hash.ts";

export interface HashTableData {
  cells: Int32Array;
  marks: Uint8Array;
  size: number;
}

// A cell is four bytes each of: first key, second key, value. A value of 0 marks it empty.
const CELL = 3;

const emptyData = (slots: number) => ({ cells: new Int32Array(CELL * slots), marks: new Uint8Array(slots), size: 0 });
const markOf = (hash: number) => 1 << (hash >>> 29);

/** A map from a pair of 32-bit integers to a non-zero one, in typed arrays that can be saved as they are. */
export class HashTable {
  private cells: Int32Array;
  /**
   * For each slot, a bit for each key that hashes to it. Most look-ups are of absent keys, and these bytes, which are
   * far likelier than the cells to be in the processor's cache, settle nearly all of those.
   */
  private marks: Uint8Array;
  private size: number;
  private mask: number;

  constructor({ cells, marks, size }: HashTableData = emptyData(64)) {
    this.cells = cells;
    this.marks = marks;
    this.size = size;
    this.mask = marks.length - 1;
  }

  /** The value, or 0 if there is none. */
  get(first: number, second: number): number {
    const hash = mix(first, second);
    return (this.marks[hash & this.mask] & markOf(hash)) === 0 ? 0 : this.cells[this.find(hash, first, second) + 2];
  }

  /**
   * `get` for the first `count` of some keys, each with 0 for its second. A first pass with no branch lets the
   * processor wait for all their cells at once.
   */
  getAll(firsts: Int32Array, count: number, values: Int32Array): void {
    const { cells, marks, mask } = this;
    for (let at = 0; at < count; at++) {
      const hash = mix(firsts[at], 0);
      const isMarked = (marks[hash & mask] >> (hash >>> 29)) & 1;
      values[at] = cells[(hash & mask & -isMarked) * CELL + 2] & -isMarked;
    }
    for (let at = 0; at < count; at++) {
      if (values[at] !== 0) values[at] = cells[this.find(mix(firsts[at], 0), firsts[at], 0) + 2];
    }
  }

  set(first: number, second: number, value: number): void {
    const hash = mix(first, second);
    const at = this.find(hash, first, second);
    const { cells } = this;
    if (cells[at + 2] === 0) this.size++;
    this.marks[hash & this.mask] |= markOf(hash);
    cells[at] = first;
    cells[at + 1] = second;
    cells[at + 2] = value;
    if (this.size > this.mask * 0.65) this.grow();
  }

  copy(): HashTable {
    return new HashTable({ cells: this.cells.slice(), marks: this.marks.slice(), size: this.size });
  }

  snapshot(): HashTableData {
    return { cells: this.cells, marks: this.marks, size: this.size };
  }

  private find(hash: number, first: number, second: number): number {
    const { cells, mask } = this;
    for (let slot = hash & mask; ; slot = (slot + 1) & mask) {
      const at = slot * CELL;
      if (cells[at + 2] === 0 || (cells[at] === first && cells[at + 1] === second)) return at;
    }
  }

  private grow(): void {
    const old = this.cells;
    Object.assign(this, emptyData(this.marks.length * 2));
    this.mask = this.marks.length - 1;
    for (let at = 0; at < old.length; at += CELL) if (old[at + 2] !== 0) this.set(old[at], old[at + 1], old[at + 2]);
  }
}
