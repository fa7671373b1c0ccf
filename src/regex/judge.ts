import { backtrackingDegree } from "./backtracking.ts";
import { complexity } from "./complexity.ts";
import type { Evidence } from "./evidence.ts";
import { findMistakes, type Mistakes, measure } from "./fitness.ts";
import { Matcher } from "./matcher.ts";
import { isPortable } from "./portable.ts";
import { simplify } from "./simplify.ts";
import { MANY, type Pattern, patternKey } from "./tree.ts";

export interface Candidate {
  pattern: Pattern;
  behaviour: number;
  /** The two objectives. In `error`, a near miss counts by its edit distance, which gives the search a slope. */
  error: number;
  length: number;
  /** The objectives in one figure. */
  promise: number;
  /** The same with a near miss counted almost as a plain one, as the user will count it. The lowest wins. */
  cost: number;
  /** Missed spans and unwanted matches. */
  wrong: number;
  mistakes?: Mistakes;
}

/** In units of length: an error among 50 spans, the most that one can cost, a bit of freedom, and quadratic time. */
const ERROR_COST = 1.5;
const HIGHEST_ERROR_COST = 2.5;
const FREEDOM_COST = 1.5;
const QUADRATIC_COST = 1;
/** What the nearest of misses takes off its two errors: a span missed and a match unwanted. */
const NEAR_MISS = { error: 1.6, cost: 0.3 };

const WORK_PER_UNIT = 16_000;
/** What making, simplifying and ranking a candidate cost, in the matcher's measure. */
const BREEDING_WORK = 5_000;

/** Scores candidates on one search's examples, each of them once, and counts the work. */
export class Judge {
  readonly evidence: Evidence;
  readonly #matcher: Matcher;
  readonly #errorCost: number;
  readonly #seen = new Set<string>();
  /** For each set of matches, the shortest pattern that gives it. */
  readonly #shortest = new Map<number, number>();
  #bred = 0;

  constructor(evidence: Evidence) {
    this.evidence = evidence;
    this.#matcher = new Matcher(evidence.corpus);
    // With many spans an error counts for less, or the pattern would grow with every stray case.
    this.#errorCost = Math.min(HIGHEST_ERROR_COST, ERROR_COST * (50 / evidence.sites.length) ** 0.6);
  }

  /** In units of the budget. */
  get spent(): number {
    return (this.#matcher.work + this.#bred * BREEDING_WORK) / WORK_PER_UNIT;
  }

  /** Nothing for a pattern that is unsafe, not portable, hopeless, or no shorter than one that did the same. */
  score(draft: Pattern | undefined): Candidate | undefined {
    this.#bred++;
    if (!draft) return undefined;
    const { corpus, dialect, sites } = this.evidence;
    const pattern = simplify(draft, dialect);
    const key = patternKey(pattern);
    if (this.#seen.has(key)) return undefined;
    this.#seen.add(key);
    if (!isPortable(pattern, dialect)) return undefined;
    let length = complexity(pattern, this.evidence);
    const fit = length < MANY && measure(this.#matcher, pattern, 3 * sites.length + corpus.pieces.length);
    if (!fit) return undefined;
    length += FREEDOM_COST * fit.freedom;
    const shortest = this.#shortest.get(fit.behaviour) ?? MANY;
    if (length >= shortest) return undefined;
    const degree = backtrackingDegree(pattern, dialect);
    if (degree === 2) length += QUADRATIC_COST;
    if (degree > 2 || length >= shortest) return undefined;
    this.#shortest.set(fit.behaviour, length);
    const wrong = fit.missed + fit.unwanted;
    const error = wrong - NEAR_MISS.error * fit.likeness;
    const cost = (wrong - NEAR_MISS.cost * fit.likeness) * this.#errorCost + length;
    return {
      pattern,
      behaviour: fit.behaviour,
      error,
      length,
      cost,
      promise: error * this.#errorCost + length,
      wrong,
    };
  }

  mistakes(candidate: Candidate): Mistakes {
    candidate.mistakes ??= findMistakes(this.#matcher, candidate.pattern);
    return candidate.mistakes;
  }
}
