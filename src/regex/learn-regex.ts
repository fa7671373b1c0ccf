import { FragtagError } from "../errors.ts";
import { Random } from "../text/random.ts";
import { Corpus } from "./corpus.ts";
import { Dialect } from "./dialect.ts";
import { dealFolds, takeCharacters, toPieces, wholeTexts } from "./examples.ts";
import { type Tally, tally, toScores } from "./fitness.ts";
import { grammarBodies } from "./grammar-seeds.ts";
import { Matcher } from "./matcher.ts";
import { print } from "./print.ts";
import { judgeQuality, review } from "./report.ts";
import { FLAVORS, REGEX_BUDGET, type RegexExample, type RegexOptions, type RegexResult } from "./result.ts";
import { finalists, type Outcome, runSearch, type Search } from "./search.ts";
import type { Pattern } from "./tree.ts";

export { checkRegexExamples } from "./examples.ts";

const FOLDS = 4;
/** The share of the budget kept for the last search, which also gets what the others leave. */
const LAST_SHARE = 0.3;
const HELD_OUT_CHARACTERS = 250_000;

function settle({ flavor = "js", seed = 1, budget = REGEX_BUDGET.default, seeds = [] }: RegexOptions) {
  if (!FLAVORS.includes(flavor)) {
    throw new FragtagError("invalid", `There is no regex flavor "${flavor}". Choose from ${FLAVORS.join(", ")}.`);
  }
  if (!Number.isSafeInteger(seed)) throw new FragtagError("invalid", `The seed must be a whole number, not ${seed}.`);
  if (!(budget >= REGEX_BUDGET.least && budget <= REGEX_BUDGET.most)) {
    throw new FragtagError(
      "invalid",
      `The budget must be from ${REGEX_BUDGET.least} to ${REGEX_BUDGET.most}, not ${budget}.`,
    );
  }
  return { flavor, seed, budget, seeds };
}

/**
 * Learns a short regex that extracts the examples' spans and nothing else from their texts.
 *
 * Each of several independent searches leaves out one fold of the examples and is scored on it. A last search starts
 * from their best patterns and sees every fold.
 *
 * @example
 * const { pattern, flags, group, f1 } = learnRegex(examples, { flavor: "python" });
 */
export function learnRegex(examples: readonly RegexExample[], options: RegexOptions = {}): RegexResult {
  const { flavor, seed, budget, seeds } = settle(options);
  const texts = wholeTexts(examples);
  const random = new Random(seed);
  const folds = dealFolds(toPieces(texts), FOLDS, random);
  const dialect = new Dialect(
    flavor,
    texts.map((piece) => piece.text),
  );
  const bodies = grammarBodies(seeds, dialect);
  const run = (job: number, settings: Pick<Search, "pieces" | "inherited" | "budget">): Outcome =>
    runSearch({
      ...settings,
      dialect,
      bodies,
      random: random.fork(),
      onGeneration: (done, best) =>
        options.onProgress?.({ done: (job + done) / (folds.length + 1), best: print(best, dialect).pattern }),
    });

  const inherited: Pattern[] = [];
  const heldOut: Tally[] = [];
  let spent = 0;
  folds.forEach((fold, job) => {
    const pieces = random.shuffled(folds.toSpliced(job, 1).flat());
    const outcome = run(job, { pieces, inherited: [], budget: (budget * (1 - LAST_SHARE)) / folds.length });
    const matcher = new Matcher(new Corpus(takeCharacters(fold, HELD_OUT_CHARACTERS), dialect));
    heldOut.push(tally(matcher, outcome.candidates[0].pattern));
    inherited.push(...finalists(outcome.candidates));
    spent += outcome.spent;
  });
  const { candidates } = run(folds.length, {
    pieces: random.shuffled(folds.flat()),
    inherited,
    budget: Math.max(budget * LAST_SHARE, budget - spent),
  });

  const printed = print(candidates[0].pattern, dialect);
  const scores = toScores(heldOut);
  const spans = texts.reduce((sum, piece) => sum + piece.spans.length, 0);
  const reviewed = review(candidates, texts, dialect);
  options.onProgress?.({ done: 1, best: printed.pattern });
  return {
    ...printed,
    flavor,
    ...scores,
    ...judgeQuality(scores, spans),
    seed,
    examples: texts.length,
    spans,
    ...reviewed,
  };
}
