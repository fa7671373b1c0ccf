import type { NamedFit } from "./fits.ts";
import type { TextSymbol } from "./symbol.ts";
import type { Word } from "./word.ts";

/** Several tokens that some terminal holds as one. */
export class Phrase implements TextSymbol {
  readonly from: number;
  readonly to: number;
  fit: NamedFit;
  /** The next shorter phrase that starts at the same token. */
  shorter: Phrase | undefined;
  private readonly words: readonly Word[];

  constructor(words: readonly Word[], from: number, to: number, fit: NamedFit, shorter: Phrase | undefined) {
    this.words = words;
    this.from = from;
    this.to = to;
    this.fit = fit;
    this.shorter = shorter;
  }

  get key(): string {
    return this.words
      .slice(this.from, this.to)
      .map((word) => word.key)
      .join(" ");
  }
}

/** A text's tokens, and every phrase among them. Phrases may overlap; a span's symbols are chosen from them. */
export class Scan {
  readonly text: string;
  readonly words: Word[];
  /** UTF-16 offsets of each token. */
  readonly starts: number[];
  readonly ends: number[];
  /** The gap before each token, and one more after the last. */
  readonly gaps: number[];
  /** The longest phrase that starts at each token. */
  readonly phrases: (Phrase | undefined)[];
  private added = 0;

  /** At least `tokens` are to be added. */
  constructor(text: string, tokens: number) {
    this.text = text;
    this.words = new Array(tokens);
    this.starts = new Array(tokens);
    this.ends = new Array(tokens);
    this.gaps = new Array(tokens + 1);
    this.phrases = new Array(tokens);
  }

  add(word: Word, start: number, end: number, gap: number): void {
    const token = this.added++;
    this.words[token] = word;
    this.starts[token] = start;
    this.ends[token] = end;
    this.gaps[token] = gap;
    this.phrases[token] = undefined;
  }

  /** The longest phrase from a token that ends by `limit` and derives to a terminal. */
  phraseAt(token: number, limit: number): Phrase | undefined {
    let phrase = this.phrases[token];
    while (phrase !== undefined && (phrase.to > limit || phrase.fit.terminal < 0)) phrase = phrase.shorter;
    return phrase;
  }

  /** Appends the symbols of some tokens, taking the longest phrase at each step, and the token where each starts. */
  collectSymbols(from: number, to: number, symbols: TextSymbol[], firstTokens?: number[]): TextSymbol[] {
    for (let token = from; token < to; ) {
      const phrase = this.phraseAt(token, to);
      symbols.push(phrase ?? this.words[token]);
      firstTokens?.push(token);
      token = phrase === undefined ? token + 1 : phrase.to;
    }
    return symbols;
  }
}
