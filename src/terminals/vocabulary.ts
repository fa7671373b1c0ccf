import { mix } from "../text/hash.ts";
import { HashTable } from "../text/hash-table.ts";
import { TOKEN_KINDS, type TokenKind } from "../text/tokenise.ts";
import type { TerminalDefinition } from "./definition.ts";
import type { Fits, Grades, NamedFit } from "./fits.ts";
import { CONTINUES, keysOf, type Lexicons, markPhrase, wordsOf } from "./lexicons.ts";
import { Misspellings } from "./misspellings.ts";
import type { Pattern } from "./pattern.ts";
import { Word } from "./word.ts";

/** A terminal's pattern, and the fit of what it matches. */
export interface Matcher {
  pattern: Pattern;
  fit: NamedFit;
}

const CACHED_WORDS = 1 << 16;
/** Longer numbers seldom come again, and making one costs less than collecting it from the old heap. */
const CACHED_DIGITS = 4;

/** Looks words and phrases up in a set of terminals. */
export class Vocabulary {
  /** Whether a longer phrase starts with the one that was looked up last. */
  continues = false;
  /** Kept only so that the reads are not optimised away. */
  prefetched = 0;
  private readonly definitions: readonly TerminalDefinition[];
  private readonly lexicons: Lexicons;
  private readonly fits: Fits;
  private readonly tokenPatterns: readonly Matcher[];
  private readonly builtIn: HashTable;
  /** For each terminal that draws on built-in lists, its id and their bits. */
  private readonly listBits: [number, number][] = [];
  /** From the hashes of a phrase that a definition spells out, to its place in `ownGrades`. */
  private readonly own = new HashTable();
  private readonly ownGrades: Grades[] = [[]];
  /** From a phrase's built-in lists and its place in `ownGrades`, to one more than the id of its fit. */
  private readonly listedFits = new HashTable();
  /** From a terminal and a misspelling's grade in hundredths, likewise. */
  private readonly slipFits = new HashTable();
  private readonly byKind = {} as Record<TokenKind, NamedFit>;
  /** Slots come in pairs. A word earns the first by coming again, so one-off words push out only each other. */
  // A `new Array` this long would stop V8 from inlining that constructor anywhere.
  private readonly cache = Array.from<Word | undefined>({ length: CACHED_WORDS });
  private misspellings: Misspellings | undefined;

  constructor(
    definitions: readonly TerminalDefinition[],
    lexicons: Lexicons,
    fits: Fits,
    tokenPatterns: readonly Matcher[],
  ) {
    this.definitions = definitions;
    this.lexicons = lexicons;
    this.fits = fits;
    this.tokenPatterns = tokenPatterns;
    this.builtIn = new HashTable(lexicons.table);
    definitions.forEach(({ words = [], graded = [], lexicons: lists = [] }, terminal) => {
      for (const word of words) this.addOwn(word, terminal, 1);
      for (const { text, membership } of graded) this.addOwn(text, terminal, membership);
      const bits = lists.reduce((all, list) => all | (1 << lexicons.names.indexOf(list)), 0);
      if (bits !== 0) this.listBits.push([terminal, bits]);
    });
    for (const kind of TOKEN_KINDS)
      this.byKind[kind] = fits.of(
        definitions.flatMap(({ tokens }, terminal) => (tokens === kind ? [terminal, 1] : [])),
      );
  }

  /** Reads the cached words with these hashes, so that the processor waits for them all at once, not one by one. */
  prefetch(rawHashes: Int32Array, count: number): void {
    const { cache } = this;
    let read = 0;
    for (let at = 0; at < count; at++) {
      const word = cache[rawHashes[at] & (CACHED_WORDS - 2)];
      if (word !== undefined) read ^= word.rawHash ^ word.hash;
    }
    this.prefetched = read;
  }

