import { codePointOffsets, utf16Offsets } from "../../text/offsets.ts";
import { tokenise } from "../../text/tokenise.ts";

/** In code points, as the API counts them. `end` is exclusive. */
export interface Range {
  start: number;
  end: number;
}

export const contains = (outer: Range, inner: Range) => outer.start <= inner.start && inner.end <= outer.end;
export const overlaps = (a: Range, b: Range) => a.start < b.end && b.start < a.end;
export const sameRange = (a: Range, b: Range) => a.start === b.start && a.end === b.end;

/** A text cut into the tagger's own tokens, so that a person selects only what the tagger can learn to find. */
export class Words {
  readonly all: Range[];
  /** The text's length in code points. */
  readonly length: number;
  readonly #text: string;
  readonly #toUtf16: (offset: number) => number;

  constructor(text: string) {
    const toCodePoints = codePointOffsets(text);
    this.all = tokenise(text).map(({ start, end }) => ({ start: toCodePoints(start), end: toCodePoints(end) }));
    this.length = toCodePoints(text.length);
    this.#text = text;
    this.#toUtf16 = utf16Offsets(text);
  }

  textOf({ start, end }: Range): string {
    return this.#text.slice(this.#toUtf16(start), this.#toUtf16(end));
  }

  /** The indexes of the first and last words that a range touches. `first > last` if it touches none. */
  touching({ start, end }: Range): { first: number; last: number } {
    return {
      first: this.#firstWhere((word) => word.end > start),
      last: this.#firstWhere((word) => word.start >= end) - 1,
    };
  }

  /** From one word to another, in either order. */
  between(one: number, other: number): Range {
    return { start: this.all[Math.min(one, other)].start, end: this.all[Math.max(one, other)].end };
  }

  /** A range without the spaces and commas at its edges, if anything is left. */
  trim(range: Range): Range | undefined {
    const { first, last } = this.touching(range);
    if (range.start >= range.end || first > last) return undefined;
    return { start: Math.max(range.start, this.all[first].start), end: Math.min(range.end, this.all[last].end) };
  }

  #firstWhere(isPast: (word: Range) => boolean): number {
    let low = 0;
    let high = this.all.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (isPast(this.all[middle])) high = middle;
      else low = middle + 1;
    }
    return low;
  }
}
