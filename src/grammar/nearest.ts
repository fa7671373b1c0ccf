/**
 * Finds a type's nearest learned sequence to a reading, by branch and bound. A sequence must pass three lower bounds,
 * each dearer than the last, before it is aligned: its length, its signature, and a bit-parallel edit distance
 * (Myers's algorithm) in which any partial fit is free. That distance is the answer when no fit is partial.
 */

import { grown } from "../buffers.ts";
import { Aligner, isAlignedExactly } from "./align.ts";
import { countBits } from "./bits.ts";
import type { Reading } from "./reading.ts";
import type { Rulebook } from "./rulebook.ts";
import { COUNTED, type Shelf, type Shelves } from "./shelves.ts";

/** Less than any difference between two rounded costs. */
const TIE = 1e-10;
/** When both sides are longer than this, the quadratic bit-parallel bound is dearer than a banded alignment. */
const LONGEST_BOUNDED = 1024;

export class NearestSearch {
  readonly aligner: Aligner;
  /** Work done so far, for callers with a budget. */
  steps = 0;
  /** The trie nodes of the nearest sequences, after a search for all of them. */
  readonly ties: number[] = [];
  private readonly reading: Reading;
  private readonly sequence: number[] = [];
  private best = 0;
  /** A sequence is of interest only if it costs less than this. */
  private limit = 0;
  private words = 0;
  /** `words` numbers for each of the type's elements: a bit for each item that fits it at all. */
  private fitting: Int32Array = new Int32Array(64);
  /** 1 for each element whose edits may not cost a whole 0 or 1. */
  private graded: Int32Array = new Int32Array(64);
  /** Two numbers a word: where the bit-parallel column rises, and where it falls. */
  private column: Int32Array = new Int32Array(8);
  /** The signature bits that the reading cannot supply. */
  private lackingLow = 0;
  private lackingHigh = 0;

  constructor(book: Rulebook, reading: Reading) {
    this.reading = reading;
    this.aligner = new Aligner(book, reading);
  }

  /** The least cost, or Infinity if there is no sequence. It may stop at any cost of at most `enough`. */
  find(shelves: Shelves, enough: number, keepTies: boolean): number {
    const { byLength } = shelves;
    const items = this.reading.length;
    this.prepare(shelves);
    this.best = this.limit = Infinity;
    let longer = shelves.firstOfAtLeast(items);
    let shorter = longer - 1;
    while (this.best > enough) {
      const up = longer < byLength.length ? byLength[longer].length - items : Infinity;
      const down = shorter >= 0 ? items - byLength[shorter].length : Infinity;
      if (Math.min(up, down) >= this.limit) break;
      this.scan(shelves, up < down ? byLength[longer++] : byLength[shorter--], enough, keepTies);
    }
    return this.best;
  }

  /** Works out which of the type's elements each item fits. */
  private prepare(shelves: Shelves): void {
    const { reading } = this;
    const { elements, bits } = shelves;
    const words = (reading.length + 31) >> 5;
    this.words = words;
    this.fitting = grown(this.fitting, elements.length * words);
    this.graded = grown(this.graded, elements.length);
    this.column = grown(this.column, words * 2);
    this.steps += elements.length + reading.length;
    const { fitting, graded } = this;
    for (let at = elements.length * words - 1; at >= 0; at--) fitting[at] = 0;
    for (let code = 0; code < elements.length; code++) graded[code] = elements[code] >>> 31;
    for (let item = 0; item < reading.length; item++) {
      const fitted = reading.fitted(item);
      for (let i = 0; i < fitted.length; i++) {
        const code = shelves.codeOf(fitted[i]);
        if (code < 0) continue;
        fitting[code * words + (item >> 5)] |= 1 << item;
        if (reading.grade(item, fitted[i]) < 1) graded[code] = 1;
      }
    }

    let low = 0;
    let high = 0;
    for (let code = 0; code < elements.length; code++) {
      let count = 0;
      for (let word = 0; word < words; word++) count += countBits(fitting[code * words + word]);
      for (let occurrence = count; occurrence < COUNTED; occurrence++) {
        const bit = bits[code * COUNTED + occurrence];
        if (bit >= 32) high |= 1 << bit;
        else if (bit >= 0) low |= 1 << bit;
      }
    }
    this.lackingLow = low;
    this.lackingHigh = high;
  }

