// What a result says about its pattern: how it does on the examples as given, what else would do, and a verdict.
import { Corpus } from "./corpus.ts";
import type { Dialect } from "./dialect.ts";
import type { Piece, Range } from "./examples.ts";
import { findMistakes, type Tally, tally, toScores } from "./fitness.ts";
import type { Candidate } from "./judge.ts";
import { Matcher } from "./matcher.ts";
import { fronts } from "./pareto.ts";
import { print } from "./print.ts";
import type { RegexAlternative, RegexMiss, RegexResult, RegexScores, RegexSpan } from "./result.ts";
import type { Pattern } from "./tree.ts";

const MISSES_SHOWN = 20;
const ALTERNATIVES_EACH_WAY = 2;
const BATCH_CHARACTERS = 100_000;
/** Below this many spans, cross-validated scores are rough. */
const ENOUGH_SPANS = 20;

/** Matchers over a few pieces at a time, so that memory does not grow with the input. */
function* inBatches(pieces: readonly Piece[], dialect: Dialect): Generator<Matcher> {
  for (let from = 0, to = 0; from < pieces.length; from = to) {
    for (let size = 0; to < pieces.length && size < BATCH_CHARACTERS; to++) size += pieces[to].text.length + 1;
    yield new Matcher(new Corpus(pieces.slice(from, to), dialect));
  }
}

function missesIn(matcher: Matcher, pattern: Pattern): RegexMiss[] {
  const { corpus } = matcher;
  const mistakes = findMistakes(matcher, pattern);
  const misses = new Map<number, RegexMiss>();
  for (const kind of ["missed", "unwanted"] as const) {
    for (const { start, end } of mistakes[kind] as Range[]) {
      const at = corpus.pieceAt(start);
      const { example, text } = corpus.pieces[at];
      const miss = misses.get(at) ?? { example, text, missed: [], unwanted: [] };
      const offset = corpus.offsets[at];
      const span: RegexSpan = {
        start: start - offset,
        end: end - offset,
        text: corpus.chars.slice(start, end).join(""),
      };
      miss[kind].push(span);
      misses.set(at, miss);
    }
  }
  return [...misses.values()].sort((a, b) => a.example - b.example);
}

/** The winner's nearest neighbours on the Pareto front of wrong spans and printed length. */
function neighboursOnFront(candidates: readonly Candidate[], dialect: Dialect): Pattern[] {
  const points = candidates.map(({ pattern, wrong }) => ({
    pattern,
    error: wrong,
    length: print(pattern, dialect).pattern.length,
  }));
  const [winner] = points;
  const [front] = fronts(points);
  return [
    ...front.filter((point) => point.error < winner.error).slice(-ALTERNATIVES_EACH_WAY),
    ...front
      .filter((point) => point.error >= winner.error && point.length < winner.length)
      .slice(0, ALTERNATIVES_EACH_WAY),
  ].map((point) => point.pattern);
}

/** Runs the winner, which comes first, and its alternatives on every text, whole. */
export function review(
  candidates: readonly Candidate[],
  texts: readonly Piece[],
  dialect: Dialect,
): Pick<RegexResult, "training" | "wrong" | "misses" | "alternatives"> {
  const patterns = [candidates[0].pattern, ...neighboursOnFront(candidates, dialect)];
  const tallies = patterns.map((): Tally[] => []);
  const misses: RegexMiss[] = [];
  let wrong = 0;
  for (const matcher of inBatches(texts, dialect)) {
    for (const [at, pattern] of patterns.entries()) tallies[at].push(tally(matcher, pattern));
    const found = missesIn(matcher, patterns[0]);
    wrong += found.length;
    misses.push(...found.slice(0, MISSES_SHOWN - misses.length));
  }
  const [winner, ...others] = patterns.map(
    (pattern, at): RegexAlternative => ({ ...print(pattern, dialect), ...toScores(tallies[at]) }),
  );
  const { precision, recall, f1 } = winner;
  const isWorthShowing = (other: RegexAlternative): boolean =>
    other.f1 > f1 || (other.pattern.length < winner.pattern.length && other.f1 >= f1 * 0.75 && other.f1 > 0);
  return { training: { precision, recall, f1 }, wrong, misses, alternatives: others.filter(isWorthShowing) };
}

export function judgeQuality(heldOut: RegexScores, spans: number): Pick<RegexResult, "quality" | "verdict"> {
  const percent = (share: number): string => `${Math.floor(100 * share + 1e-6)}%`;
  const scores = `on examples held out from the search, it found ${percent(heldOut.recall)} of the spans, and ${percent(heldOut.precision)} of its matches were right.`;
  const few =
    spans < ENOUGH_SPANS ? ` With only ${spans} spans these scores are rough: mark ${ENOUGH_SPANS} or more.` : "";
  if (heldOut.f1 >= 0.95)
    return { quality: few ? "fair" : "good", verdict: `A regex fits these examples well: ${scores}${few}` };
  if (heldOut.f1 >= 0.8) {
    return {
      quality: "fair",
      verdict: `A regex fits most of these examples: ${scores}${few || " Check the misses for wrong labels, and add examples like them."}`,
    };
  }
  return {
    quality: "poor",
    verdict: `No regex found fits these examples well: ${scores}${few || " Use the tagger for this type, or add examples."}`,
  };
}
