import { FragtagError } from "../errors.ts";
import { TEXT_LIMITS } from "./limits.ts";
import { locateSpans } from "./locate.ts";
import { codePointOffsets } from "./offsets.ts";
import type { Example, ExampleInput, Span, SpanInput } from "./record.ts";

const invalid = (message: string) => new FragtagError("invalid", message);
const describe = (span: Span) => `${JSON.stringify(span.label)} (${span.start} to ${span.end})`;

export function checkText(text: string): void {
  if (typeof text !== "string") throw invalid('"text" must be a string.');
  if (text.length > TEXT_LIMITS.textLength) {
    throw new FragtagError(
      "too-large",
      `The text has ${text.length} characters, and the limit is ${TEXT_LIMITS.textLength}. Split it into shorter texts.`,
    );
  }
}

/** Checks what a person sent, and puts it in the one form that is stored and learned. */
export function toExample(input: ExampleInput): Example {
  const { text, type } = input;
  checkText(text);
  if (text.trim() === "") throw invalid("The text is empty, so there is nothing to learn from it.");
  const given = input.spans ?? [];
  if (!Array.isArray(given)) throw invalid('"spans" must be a list.');
  if (given.length > TEXT_LIMITS.spans) {
    throw new FragtagError("too-large", `The example has ${given.length} spans; the limit is ${TEXT_LIMITS.spans}.`);
  }
  const toCodePoints = codePointOffsets(text);
  for (const span of given) checkSpan(span, toCodePoints(text.length));
  const spans = locateSpans(text, given);
  if (type !== undefined && type !== null) {
    checkLabel(type);
    const start = toCodePoints(text.length - text.trimStart().length);
    const end = toCodePoints(text.trimEnd().length);
    spans.unshift({
      start: spans.reduce((least, span) => Math.min(least, span.start), start),
      end: spans.reduce((most, span) => Math.max(most, span.end), end),
      label: type,
    });
  }
  // The sort is stable, so of two spans with the same edges the earlier is the outer.
  const sorted = withoutRepeats(spans).sort((a, b) => a.start - b.start || b.end - a.end);
  parentsOf(sorted);
  return { text, spans: sorted };
}

/** For each span of an example, the index of the span that it is directly inside, or -1. */
export function parentsOf(spans: readonly Span[]): number[] {
  const open: number[] = [];
  return spans.map((span, index) => {
    while (open.length > 0 && spans[open[open.length - 1]].end <= span.start) open.pop();
    const parent = open.at(-1) ?? -1;
    if (parent >= 0 && spans[parent].end < span.end) {
      throw invalid(
        `The spans ${describe(spans[parent])} and ${describe(span)} cross. Spans may nest, but not partly overlap.`,
      );
    }
    if (open.push(index) > TEXT_LIMITS.nesting) {
      throw new FragtagError(
        "too-large",
        `Spans are nested more than ${TEXT_LIMITS.nesting} deep, which is the limit.`,
      );
    }
    return parent;
  });
}

export function sameSpans(a: readonly Span[], b: readonly Span[]): boolean {
  return (
    a.length === b.length &&
    a.every((span, at) => span.start === b[at].start && span.end === b[at].end && span.label === b[at].label)
  );
}

function checkLabel(label: unknown): void {
  if (typeof label !== "string" || label.trim() === "") throw invalid("A label must be a string that is not empty.");
  if (label.length > TEXT_LIMITS.labelLength) {
    throw invalid(`A label has ${label.length} characters; the limit is ${TEXT_LIMITS.labelLength}.`);
  }
  if (/[\p{Cc}\p{Cs}]/u.test(label)) throw invalid(`The label ${JSON.stringify(label)} holds a control character.`);
}

function checkSpan(span: SpanInput, length: number): void {
  if (typeof span !== "object" || span === null) throw invalid("A span must be an object with start, end and label.");
  checkLabel(span.label);
  const { start, end } = span;
  const name = `The span ${JSON.stringify(span.label)}`;
  if (start === undefined && end === undefined) {
    if (typeof span.text !== "string" || span.text === "") throw invalid(`${name} needs start and end, or its text.`);
  } else if (start === undefined || end === undefined || !Number.isInteger(start) || !Number.isInteger(end)) {
    throw invalid(`${name} needs whole numbers for both start and end.`);
  } else if (start >= end) {
    throw invalid(`${name} starts at ${start} and ends at ${end}; its end must be after its start.`);
  } else if (start < 0 || end > length) {
    throw invalid(`${name} (${start} to ${end}) is outside the text, which has ${length} code points.`);
  }
}

/** Two spans with the same edges and label are one. */
export function withoutRepeats<T extends Span>(spans: T[]): T[] {
  return [...new Map(spans.map((span) => [`${span.start} ${span.end} ${span.label}`, span])).values()];
}
