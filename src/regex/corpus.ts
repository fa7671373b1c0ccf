import { type CharSet, type Dialect, isClass, LINE_BREAK, WORD } from "./dialect.ts";
import type { Piece, Range } from "./examples.ts";
import type { Anchor } from "./tree.ts";

/**
 * A set of positions, one bit each, stored last position first: position p is bit `corpus.last - p`.
 * Matching runs from the end of a pattern to its start, and this way an addition's carry runs with it.
 */
export type Positions = Int32Array;

/** Stands before and after each piece. No set holds it, so no match leaves its text. */
export const EDGE = "";

const CACHED_WORDS = 4_000_000;

/** Pieces laid end to end, with the positions of each set and word cached for all the patterns that use it. */
export class Corpus {
  readonly dialect: Dialect;
  readonly pieces: readonly Piece[];
  readonly chars: string[] = [EDGE];
  /** Where each piece begins. */
  readonly offsets: number[] = [];
  readonly spans: Range[] = [];
  readonly last: number;
  /** The length of every `Positions`. */
  readonly words: number;
  readonly #occurrences = new Map<string, number[]>();
  readonly #cache = new Map<CharSet | string, Positions>();

  constructor(pieces: readonly Piece[], dialect: Dialect) {
    this.dialect = dialect;
    this.pieces = pieces;
    for (const piece of pieces) {
      const offset = this.chars.length;
      this.offsets.push(offset);
      for (const { start, end } of piece.spans) this.spans.push({ start: offset + start, end: offset + end });
      for (const char of piece.text) {
        const known = this.#occurrences.get(char);
        if (known) known.push(this.chars.length);
        else this.#occurrences.set(char, [this.chars.length]);
        this.chars.push(char);
      }
      this.chars.push(EDGE);
    }
    this.last = this.chars.length - 1;
    this.words = (this.last >>> 5) + 1;
  }

  /** The index of the piece that holds a position. */
  pieceAt(position: number): number {
    let low = 0;
    for (let high = this.offsets.length; high - low > 1; ) {
      const middle = (low + high) >>> 1;
      if (this.offsets[middle] <= position) low = middle;
      else high = middle;
    }
    return low;
  }

  /** The positions that hold a character of the set. */
  set(set: CharSet): Positions {
    return this.#cache.get(set) ?? this.#keep(set, this.#findSet(set));
  }

  /** The positions at which a word begins. Only ASCII words may ignore case. */
  word(text: string, ignoreCase: boolean): Positions {
    const key = (ignoreCase ? "i" : "w") + text;
    return this.#cache.get(key) ?? this.#keep(key, this.#findWord([...text], ignoreCase));
  }

  anchor({ key }: Anchor): Positions {
    return this.#cache.get(key) ?? this.#keep(key, key === "\\b" ? this.#findBoundaries() : this.#findLineEdges(key));
  }

  #keep(key: CharSet | string, positions: Positions): Positions {
    if (this.#cache.size * this.words > CACHED_WORDS) this.#cache.clear();
    this.#cache.set(key, positions);
    return positions;
  }

  #positions(lists: Iterable<readonly number[]>): Positions {
    const positions = new Int32Array(this.words);
    for (const list of lists) {
      for (const position of list) positions[(this.last - position) >>> 5] |= 1 << (this.last - position);
    }
    return positions;
  }

  #occurrencesOf(member: string): number[][] {
    if (!isClass(member)) return [this.#occurrences.get(member) ?? []];
    return [...this.#occurrences].filter(([char]) => this.dialect.memberHas(member, char)).map(([, list]) => list);
  }

  #findSet({ members, negated }: CharSet): Positions {
    const found = new Int32Array(this.words);
    for (const member of members) {
      const key = `m${member}`;
      const positions = this.#cache.get(key) ?? this.#keep(key, this.#positions(this.#occurrencesOf(member)));
      for (let at = 0; at < found.length; at++) found[at] |= positions[at];
    }
    if (negated) {
      const all = this.#cache.get("all") ?? this.#keep("all", this.#positions(this.#occurrences.values()));
      for (let at = 0; at < found.length; at++) found[at] = all[at] & ~found[at];
    }
    return found;
  }

  #findWord(letters: string[], ignoreCase: boolean): Positions {
    const forms = letters.map((letter) => (ignoreCase ? [letter.toLowerCase(), letter.toUpperCase()] : [letter]));
    const isHere = (start: number): boolean => forms.every((form, at) => form.includes(this.chars[start + at]));
    return this.#positions(forms[0].map((first) => this.#occurrencesOf(first)[0].filter(isHere)));
  }

  #findBoundaries(): Positions {
    const inWord = this.set(this.dialect.set([WORD]));
    return inWord.map((bits, at) => bits ^ ((bits >>> 1) | ((inWord[at + 1] ?? 0) << 31)));
  }

  #findLineEdges(anchor: "^" | "$"): Positions {
    const ofTexts = this.pieces.flatMap((piece, index) => {
      if (anchor === "^") return piece.cutBefore ? [] : this.offsets[index];
      return piece.cutAfter ? [] : (this.offsets[index + 1] ?? this.chars.length) - 1;
    });
    const ofLines = this.#occurrencesOf(LINE_BREAK)
      .flat()
      .map((position) => (anchor === "^" ? position + 1 : position))
      // Java takes CR LF for one line break.
      .filter((at) => this.dialect.flavor !== "java" || this.chars[at - 1] !== "\r" || this.chars[at] !== "\n");
    return this.#positions([ofTexts, ofLines]);
  }
}
