import type { Range } from "./examples.ts";
import type { Matcher } from "./matcher.ts";
import type { RegexScores } from "./result.ts";
import type { Pattern } from "./tree.ts";

/** The part of a near miss's likeness that comes from having one end right. */
const ONE_END = 0.3;

export interface Tally {
  right: number;
  missed: number;
  unwanted: number;
}

export interface Fit extends Tally {
  /** Summed over the missed spans: how near the match that overlaps each comes, from 0 to 1, by edit distance. */
  likeness: number;
  /** Bits per character that the pattern leaves open in a right match: low for `\d{4}`, high for `.+`. */
  freedom: number;
  /** A hash of the matches. */
  behaviour: number;
}

export interface Mistakes {
  missed: Range[];
  unwanted: Range[];
}

/** Gives up, with nothing, past so many unwanted matches. */
export function measure(matcher: Matcher, pattern: Pattern, mostUnwanted: number): Fit | undefined {
  const { spans } = matcher.corpus;
  let next = 0;
  let credited = -1;
  let right = 0;
  let unwanted = 0;
  let likeness = 0;
  let freedom = 0;
  let behaviour = 0;
  matcher.run(pattern, (start, end, bits) => {
    behaviour = (Math.imul(behaviour ^ start, 0x9e3779b1) + end) | 0;
    while (next < spans.length && spans[next].end <= start) next++;
    const span = next < spans.length && spans[next].start < end ? spans[next] : undefined;
    if (span && span.start === start && span.end === end) {
      right++;
      freedom += bits / (end - start);
      return true;
    }
    if (span && credited < next) {
      // Both are cut from one text, so the edits between them are the characters that only one of them has.
      const edits = Math.abs(span.start - start) + Math.abs(span.end - end);
      const overlap = 1 - edits / (Math.max(span.end, end) - Math.min(span.start, start));
      likeness += (1 - ONE_END) * overlap + (span.start === start || span.end === end ? ONE_END : 0);
      credited = next;
    }
    return ++unwanted <= mostUnwanted;
  });
  if (unwanted > mostUnwanted) return undefined;
  const missed = spans.length - right;
  return { right, missed, unwanted, likeness, freedom: right > 0 ? freedom / right : 7, behaviour };
}

export function findMistakes(matcher: Matcher, pattern: Pattern): Mistakes {
  const { spans } = matcher.corpus;
  const mistakes: Mistakes = { missed: [], unwanted: [] };
  let next = 0;
  matcher.run(pattern, (start, end) => {
    while (next < spans.length && spans[next].start < start) mistakes.missed.push(spans[next++]);
    if (spans[next]?.start === start && spans[next].end === end) next++;
    else mistakes.unwanted.push({ start, end });
    return true;
  });
  return { missed: mistakes.missed.concat(spans.slice(next)), unwanted: mistakes.unwanted };
}

export function tally(matcher: Matcher, pattern: Pattern): Tally {
  return measure(matcher, pattern, Number.POSITIVE_INFINITY) as Fit;
}

export function toScores(tallies: readonly Tally[]): RegexScores {
  const sum = (count: keyof Tally): number => tallies.reduce((total, one) => total + one[count], 0);
  const [right, missed, unwanted] = [sum("right"), sum("missed"), sum("unwanted")];
  const share = (part: number, whole: number): number => (whole === 0 ? 0 : Math.round((1e4 * part) / whole) / 1e4);
  return {
    precision: share(right, right + unwanted),
    recall: share(right, right + missed),
    f1: share(2 * right, 2 * right + missed + unwanted),
  };
}
