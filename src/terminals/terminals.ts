import { FragtagError } from "../errors.ts";
import { checkOfText, hashText, mix } from "../text/hash.ts";
import { TokenList } from "../text/token-list.ts";
import { Gap, TokenCursor } from "../text/tokenise.ts";
import { checkDefinitions, terminalError } from "./check.ts";
import type { TerminalDefinition } from "./definition.ts";
import { Fits, type NamedFit } from "./fits.ts";
import { type Lexicons, wordsOf } from "./lexicons.ts";
import { compilePattern } from "./pattern.ts";
import { Phrase, Scan } from "./scan.ts";
import type { Alphabet, TextSymbol } from "./symbol.ts";
import { type Matcher, Vocabulary } from "./vocabulary.ts";
import type { Word } from "./word.ts";

const tokens = new TokenList();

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
  private readonly phrasePatterns: Matcher[] = [];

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
    const tokenPatterns: Matcher[] = [];
    definitions.forEach(({ name, pattern: source }, terminal) => {
      if (source === undefined) return;
      try {
        const pattern = compilePattern(source, trustedPatterns.has(source));
        (pattern.withinToken ? tokenPatterns : this.phrasePatterns).push({ pattern, fit: this.fits.of([terminal, 1]) });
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
    const count = tokens.read(text);
    const scan = new Scan(text, count);
    const { starts, ends, gaps, kinds, hashes, checks } = tokens;
    this.vocabulary.prefetch(hashes, count);
    for (let token = 0; token < count; token++) {
      const start = starts[token];
      const end = ends[token];
      const gap = gaps[token];
      const word = this.vocabulary.word(text, start, end, kinds[token], hashes[token], checks[token]);
      const cuts = cutter?.(word);
      if (cuts === undefined || cuts.length === 0) scan.add(word, start, end, gap);
      else this.addPieces(scan, start, [...cuts, end - start], gap);
    }
    scan.gaps[0] = scan.gaps[scan.words.length] = Gap.edge;
    for (let token = 0; token < scan.words.length - 1; token++) {
      if (scan.words[token].startsPhrase) this.findListedPhrases(scan, token);
    }
    for (const matcher of this.phrasePatterns) this.findMatches(scan, matcher);
    return scan;
  }

  private addPieces(scan: Scan, start: number, ends: readonly number[], gap: number): void {
    ends.forEach((end, piece) => {
      const from = start + (piece === 0 ? 0 : ends[piece - 1]);
      const raw = scan.text.slice(from, start + end);
      const cursor = new TokenCursor(raw.replace(/^['’]/, ""));
      const kind = cursor.next() ? cursor.kind : "punctuation";
      const word = this.vocabulary.word(raw, 0, raw.length, kind, hashText(raw), checkOfText(raw));
      scan.add(word, from, start + end, piece === 0 ? gap : Gap.none);
    });
  }

  private findListedPhrases(scan: Scan, from: number): void {
    const { words, gaps } = scan;
    let hash = mix(0, words[from].hash);
    let check = mix(0, words[from].check);
    for (let token = from + 1, continues = true; continues && gaps[token] <= Gap.space; token++) {
      hash = mix(hash, words[token].hash);
      check = mix(check, words[token].check);
      const fit = this.vocabulary.lookUp(hash, check);
      continues = this.vocabulary.continues;
      if (fit) this.addPhrase(scan, from, token + 1, fit);
    }
  }

  private findMatches(scan: Scan, { pattern, fit }: Matcher): void {
    const { starts, ends, words } = scan;
    const edges = pattern.scan(scan.text);
    for (let at = 0, from = 0; at < edges.length; at += 2) {
      const start = edges[at];
      const end = edges[at + 1];
      while (starts[from] < start) from++;
      let last = from;
      while (ends[last] < end) last++;
      if (starts[from] !== start || ends[last] !== end) continue;
      if (last > from) this.addPhrase(scan, from, last + 1, fit);
      else words[from] = words[from].fitting(this.fits.union(words[from].fit, fit));
    }
  }

  private addPhrase(scan: Scan, from: number, to: number, fit: NamedFit): void {
    let longer: Phrase | undefined;
    let next = scan.phrases[from];
    for (; next !== undefined && next.to > to; next = next.shorter) longer = next;
    if (next?.to === to) {
      next.fit = this.fits.union(next.fit, fit);
      return;
    }
    const phrase = new Phrase(scan.words, from, to, fit, next);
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
