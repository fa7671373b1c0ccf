import { checkOfText, hashText, mix } from "../text/hash.ts";
import { HashTable } from "../text/hash-table.ts";
import { shapeOf } from "../text/shape.ts";
import { fold, type TokenKind } from "../text/tokenise.ts";
import type { TerminalDefinition } from "./definition.ts";
import type { Fits, Grades, NamedFit } from "./fits.ts";
import { CONTINUES, keysOf, type Lexicons, markPhrase, wordsOf } from "./lexicons.ts";
import { Misspellings } from "./misspellings.ts";
import type { Pattern } from "./pattern.ts";
import type { TextSymbol } from "./symbol.ts";

/** All that is known of one distinct token, worked out once. */
export interface Word extends TextSymbol {
  /** As it was written. */
  readonly raw: string;
  readonly rawHash: number;
  readonly rawCheck: number;
  /** Hashes of `key`. */
  readonly hash: number;
  readonly check: number;
  readonly kind: TokenKind;
  /** A hash of its runs of capitals, small letters and digits: the same for `Elm` and `Street`. */
  readonly shape: number;
  /** A hash of the classes of its first eight characters. */
  readonly fullShape: number;
  readonly fit: NamedFit;
  readonly startsPhrase: boolean;
  /** The tagger's evidence for this word, which it fills in on first use. */
  features: number[] | undefined;
}

const CACHED_WORDS = 1 << 15;

/** Looks words and phrases up in a set of terminals. */
export class Vocabulary {
  private readonly definitions: readonly TerminalDefinition[];
  private readonly lexicons: Lexicons;
  private readonly fits: Fits;
  private readonly tokenPatterns: readonly [number, Pattern][];
  private readonly builtIn: HashTable;
  /** For each terminal that draws on built-in lists, its id and their bits. */
  private readonly listBits: [number, number][] = [];
  /** From the hashes of a phrase that a definition spells out, to its place in `ownGrades`. */
  private readonly own = new HashTable();
  private readonly ownGrades: Grades[] = [[]];
  private readonly byKind = new Map<TokenKind, Grades>();
  /** Two words share each pair of slots, and the less recently made one gives way. */
  private readonly cache = new Array<Word | undefined>(CACHED_WORDS).fill(undefined);
  private misspellings: Misspellings | undefined;

  constructor(
    definitions: readonly TerminalDefinition[],
    lexicons: Lexicons,
    fits: Fits,
    tokenPatterns: readonly [number, Pattern][],
  ) {
    this.definitions = definitions;
    this.lexicons = lexicons;
    this.fits = fits;
    this.tokenPatterns = tokenPatterns;
    this.builtIn = new HashTable(lexicons.table);
    definitions.forEach(({ words = [], graded = [], lexicons: lists = [], tokens }, terminal) => {
      for (const word of words) this.addOwn(word, terminal, 1);
      for (const { text, membership } of graded) this.addOwn(text, terminal, membership);
      const bits = lists.reduce((all, list) => all | (1 << lexicons.names.indexOf(list)), 0);
      if (bits !== 0) this.listBits.push([terminal, bits]);
      if (tokens) this.byKind.set(tokens, [...(this.byKind.get(tokens) ?? []), terminal, 1]);
    });
  }

  word(text: string, start: number, end: number, kind: TokenKind): Word {
    const rawHash = hashText(text, start, end);
    const rawCheck = checkOfText(text, start, end);
    const { cache } = this;
    const slot = rawHash & (CACHED_WORDS - 2);
    const first = cache[slot];
    if (first !== undefined && first.rawHash === rawHash && first.rawCheck === rawCheck) return first;
    let word = cache[slot + 1];
    if (word === undefined || word.rawHash !== rawHash || word.rawCheck !== rawCheck) {
      // Prefixing copies the characters; a plain slice would keep the whole text alive in the cache.
      word = this.makeWord(` ${text.slice(start, end)}`.slice(1), rawHash, rawCheck, kind);
    }
    cache[slot + 1] = first;
    cache[slot] = word;
    return word;
  }

  /** Adds the memberships of the phrase with these hashes to `grades`, and says if a longer phrase starts with it. */
  lookUp(hash: number, check: number, grades: Grades): boolean {
    const lists = this.builtIn.get(hash, check);
    const own = this.own.get(hash, check);
    if ((lists & ~CONTINUES) !== 0) {
      for (const [terminal, bits] of this.listBits) if ((lists & bits) !== 0) grades.push(terminal, 1);
    }
    if ((own & ~CONTINUES) !== 0) grades.push(...this.ownGrades[own & ~CONTINUES]);
    return ((lists | own) & CONTINUES) !== 0;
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
    const key = fold(raw);
    const hash = hashText(key);
    const check = checkOfText(key);
    const grades: Grades = [];
    const startsPhrase = this.lookUp(mix(0, hash), mix(0, check), grades);
    // A word that some list holds is spelt as meant: "read" is not a slip for "road".
    if (grades.length === 0 && kind === "letters" && key.length > 3) this.addMisspellings(key, grades);
    for (const [terminal, pattern] of this.tokenPatterns) if (pattern.matchesWhole(raw)) grades.push(terminal, 1);
    const fit = this.fits.of(grades.concat(this.byKind.get(kind) as Grades));
    const shape = shapeOf(raw, true);
    const fullShape = shapeOf(raw, false);
    return { raw, rawHash, rawCheck, key, hash, check, kind, shape, fullShape, fit, startsPhrase, features: undefined };
  }

  private addMisspellings(key: string, grades: Grades): void {
    this.misspellings ??= this.indexSpellings();
    const best = new Map<number, number>();
    this.misspellings.find(key, (terminal, grade) => best.set(terminal, Math.max(grade, best.get(terminal) ?? 0)));
    for (const pair of [...best].sort((a, b) => a[0] - b[0])) grades.push(...pair);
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
