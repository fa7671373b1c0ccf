/**
 * The graded edit distance between a reading and one sequence. It is exact while either is at most FULL_LENGTH long.
 * Past that it keeps to a band along the diagonal, so it is linear, and still 0 for an exact fit.
 */
import type { Reading } from "./reading.ts";
import { roundCost, type Sequence, type SymbolEdit } from "./results.ts";
import { printElement } from "./rule.ts";
import type { Rulebook } from "./rulebook.ts";

const FULL_LENGTH = 128;

const PAIR = 0;
const INSERT = 1;
const DELETE = 2;

export function isAlignedExactly(items: number, elements: number): boolean {
  return Math.min(items, elements) <= FULL_LENGTH;
}

export class Aligner {
  private readonly book: Rulebook;
  private readonly reading: Reading;
  private row = new Float64Array(64);

  constructor(book: Rulebook, reading: Reading) {
    this.book = book;
    this.reading = reading;
  }

  /**
   * The cost against `sequence[0..length)`, or Infinity once it must pass `limit`.
   * `moves` gets, for each element, the last move of the best way to each cell of its band.
   */
  cost(sequence: Sequence, length: number, limit: number, moves?: { low: number; moves: Uint8Array }[]): number {
    const { reading } = this;
    const { length: items, weights } = reading;
    if (this.row.length <= items) this.row = new Float64Array(items * 2);
    const { row } = this;
    const reach = isAlignedExactly(items, length) ? items : FULL_LENGTH / 2 + Math.ceil(items / length);
    row[0] = 0;
    for (let item = 0; item < items; item++) row[item + 1] = item < reach ? row[item] + weights[item] : Infinity;

    let previousLow = 0;
    for (let index = 0; index < length; index++) {
      const element = sequence[index];
      const insertion = this.book.weight(element);
      const centre = Math.floor(((index + 1) * items) / length);
      const low = Math.max(0, centre - reach);
      const high = Math.min(items, centre + reach);
      const taken = moves && new Uint8Array(high - low + 1);
      let diagonal = low > previousLow ? row[low - 1] : Infinity;
      let left = Infinity;
      let least = Infinity;
      for (let end = low; end <= high; end++) {
        let best = row[end] + insertion;
        let move = INSERT;
        if (end > 0) {
          const deleted = left + weights[end - 1];
          if (deleted < best) {
            best = deleted;
            move = DELETE;
          }
          const paired = diagonal + this.substitution(end - 1, element, insertion);
          if (paired < best) {
            best = paired;
            move = PAIR;
          }
        }
        diagonal = row[end];
        row[end] = left = best;
        if (best < least) least = best;
        if (taken) taken[end - low] = move;
      }
      if (least > limit) return Infinity;
      if (taken) moves.push({ low, moves: taken });
      previousLow = low;
    }
    return roundCost(row[items]);
  }

  /** The edits behind `cost`. On a tie they come as late as they can, so that what is left over is a remainder. */
  edits(sequence: Sequence): SymbolEdit[] {
    const rows: { low: number; moves: Uint8Array }[] = [];
    this.cost(sequence, sequence.length, Infinity, rows);
    const { starts, weights } = this.reading;
    const edits: SymbolEdit[] = [];
    for (let index = sequence.length, end = this.reading.length; index > 0 || end > 0; ) {
      const move = index === 0 ? DELETE : rows[index - 1].moves[end - rows[index - 1].low];
      const to = starts[end];
      if (move !== INSERT) end--;
      const from = starts[end];
      if (move === DELETE) {
        edits.push({ operation: "delete", from, to, cost: weights[end] });
        continue;
      }
      const element = sequence[--index];
      const insertion = this.book.weight(element);
      const cost = move === INSERT ? insertion : roundCost(this.substitution(end, element, insertion));
      if (cost === 0) continue;
      const expected = printElement(this.book.vocabulary.describe(element));
      edits.push({ operation: move === INSERT ? "insert" : "substitute", from, to, expected, cost });
    }
    return edits.reverse();
  }

  private substitution(item: number, element: number, insertion: number): number {
    const grade = this.reading.grade(item, element);
    return grade > 0 ? 1 - grade : Math.max(insertion, this.reading.weights[item]);
  }
}
