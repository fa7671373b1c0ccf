import { grown } from "../buffers.ts";
import { TEXT_LIMITS } from "../text/limits.ts";
import type { Sequence } from "./results.ts";

/** How many occurrences of one element a signature tells apart. */
export const COUNTED = 4;
const SIGNATURE_BITS = 64;

/** A type's sequences of one length. */
export interface Shelf {
  readonly length: number;
  /** Each sequence's trie node. */
  readonly nodes: number[];
  /** `length` numbers a sequence: its elements, as indexes into `Shelves.elements`. */
  codes: Int32Array;
  /** Two numbers a sequence: a bit for each "second `word`", "first `number`" and so on that it holds. */
  signatures: Int32Array;
}

/** One type's distinct sequences, packed by length for the search for the nearest. */
export class Shelves {
  /** Shortest first; none is empty. */
  readonly byLength: Shelf[] = [];
  /** The elements that the sequences use. */
  readonly elements: number[] = [];
  /** At `code * COUNTED + k`, the signature bit for that element's occurrence k, if the bits had not run out. */
  readonly bits: number[] = [];
  size = 0;
  /** At `element + TEXT_LIMITS.types`, its code plus 1. */
  private codes: Int32Array = new Int32Array(0);
  private readonly occurrences: number[] = [];
  private bitsUsed = 0;

  add(node: number, sequence: Sequence): void {
    const { length } = sequence;
    const place = this.firstOfAtLeast(length);
    if (this.byLength[place]?.length !== length) {
      this.byLength.splice(place, 0, { length, nodes: [], codes: new Int32Array(0), signatures: new Int32Array(0) });
    }
    const shelf = this.byLength[place];
    const index = shelf.nodes.push(node) - 1;
    shelf.codes = grown(shelf.codes, (index + 1) * length);
    shelf.signatures = grown(shelf.signatures, (index + 1) * 2);
    const { codes, signatures } = shelf;
    signatures[index * 2] = signatures[index * 2 + 1] = 0;
    for (let i = 0; i < length; i++) {
      const known = this.codeOf(sequence[i]);
      const code = known < 0 ? this.addElement(sequence[i]) : known;
      codes[index * length + i] = code;
      const bit = this.bitFor(code, this.occurrences[code]++);
      if (bit >= 0) signatures[index * 2 + (bit >> 5)] |= 1 << bit;
    }
    for (let i = 0; i < length; i++) this.occurrences[codes[index * length + i]] = 0;
    this.size++;
  }

  remove(node: number, length: number): void {
    const place = this.firstOfAtLeast(length);
    const { nodes, codes, signatures } = this.byLength[place];
    const index = nodes.indexOf(node);
    const last = nodes.length - 1;
    nodes[index] = nodes[last];
    codes.copyWithin(index * length, last * length, (last + 1) * length);
    signatures.copyWithin(index * 2, last * 2, (last + 1) * 2);
    nodes.pop();
    if (last === 0) this.byLength.splice(place, 1);
    this.size--;
  }

  /** An element's index in `elements`, or -1. */
  codeOf(element: number): number {
    const at = element + TEXT_LIMITS.types;
    return at < this.codes.length ? this.codes[at] - 1 : -1;
  }

  nodes(): number[] {
    return this.byLength.flatMap((shelf) => shelf.nodes);
  }

  get longest(): number {
    return this.size === 0 ? 0 : this.byLength[this.byLength.length - 1].length;
  }

  /** The index in `byLength` of the first shelf that is not shorter. */
  firstOfAtLeast(length: number): number {
    let low = 0;
    let high = this.byLength.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.byLength[middle].length < length) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** How far `length` is from that of any sequence: a lower bound on the cost of a string that long. */
  lengthGap(length: number): number {
    const place = this.firstOfAtLeast(length);
    const above = place < this.byLength.length ? this.byLength[place].length - length : Infinity;
    return place > 0 ? Math.min(above, length - this.byLength[place - 1].length) : above;
  }

  private addElement(element: number): number {
    this.codes = grown(this.codes, element + TEXT_LIMITS.types + 1);
    this.codes[element + TEXT_LIMITS.types] = this.elements.length + 1;
    this.occurrences.push(0);
    for (let k = 0; k < COUNTED; k++) this.bits.push(-1);
    return this.elements.push(element) - 1;
  }

  private bitFor(code: number, occurrence: number): number {
    if (occurrence >= COUNTED) return -1;
    const at = code * COUNTED + occurrence;
    if (this.bits[at] < 0 && this.bitsUsed < SIGNATURE_BITS) this.bits[at] = this.bitsUsed++;
    return this.bits[at];
  }
}
