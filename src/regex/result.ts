export const FLAVORS = ["js", "pcre", "java", "python", "re2"] as const;
export type Flavor = (typeof FLAVORS)[number];

/** A text with every span to extract, in code point offsets. With no spans, nothing in it may match. */
export interface RegexExample {
  text: string;
  spans: readonly { start: number; end: number }[];
}

/** One grammar rule, an entry per element: its words, or a pattern in RE2 syntax. */
export type RegexSeed = { words?: string[]; pattern?: string; optional: boolean }[];

/** Bounds on `budget`. A unit is about the work of trying one candidate on a hundred short lines. */
export const REGEX_BUDGET = { least: 100, default: 40_000, most: 10_000_000 } as const;

export interface RegexProgress {
  /** From 0 to 1. */
  done: number;
  best?: string;
}

export interface RegexOptions {
  /** `js` by default. */
  flavor?: Flavor;
  /** The same seed and examples give the same result. 1 by default. */
  seed?: number;
  seeds?: RegexSeed[];
  /** The most work to spend, in units that do not depend on the machine: see `REGEX_BUDGET`. */
  budget?: number;
  onProgress?(progress: RegexProgress): void;
}

export interface PrintedRegex {
  pattern: string;
  /** Letters among `i`, `m` and `u`. */
  flags: string;
  /** The capture group that holds the extraction; 0 for the whole match. */
  group: number;
}

/** Over spans. A match counts only if both of its ends are right. */
export interface RegexScores {
  precision: number;
  recall: number;
  f1: number;
}

export interface RegexSpan {
  start: number;
  end: number;
  text: string;
}

/** An example that the pattern gets wrong. */
export interface RegexMiss {
  /** Its index among the examples given. */
  example: number;
  text: string;
  /** Marked, but not extracted. */
  missed: RegexSpan[];
  /** Extracted, but not marked. */
  unwanted: RegexSpan[];
}

/** A shorter or a more accurate pattern. Its scores are on the examples given, so compare them with `training`. */
export interface RegexAlternative extends PrintedRegex, RegexScores {}

/**
 * `precision`, `recall` and `f1` are cross-validated: each example is scored by a search that did not see it.
 * The pattern itself is then fitted to all of the examples.
 */
export interface RegexResult extends PrintedRegex, RegexScores {
  flavor: Flavor;
  seed: number;
  quality: "good" | "fair" | "poor";
  /** How far to trust the pattern and what to do next, in a sentence or two. */
  verdict: string;
  /** The pattern's scores on the examples that it was fitted to. */
  training: RegexScores;
  /** How many distinct texts were given, and how many spans they hold. */
  examples: number;
  spans: number;
  /** How many examples the pattern gets wrong; `misses` holds the first 20. */
  wrong: number;
  misses: RegexMiss[];
  alternatives: RegexAlternative[];
}
