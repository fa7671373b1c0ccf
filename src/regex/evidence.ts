import type { Random } from "../text/random.ts";
import { Corpus } from "./corpus.ts";
import type { Dialect } from "./dialect.ts";
import type { Piece, Range } from "./examples.ts";
import { Site } from "./tokens.ts";

/** Counts, for each word, the pieces that hold it. */
function countWords(pieces: Iterable<Iterable<string>>): Map<string, number> {
  const counts = new Map<string, number>();
  for (const words of pieces) for (const text of new Set(words)) counts.set(text, (counts.get(text) ?? 0) + 1);
  return counts;
}

/** The examples of one search, as its operators see them. */
export class Evidence {
  readonly corpus: Corpus;
  readonly dialect: Dialect;
  readonly random: Random;
  /** The marked spans. */
  readonly sites: readonly Site[];
  /** How many pieces have any. */
  readonly marked: number;
  readonly #sites = new Map<number, Site>();
  readonly #support: Map<string, number>;

  constructor(pieces: readonly Piece[], dialect: Dialect, random: Random) {
    this.corpus = new Corpus(pieces, dialect);
    this.dialect = dialect;
    this.random = random;
    this.sites = this.corpus.spans.map((span) => this.site(span));
    const wordsByPiece = pieces.map((): string[] => []);
    for (const { start, tokens, chars, context } of this.sites) {
      const near = [...context.before.slice(0, 10), ...tokens, ...context.after.slice(0, 6)];
      const texts = [...near.map((token) => token.text), ...[1, 2].map((size) => chars.slice(0, size).join(""))];
      for (const text of texts) wordsByPiece[this.corpus.pieceAt(start)].push(text.toLowerCase());
    }
    this.#support = countWords(wordsByPiece);
    this.marked = wordsByPiece.filter((words) => words.length > 0).length;
  }

  site(range: Range): Site {
    const key = range.start * this.corpus.chars.length + range.end;
    let site = this.#sites.get(key);
    if (!site) {
      site = new Site(this.corpus, range);
      this.#sites.set(key, site);
    }
    return site;
  }

  /** How many pieces have this word, in any case, in or near a span. */
  support(text: string): number {
    return this.#support.get(text.toLowerCase()) ?? 0;
  }

  /** A word from a single example must never reach a pattern. */
  isCommon(text: string): boolean {
    return this.support(text) >= 2;
  }

  /** The spans that a seed is to cover: all, or a few, which leaves out a wrongly marked one. */
  someSites(): readonly Site[] {
    const count = this.random.pick([1, 3, 8, 30]);
    return Array.from({ length: count }, () => this.random.pick(this.sites));
  }
}