  /** The hashes are of the token as it was written. */
  word(text: string, start: number, end: number, kind: TokenKind, rawHash: number, rawCheck: number): Word {
    if (kind === "digits" && end - start > CACHED_DIGITS)
      return this.makeWord(text.slice(start, end), rawHash, rawCheck, kind);
    const { cache } = this;
    const slot = rawHash & (CACHED_WORDS - 2);
    const first = cache[slot];
    if (first !== undefined && first.rawHash === rawHash && first.rawCheck === rawCheck) return first;
    const second = cache[slot + 1];
    if (second !== undefined && second.rawHash === rawHash && second.rawCheck === rawCheck) {
      cache[slot + 1] = first;
      cache[slot] = second;
      return second;
    }
    // Prefixing copies the characters; a plain slice would keep the whole text alive in the cache.
    const word = this.makeWord(` ${text.slice(start, end)}`.slice(1), rawHash, rawCheck, kind);
    cache[first === undefined ? slot : slot + 1] = word;
    return word;
  }

  /** The fit of the phrase with these hashes, if any terminal lists it. */
  lookUp(hash: number, check: number): NamedFit | undefined {
    const lists = this.builtIn.get(hash, check);
    const own = this.own.get(hash, check);
    this.continues = ((lists | own) & CONTINUES) !== 0;
    return ((lists | own) & ~CONTINUES) === 0 ? undefined : this.listedFit(lists & ~CONTINUES, own & ~CONTINUES);
  }

  private listedFit(lists: number, own: number): NamedFit | undefined {
    let id = this.listedFits.get(lists, own) - 1;
    if (id < 0) {
      const listed = this.listBits.flatMap(([terminal, bits]) => ((lists & bits) === 0 ? [] : [terminal, 1]));
      id = this.fits.of([...listed, ...this.ownGrades[own]]).id;
      this.listedFits.set(lists, own, id + 1);
    }
    const fit = this.fits.withId(id);
    // No terminal need draw on a list.
    return fit.traits.length === 0 ? undefined : fit;
  }

  private addOwn(phrase: string, terminal: number, grade: number): void {
    markPhrase(this.own, keysOf(phrase), (old) => {
      const place = old || this.ownGrades.push([]) - 1;
      const grades = this.ownGrades[place];
      if (grades.at(-2) === terminal) grades[grades.length - 1] = Math.max(grade, grades[grades.length - 1]);
      else grades.push(terminal, grade);
      return place;
    });
  }

  private makeWord(raw: string, rawHash: number, rawCheck: number, kind: TokenKind): Word {
    const { fits, tokenPatterns } = this;
    const word = new Word(raw, rawHash, rawCheck, kind, this.byKind[kind]);
    const listed = this.lookUp(mix(0, word.hash), mix(0, word.check));
    word.startsPhrase = this.continues;
    // A word that some list holds is spelt as meant: "read" is not a slip for "road".
    if (listed) word.fit = fits.union(word.fit, listed);
    else if (kind === "letters" && word.length > 3) this.addMisspellings(word);
    for (const { pattern, fit } of tokenPatterns) if (pattern.matchesWhole(raw)) word.fit = fits.union(word.fit, fit);
    return word;
  }

  private addMisspellings(word: Word): void {
    const { fits, slipFits } = this;
    this.misspellings ??= this.indexSpellings();
    this.misspellings.find(word.key, (terminal, grade) => {
      const hundredths = Math.round(grade * 100);
      if (slipFits.get(terminal, hundredths) === 0)
        slipFits.set(terminal, hundredths, fits.of([terminal, grade]).id + 1);
      word.fit = fits.union(word.fit, fits.withId(slipFits.get(terminal, hundredths) - 1));
    });
  }

  private indexSpellings(): Misspellings {
    const misspellings = new Misspellings();
    this.definitions.forEach(({ fuzzy, words = [], lexicons = [] }, terminal) => {
      if (!fuzzy) return;
      const listed = lexicons.flatMap((list) => wordsOf(this.lexicons, list));
      const own = words.map(keysOf).filter((keys) => keys.length === 1);
      for (const word of new Set([...listed, ...own.flat()])) misspellings.add(word, terminal);
    });
    return misspellings;
  }
}
