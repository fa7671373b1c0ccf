import { parentsOf } from "../../text/example.ts";
import type { Edit, Example, Explanation, TaggedRecord, TaggedSpan } from "../../text/record.ts";
import { paint, printable } from "../output.ts";
import { align, decimal, shellWord } from "./text.ts";

const HUES = ["cyan", "green", "yellow", "magenta", "blue", "red"] as const;
const COLOURS = [...HUES, ...HUES.map((hue) => `${hue}Bright` as const)];
const colours = new Map<string, (text: string) => string>();

/** Labels take colours as they first appear, so that neighbours differ. */
function colourOf(label: string): (text: string) => string {
  if (!colours.has(label)) colours.set(label, paint[COLOURS[colours.size % COLOURS.length]]);
  return colours.get(label) ?? String;
}

/** A text with each innermost span in its label's colour, and in brackets if asked: `[city: Hull]`. */
export function colouredText({ text, spans }: Example, { brackets = false } = {}): string {
  const characters = [...text];
  const parents = parentsOf(spans);
  let next = 0;
  function draw(parent: number, from: number, to: number, colour: (text: string) => string): string {
    const plain = (start: number, end: number) =>
      start < end ? colour(printable(characters.slice(start, end).join(""))) : "";
    let drawn = "";
    let at = from;
    while (next < spans.length && parents[next] === parent) {
      const { start, end, label } = spans[next];
      const inner = draw(next++, start, end, colourOf(label));
      drawn += plain(at, start) + (brackets ? paint.dim(`[${label}: `) + inner + paint.dim("]") : inner);
      at = end;
    }
    return drawn + plain(at, to);
  }
  return draw(-1, 0, characters.length, String);
}

/** A record for reading: the text, a row for each span, and any explanations. */
export function recordLines(record: TaggedRecord): string[] {
  const { spans } = record;
  const heading = `${paint.bold(colouredText(record))}  ${paint.dim("confidence")} ${confidence(record.confidence)}`;
  if (spans.length === 0) return [heading, paint.dim("  nothing found")];
  const indent = (span: TaggedSpan): string => `  ${span.parent === undefined ? "" : indent(spans[span.parent])}`;
  const rows = spans.map((span) => [
    indent(span) + colourOf(span.label)(span.label),
    printable(span.text),
    confidence(span.confidence),
    span.membership < 1 ? paint.dim(`membership ${decimal(span.membership)}`) : "",
  ]);
  const reasons = (span: TaggedSpan) =>
    (span.explain ? explanationLines(span.explain) : []).map((line) => `${indent(span)}    ${printable(line)}`);
  return [heading, ...align(rows).flatMap((line, index) => [line, ...reasons(spans[index]).map(paint.dim)])];
}

function confidence(value: number): string {
  return (value >= 0.9 ? paint.dim : value >= 0.5 ? paint.yellow : paint.red)(decimal(value));
}

function explanationLines({ terminals, rule, edits, alternatives }: Explanation): string[] {
  const grade = (membership: number) => (membership < 1 ? ` ${decimal(membership)}` : "");
  const words = terminals.map(({ text, terminal, membership }) => `${text} (${terminal}${grade(membership)})`);
  const others = alternatives.map(({ text, label, confidence }) => `"${text}" as ${label} ${decimal(confidence)}`);
  return [
    ["words", words.join(", ")],
    ["rule", rule ?? "none yet"],
    ["edits", edits.map(describeEdit).join("; ")],
    ["or", others.join("; ")],
  ].flatMap(([name, value]) => (value === "" ? [] : `${name.padEnd(6)}${value}`));
}

function describeEdit({ operation, text, expected, cost }: Edit): string {
  const price = `(costs ${decimal(cost)})`;
  if (operation === "substitute") return `"${text}" stands for ${expected} ${price}`;
  return text === undefined ? `${expected} is missing ${price}` : `"${text}" is extra ${price}`;
}

/** The command that teaches a record as it stands, for the user to edit. */
export function teachingCommand({ text, spans }: TaggedRecord, where: string[]): string {
  const start = ["fragtag", "learn", ...where, "--text", text].map(shellWord).join(" ");
  const labelled = spans.map((span) => `--span ${shellWord(span.label)}=${shellWord(span.text)}`);
  return [start, ...labelled].map((line) => `  ${printable(line)}`).join(" \\\n  ");
}
