import type { Random } from "../text/random.ts";
import type { Dialect } from "./dialect.ts";
import { Evidence } from "./evidence.ts";
import { byCost, evolve, type Job } from "./evolve.ts";
import { type Piece, sample, takeCharacters } from "./examples.ts";
import { type Candidate, Judge } from "./judge.ts";
import { seedFrom } from "./seeds.ts";
import { BOUNDARY, chars, MANY, type Pattern, type Sequence } from "./tree.ts";

/** Characters that a search evolves on, that it adds for the mistakes of its first round, and that it chooses on. */
const TRAINING = 24_000;
const HARD_CASES = 6_000;
const VALIDATION = 150_000;
/** How many of a population are tried on the validation examples. */
const FINALISTS = 30;

export interface Search extends Job {
  pieces: readonly Piece[];
  dialect: Dialect;
  random: Random;
  /** Bodies from the type's grammar. */
  bodies: readonly Sequence[];
}

export interface Outcome {
  /** Cheapest first, and never empty. */
  candidates: Candidate[];
  spent: number;
}

function evolveOn(pieces: readonly Piece[], search: Search): Outcome {
  const { dialect, random, bodies } = search;
  const evidence = new Evidence(pieces, dialect, random);
  const judge = new Judge(evidence);
  const fromGrammar = bodies.flatMap((body) => [
    { before: [BOUNDARY], body, after: [BOUNDARY], ignoreCase: false },
    { ...seedFrom(random.pick(evidence.sites), evidence, body), ignoreCase: random.chance(0.3) },
  ]);
  // This matches once a piece, too seldom to be given up on, so the population always has a member.
  const lastResort = { before: [], body: [chars(dialect.set([], true), 1, MANY)], after: [], ignoreCase: false };
  const candidates = evolve(judge, { ...search, inherited: [...search.inherited, ...fromGrammar, lastResort] });
  return { candidates, spent: judge.spent };
}

export const finalists = (candidates: readonly Candidate[]): Pattern[] =>
  candidates.slice(0, FINALISTS).map((candidate) => candidate.pattern);

/**
 * One independent job. With more examples than it can evolve on, it evolves on a sample, then again with the pieces
 * that it got wrong added, and chooses the winner on a larger validation set.
 */
export function runSearch(search: Search): Outcome {
  const { dialect, random, budget, onGeneration } = search;
  const training = sample(search.pieces, TRAINING);
  if (training.length === search.pieces.length) return evolveOn(training, search);

  const validator = new Judge(new Evidence(sample(search.pieces, VALIDATION), dialect, random));
  const validate = ({ candidates }: Outcome): Candidate[] =>
    finalists(candidates).flatMap((pattern) => validator.score(pattern) ?? []);
  const half = (round: number): Search => ({
    ...search,
    budget: budget / 2,
    onGeneration: (done, best) => onGeneration((round + done) / 2, best),
  });
  const first = evolveOn(training, half(0));
  const ranked = validate(first).sort(byCost);
  if (ranked.length === 0) return first;
  const { missed, unwanted } = validator.mistakes(ranked[0]);
  const { corpus } = validator.evidence;
  const wrong = new Set([...missed, ...unwanted].map(({ start }) => corpus.pieces[corpus.pieceAt(start)]));
  if (wrong.size === 0) return { candidates: ranked, spent: first.spent + validator.spent };
  const retraining = new Set([...training, ...takeCharacters(random.shuffled([...wrong]), HARD_CASES)]);
  const second = evolveOn([...retraining], { ...half(1), inherited: finalists(ranked) });
  const candidates = [...ranked, ...validate(second)].sort(byCost);
  return { candidates, spent: first.spent + second.spent + validator.spent };
}