  private scan(shelves: Shelves, shelf: Shelf, enough: number, keepTies: boolean): void {
    const { length, nodes, codes, signatures } = shelf;
    const { lackingLow, lackingHigh } = this;
    const items = this.reading.length;
    // Each element that nothing fits costs an edit, and so does each item past the sequence's length.
    const surplus = Math.max(0, items - length);
    const gap = Math.abs(items - length);
    let tooMany = Math.min(Math.ceil(this.limit) - surplus, 65) | 0;
    this.steps += nodes.length >> 3;
    for (let index = 0; index < nodes.length; index++) {
      const lacking =
        countBits(signatures[index * 2] & lackingLow) + countBits(signatures[index * 2 + 1] & lackingHigh);
      if (lacking >= tooMany) continue;
      const cost = this.measure(shelves, codes, index * length, length);
      if (cost >= this.limit) continue;
      if (keepTies) {
        if (cost < this.best) this.ties.length = 0;
        this.ties.push(nodes[index]);
      }
      this.best = cost;
      this.limit = keepTies ? cost + TIE : cost;
      if (cost <= enough || gap >= this.limit) return;
      tooMany = Math.min(Math.ceil(this.limit) - surplus, 65) | 0;
    }
  }

  /** The cost against `codes[from..from + length)`, or any number from `limit` up if it is no less. */
  private measure({ elements }: Shelves, codes: Int32Array, from: number, length: number): number {
    const { reading, sequence } = this;
    let bound = 0;
    if (Math.min(reading.length, length) <= LONGEST_BOUNDED) {
      bound = this.words === 1 ? this.shortDistance(codes, from, length) : this.longDistance(codes, from, length);
      this.steps += (length * this.words) >> 2;
      if (bound >= this.limit) return bound;
    }
    let graded = 0;
    for (let i = 0; i < length; i++) {
      graded |= this.graded[codes[from + i]];
      sequence[i] = elements[codes[from + i]];
    }
    if (graded === 0 && !reading.hasFields && isAlignedExactly(reading.length, length)) return bound;
    this.steps += (Math.max(reading.length, length) * Math.min(reading.length, length, 128)) >> 2;
    return this.aligner.cost(sequence, length, this.limit + TIE);
  }

  /** `longDistance` for at most 32 items, with the column in registers. */
  private shortDistance(codes: Int32Array, from: number, length: number): number {
    const { fitting } = this;
    let rises = -1;
    let falls = 0;
    for (let at = from, end = from + length; at < end; at++) {
      const fits = fitting[codes[at]] | falls;
      const level = (((fits & rises) + rises) ^ rises) | fits;
      const gains = ((falls | ~(level | rises)) << 1) | 1;
      const losses = (rises & level) << 1;
      rises = losses | ~(level | gains);
      falls = gains & level;
    }
    const used = -1 >>> (32 - this.reading.length);
    return length + countBits(rises & used) - countBits(falls & used);
  }

  private longDistance(codes: Int32Array, from: number, length: number): number {
    const { fitting, column, words } = this;
    for (let word = 0; word < words; word++) {
      column[word * 2] = -1;
      column[word * 2 + 1] = 0;
    }
    for (let at = from, end = from + length; at < end; at++) {
      let gainCarry = 1;
      let lossCarry = 0;
      for (let word = 0; word < words; word++) {
        const rises = column[word * 2];
        const falls = column[word * 2 + 1];
        const fits = fitting[codes[at] * words + word] | lossCarry;
        const level = (((fits & rises) + rises) ^ rises) | fits | falls;
        const gained = falls | ~(level | rises);
        const lost = rises & level;
        const gains = (gained << 1) | gainCarry;
        column[word * 2] = (lost << 1) | lossCarry | ~(level | gains);
        column[word * 2 + 1] = gains & level;
        gainCarry = gained >>> 31;
        lossCarry = lost >>> 31;
      }
    }
    let distance = length;
    for (let word = 0; word < words; word++) {
      const used = -1 >>> Math.max(0, (word + 1) * 32 - this.reading.length);
      distance += countBits(column[word * 2] & used) - countBits(column[word * 2 + 1] & used);
    }
    return distance;
  }
}
