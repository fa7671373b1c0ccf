import { backtrackingDegree } from "./backtracking.ts";
import { complexity } from "./complexity.ts";
import type { Evidence } from "./evidence.ts";
import { findMistakes, type Mistakes, measure } from "./fitness.ts";
import { Matcher } from "./matcher.ts";
import { isPortable } from "./portable.ts";
import { simplify } from "./simplify.ts";
import { MANY, type Pattern, patternKey } from "./tree.ts";
import { T } from "./tune.ts";

export interface Candidate {
  pattern: Pattern;
  behaviour: number;
  /** The two objectives. */
  error: number;
  length: number;
  /** The objectives in one figure, for choosing a point on the Pareto front. */
  cost: number;
  /** Missed spans and unwanted matches. */
  wrong: number;
  mistakes?: Mistakes;
}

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
    this.#errorCost = Math.min(T.cap, T.error * (50 / evidence.sites.length) ** T.scale);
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
    length += T.freedom * fit.freedom;
    const shortest = this.#shortest.get(fit.behaviour) ?? MANY;
    if (length >= shortest) return undefined;
    const degree = backtrackingDegree(pattern, dialect);
    if (degree === 2) length += T.quadratic;
    if (degree > 2 || length >= shortest) return undefined;
    this.#shortest.set(fit.behaviour, length);
    // A near miss counts for a little less than a plain one, which gives the search a slope to follow.
    const error = fit.unwanted + (1 - T.near) * fit.missed + T.near * fit.distance;
    const wrong = fit.missed + fit.unwanted;
    return {
      pattern,
      behaviour: fit.behaviour,
      error,
      length,
      cost: error * this.#errorCost + length,
      wrong,
      mistakes: undefined,
    };
  }

  mistakes(candidate: Candidate): Mistakes {
    candidate.mistakes ??= findMistakes(this.#matcher, candidate.pattern);
    return candidate.mistakes;
  }
}
