import { FragtagError } from "../errors.ts";
import { TEXT_LIMITS } from "../text/limits.ts";
import { codePointLength } from "../text/offsets.ts";
import type { Random } from "../text/random.ts";
import type { RegexExample } from "./result.ts";

export interface Range {
  start: number;
  end: number;
}

/** A text, or a part of a long one. Its spans are in order and do not overlap. */
export interface Piece {
  text: string;
  spans: readonly Range[];
  /** Its example's index among those given. */
  example: number;
  /** Set where the piece begins or ends in mid-line, so that `^` or `$` must not match there. */
  cutBefore?: boolean;
  cutAfter?: boolean;
}

const FEWEST_MARKED = 3;
const LONG_TEXT = 800;
const PIECE_LENGTH = 250;
/** Characters kept on each side of a span when a line must be cut. */
const CONTEXT = 30;

function outermostSpans({ text, spans }: RegexExample, index: number): Range[] {
  const length = spans.length > 0 ? codePointLength(text) : text.length;
  const kept: Range[] = [];
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    if (!Number.isInteger(start) || !Number.isInteger(end) || start < 0 || end <= start || end > length) {
      throw new FragtagError(
        "invalid",
        `Example ${index + 1} has the span ${start} to ${end}, which is empty or outside its ${length} characters. Give code point offsets, end exclusive.`,
      );
    }
    if (start >= (kept.at(-1)?.end ?? 0)) kept.push({ start, end });
  }
  return kept;
}

/** One piece for each distinct text. As in a collection, a later example of a text replaces the earlier. */
export function wholeTexts(examples: readonly RegexExample[]): Piece[] {
  const byText = new Map<string, Piece>();
  examples.forEach((example, index) => {
    if (typeof example?.text !== "string" || !Array.isArray(example.spans)) {
      throw new FragtagError(
        "invalid",
        `Example ${index + 1} needs a "text" and a list of "spans", which may be empty.`,
      );
    }
    if (example.text.length > TEXT_LIMITS.textLength) {
      throw new FragtagError(
        "too-large",
        `Example ${index + 1} is longer than ${TEXT_LIMITS.textLength} characters. Split it into shorter texts.`,
      );
    }
    byText.set(example.text, { text: example.text, spans: outermostSpans(example, index), example: index });
  });
  return [...byText.values()];
}

/** Cuts at a line's end if one is near, else at a space, and never in a span. */
function cutText(whole: Piece): Piece[] {
  const chars = [...whole.text];
  const IN_SPAN = 2;
  const NEAR_SPAN = 1;
  const guarded = new Uint8Array(chars.length);
  for (const { start, end } of whole.spans) guarded.fill(NEAR_SPAN, Math.max(0, start - CONTEXT), end + CONTEXT);
  for (const { start, end } of whole.spans) guarded.fill(IN_SPAN, start, end);
  const mayCut = (at: number, length: number): boolean => {
    if (guarded[at] === IN_SPAN) return false;
    if (chars[at] === "\n") return length >= PIECE_LENGTH / 2;
    if (guarded[at] === NEAR_SPAN) return length >= LONG_TEXT * (chars[at] === " " ? 1 : 2);
    return length >= PIECE_LENGTH * (chars[at] === " " ? 2 : 3);
  };
  const pieces: Piece[] = [];
  let from = 0;
  let nextSpan = 0;
  for (let to = 1; to <= chars.length; to++) {
    if (to < chars.length && !mayCut(to, to - from)) continue;
    const spans: Range[] = [];
    for (; whole.spans[nextSpan]?.end <= to; nextSpan++) {
      spans.push({ start: whole.spans[nextSpan].start - from, end: whole.spans[nextSpan].end - from });
    }
    // The character at a cut goes to both sides, as the context of each.
    const text = chars.slice(from, to + 1).join("");
    pieces.push({ text, spans, example: whole.example, cutBefore: from > 0, cutAfter: to < chars.length });
    from = to;
  }
  return pieces;
}

/** Long texts in parts, so that they can be sampled and held out like short ones. Refuses too few marked ones. */
export function toPieces(texts: readonly Piece[]): Piece[] {
  const pieces = texts.flatMap((whole) => (whole.text.length > LONG_TEXT ? cutText(whole) : whole));
  const marked = pieces.filter((piece) => piece.spans.length > 0).length;
  if (marked < FEWEST_MARKED) {
    const have = marked === 0 ? "No example has" : `Only ${marked} ${marked === 1 ? "example has" : "examples have"}`;
    throw new FragtagError(
      "invalid",
      `${have} a span to extract, and a regex needs at least ${FEWEST_MARKED}. Add different texts with the span marked (20 or more work well), and some where nothing should match.`,
    );
  }
  return pieces;
}

/** Throws what `learnRegex` would for these examples, without searching. */
export function checkRegexExamples(examples: readonly RegexExample[]): void {
  toPieces(wholeTexts(examples));
}

/** The first pieces that fit in so many characters, and no fewer than `fewest`. */
export function takeCharacters(pieces: readonly Piece[], characters: number, fewest = 1): Piece[] {
  let left = characters;
  return pieces.filter((piece, index) => {
    left -= piece.text.length + 1;
    return left >= 0 || index < fewest;
  });
}

/** All of the pieces if they fit in so many characters; else the first ones, with most room for those with spans. */
export function sample(pieces: readonly Piece[], characters: number): Piece[] {
  if (takeCharacters(pieces, characters).length === pieces.length) return [...pieces];
  const marked = pieces.filter((piece) => piece.spans.length > 0);
  const unmarked = pieces.filter((piece) => piece.spans.length === 0);
  const sizeOf = (some: Piece[]): number => some.reduce((sum, piece) => sum + piece.text.length + 1, 0);
  const taken = takeCharacters(marked, Math.max(characters * 0.6, characters - sizeOf(unmarked)), FEWEST_MARKED);
  return [...taken, ...takeCharacters(unmarked, characters - sizeOf(taken))];
}

/** Deals the pieces into folds at random, each with its share of the marked ones. */
export function dealFolds(pieces: readonly Piece[], most: number, random: Random): Piece[][] {
  const shuffled = random.shuffled(pieces);
  const count = Math.min(most, pieces.filter((piece) => piece.spans.length > 0).length);
  const folds = Array.from({ length: count }, (): Piece[] => []);
  const dealt = [0, 0];
  for (const piece of shuffled) folds[dealt[Math.sign(piece.spans.length)]++ % count].push(piece);
  return folds;
}
