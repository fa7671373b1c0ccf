import { FragtagError } from "../errors.ts";
import { mix } from "../text/hash.ts";
import { Gap, TokenCursor } from "../text/tokenise.ts";
import { checkDefinitions, terminalError } from "./check.ts";
import type { TerminalDefinition } from "./definition.ts";
import { Fits, type Grades } from "./fits.ts";
import { type Lexicons, wordsOf } from "./lexicons.ts";
import { compilePattern, type Pattern } from "./pattern.ts";
import { Phrase, Scan } from "./scan.ts";
import type { Alphabet, TextSymbol } from "./symbol.ts";
import { Vocabulary, type Word } from "./vocabulary.ts";

/** Says where a token is to be cut, as rising offsets into it. */
export type Cutter = (word: Word) => readonly number[];

/** The terminals in force in a collection: fuzzy sets, ordered by generality, that turn text into symbols. */
export class Terminals implements Alphabet {
  readonly definitions: readonly TerminalDefinition[];
  readonly names: readonly string[];
  readonly parents: readonly number[];
  private readonly fits: Fits;
  private readonly lexicons: Lexicons;
  private readonly trustedPatterns: ReadonlySet<string | undefined>;
  private readonly vocabulary: Vocabulary;
  private readonly phrasePatterns: [number, Pattern][] = [];

  /** With no `trustedPatterns`, the definitions are the package's own, and so are all of their patterns. */
  constructor(
    definitions: readonly TerminalDefinition[],
    lexicons: Lexicons,
    trustedPatterns: ReadonlySet<string | undefined> = new Set(definitions.map(({ pattern }) => pattern)),
  ) {
    this.definitions = definitions;
    this.lexicons = lexicons;
    this.trustedPatterns = trustedPatterns;
    this.names = definitions.map(({ name }) => name);
    this.parents = checkDefinitions(definitions, lexicons.names);
    this.fits = new Fits(definitions, this.parents);
    const tokenPatterns: [number, Pattern][] = [];
    definitions.forEach(({ name, pattern: source }, terminal) => {
      if (source === undefined) return;
      try {
        const pattern = compilePattern(source, trustedPatterns.has(source));
        (pattern.withinToken ? tokenPatterns : this.phrasePatterns).push([terminal, pattern]);
      } catch (error) {
        throw error instanceof FragtagError ? terminalError(name, error.message) : error;
      }
    });
    this.vocabulary = new Vocabulary(definitions, lexicons, this.fits, tokenPatterns);
  }

  /** These terminals with a user's own additions and changes. */
  with(own: readonly TerminalDefinition[]): Terminals {
    if (own.length === 0) return this;
    return new Terminals(overlay(this.definitions, own), this.lexicons, this.trustedPatterns);
  }

  wordList(name: string): string[] {
    return wordsOf(this.lexicons, name);
  }

  derive(text: string): TextSymbol[] {
    const scan = this.scan(text);
    return scan.collectSymbols(0, scan.words.length, []);
  }

  scan(text: string, cutter?: Cutter): Scan {
    const scan = new Scan(text);
    for (const cursor = new TokenCursor(text); cursor.next(); ) {
      const { start, end, gap } = cursor;
      const word = this.vocabulary.word(text, start, end, cursor.kind);
      const cuts = cutter?.(word);
      if (cuts === undefined || cuts.length === 0) scan.add(word, start, end, gap);
      else this.addPieces(scan, start, [...cuts, end - start], gap);
    }
    scan.gaps.push(Gap.edge);
    scan.gaps[0] = Gap.edge;
    for (let token = 0; token < scan.words.length - 1; token++) {
      if (scan.words[token].startsPhrase) this.findListedPhrases(scan, token);
    }
    for (const [terminal, pattern] of this.phrasePatterns) this.findMatches(scan, terminal, pattern);
    return scan;
  }

  private addPieces(scan: Scan, start: number, ends: readonly number[], gap: number): void {
    ends.forEach((end, piece) => {
      const from = start + (piece === 0 ? 0 : ends[piece - 1]);
      const cursor = new TokenCursor(scan.text.slice(from, start + end).replace(/^['’]/, ""));
      const kind = cursor.next() ? cursor.kind : "punctuation";
      scan.add(
        this.vocabulary.word(scan.text, from, start + end, kind),
        from,
        start + end,
        piece === 0 ? gap : Gap.none,
      );
    });
  }

  private findListedPhrases(scan: Scan, from: number): void {
    const { words, gaps } = scan;
    let hash = mix(0, words[from].hash);
    let check = mix(0, words[from].check);
    for (let token = from + 1, continues = true; continues && gaps[token] <= Gap.space; token++) {
      hash = mix(hash, words[token].hash);
      check = mix(check, words[token].check);
      const grades: Grades = [];
      continues = this.vocabulary.lookUp(hash, check, grades);
      if (grades.length > 0) this.addPhrase(scan, from, token + 1, grades);
    }
  }

  private findMatches(scan: Scan, terminal: number, pattern: Pattern): void {
    const { starts, ends, words } = scan;
    let from = 0;
    pattern.scan(scan.text, (start, end) => {
      while (starts[from] < start) from++;
      let last = from;
      while (ends[last] < end) last++;
      if (starts[from] !== start || ends[last] !== end) return;
      if (last > from) this.addPhrase(scan, from, last + 1, [terminal, 1]);
      else words[from] = this.withMembership(words[from], terminal);
    });
  }

  /** A word that a pattern matched in this text. It hashes apart from the plain word, as its evidence differs. */
  private withMembership(word: Word, terminal: number): Word {
    const fit = this.fits.of([...word.fit.direct, terminal, 1]);
    return { ...word, fit, rawCheck: mix(word.rawCheck, fit.hash), features: undefined };
  }

  private addPhrase(scan: Scan, from: number, to: number, grades: Grades): void {
    let longer: Phrase | undefined;
    let next = scan.phrases[from];
    for (; next !== undefined && next.to > to; next = next.shorter) longer = next;
    if (next?.to === to) {
      next.fit = this.fits.of([...next.fit.direct, ...grades]);
      return;
    }
    const phrase = new Phrase(scan.words, from, to, this.fits.of(grades), next);
    if (longer) longer.shorter = phrase;
    else scan.phrases[from] = phrase;
  }
}

/** A changed terminal keeps its place. New ones go first, so that they win a tie in derivation. */
export function overlay(base: readonly TerminalDefinition[], own: readonly TerminalDefinition[]): TerminalDefinition[] {
  const changes = new Map(own.map((definition) => [definition.name, definition]));
  const added = [...changes.values()].filter(({ name }) => !base.some((definition) => definition.name === name));
  // Sorted, so that the order in which they were added makes no difference.
  added.sort((a, b) => (a.name < b.name ? -1 : 1));
  return [...added, ...base.map((definition) => changes.get(definition.name) ?? definition)];
}
