import { checkText, toExample } from "../../text/example.ts";
import type { Example, Span } from "../../text/record.ts";
import { invalid, isObject, toBadRow } from "../json.ts";
import { type BadRow, type ExampleRow, isBadRow } from "../rows.ts";
import { exampleRow, type LabelOptions } from "./example-row.ts";
import { toSpans } from "./offset-units.ts";

/** The examples of a RegexGenerator dataset. Its matches have no label, so `type` names them. */
export function regexGeneratorExamples(items: unknown[], line: number, options: LabelOptions): (ExampleRow | BadRow)[] {
  const { type } = options;
  if (type === undefined) throw invalid("A RegexGenerator dataset does not name its matches. Name them with --type.");

  function rowsOf(item: unknown): (ExampleRow | BadRow)[] {
    try {
      const parts = annotatedParts(item, type as string, options);
      if (parts.length === 0) return [{ line, error: "None of it is annotated.", skipped: true }];
      return parts.map((part) => exampleRow(line, () => part, {}));
    } catch (error) {
      return [toBadRow(error, line)];
    }
  }
  return items.flatMap((item, index) =>
    rowsOf(item).map((row) => (isBadRow(row) ? { ...row, error: `Example ${index + 1}: ${row.error}` } : row)),
  );
}

/** Text under neither `match` nor `unmatch` is unknown, so each annotated stretch becomes an example of its own. */
function annotatedParts(item: unknown, type: string, options: LabelOptions): Example[] {
  if (!isObject(item) || typeof item.string !== "string") throw invalid('Expected an object with a "string".');
  const text = item.string;
  checkText(text);
  const read = (ranges: unknown): Span[] => {
    const given = toSpans(text, ranges ?? [], options.offsets ?? "utf-16").filter(({ start, end }) => start !== end);
    return toExample({ text, spans: given.map((span) => ({ ...span, label: type })) }).spans;
  };
  const matches = read(item.match);
  if (item.unmatch === undefined) return [{ text, spans: matches }];

  const characters = [...text];
  const isBlank = (start: number, end: number) => characters.slice(start, end).join("").trim() === "";
  const stretches: { start: number; end: number }[] = [];
  for (const { start, end } of [...matches, ...read(item.unmatch)].sort((a, b) => a.start - b.start)) {
    const last = stretches.at(-1);
    if (last && isBlank(last.end, start)) last.end = Math.max(last.end, end);
    else stretches.push({ start, end });
  }
  return stretches
    .filter(({ start, end }) => !isBlank(start, end))
    .map(({ start, end }) => ({
      text: characters.slice(start, end).join(""),
      spans: matches
        .filter((match) => match.start >= start && match.end <= end)
        .map((match) => ({ ...match, start: match.start - start, end: match.end - start })),
    }));
}
