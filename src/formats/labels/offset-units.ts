import { codePointOffsets } from "../../text/offsets.ts";
import type { SpanInput } from "../../text/record.ts";
import { invalid, isObject } from "../json.ts";

export const OFFSET_UNITS = ["code-points", "utf-16", "graphemes"] as const;
export type OffsetUnit = (typeof OFFSET_UNITS)[number];

/** A file's spans, each `{start, end, label}` or `[start, end, label]`, with their offsets in code points. */
export function toSpans(text: string, given: unknown, unit: OffsetUnit): SpanInput[] {
  if (!Array.isArray(given)) throw invalid("The spans must be a list.");
  const toCodePoints = converter(text, unit);
  return given.map((item) => {
    const span = Array.isArray(item) ? { start: item[0], end: item[1], label: item[2] } : item;
    if (!isObject(span)) throw invalid("A span must be {start, end, label} or [start, end, label].");
    if (typeof span.label === "number") {
      throw invalid(`The label ${span.label} is a number. Export the file again with the labels' names.`);
    }
    const [start, end] = [span.start ?? span.start_offset, span.end ?? span.end_offset].map((offset) =>
      Number.isInteger(offset) ? toCodePoints(offset as number) : offset,
    );
    // `toExample` checks the types.
    return { start, end, label: span.label, text: span.text } as SpanInput;
  });
}

function converter(text: string, unit: OffsetUnit): (offset: number) => number {
  if (unit === "code-points") return (offset) => offset;
  const fromUtf16 = codePointOffsets(text);
  const graphemes = unit === "graphemes" ? [...graphemeStarts(text), text.length] : undefined;
  return (offset) => {
    const at = graphemes ? (graphemes[offset] ?? -1) : offset;
    if (at >= 0 && at <= text.length && (text.codePointAt(at - 1) ?? 0) <= 0xffff) return fromUtf16(at);
    const fix = "If the file counts another unit, name it with --offsets.";
    throw invalid(`Counted in ${unit}, the offset ${offset} is outside the text or inside a character. ${fix}`);
  };
}

function* graphemeStarts(text: string): Generator<number> {
  for (const { index } of new Intl.Segmenter().segment(text)) yield index;
}

/** Whether each span that quotes its words finds them at its offsets. Tools collapse white space in the quote. */
export function quotesMatch(text: string, spans: readonly SpanInput[]): boolean {
  let characters: string[] | undefined;
  const squeeze = (words: string) => words.replace(/\s|\\n/g, "");
  return spans.every(({ start, end, text: quote }) => {
    if (typeof quote !== "string" || !Number.isInteger(start) || !Number.isInteger(end)) return true;
    characters ??= [...text];
    return squeeze(characters.slice(start, end).join("")) === squeeze(quote);
  });
}
