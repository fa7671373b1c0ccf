import type { PrintedRegex, RegexMiss, RegexResult, RegexSpan } from "../../regex/result.ts";
import { paint, printable } from "../output.ts";
import { count, percent, table } from "./text.ts";

const MISSES_SHOWN = 5;
const TEXT_SHOWN = 160;
const VERDICT_COLOURS = { good: paint.green, fair: paint.yellow, poor: paint.red };

export function regexLines(result: RegexResult): string[] {
  const { precision, recall, f1, alternatives, misses } = result;
  const lines = [
    paint.bold(printable(result.pattern)),
    paint.dim([result.flavor, ...usage(result)].join(", ")),
    "",
    `Precision ${percent(precision)}, recall ${percent(recall)}, F1 ${percent(f1)} on examples held out from the search.`,
    VERDICT_COLOURS[result.quality](result.verdict),
  ];
  if (misses.length > 0) {
    lines.push("", `It is wrong on ${result.wrong} of ${count(result.examples, "example")}:`);
    lines.push(...misses.slice(0, MISSES_SHOWN).flatMap(missLines));
  }
  if (alternatives.length > 0) {
    const rows = alternatives.map((other) => [percent(other.f1), printable(other.pattern), usage(other).join(", ")]);
    lines.push(
      "",
      `Alternatives, scored on all the examples, where the pattern above has F1 ${percent(result.training.f1)}:`,
    );
    lines.push(...table([["F1", "pattern", ""], ...rows]).map((line) => `  ${line}`));
  }
  return lines;
}

function usage({ flags, group }: PrintedRegex): string[] {
  return [...(flags ? [`flags ${flags}`] : []), group === 0 ? "take the whole match" : `take group ${group}`];
}

function missLines({ text, missed, unwanted }: RegexMiss): string[] {
  const list = (name: string, spans: RegexSpan[]) => spans.map((span) => `    ${name} ${printable(span.text)}`);
  return [
    `  ${printable(text.length > TEXT_SHOWN ? `${text.slice(0, TEXT_SHOWN)}…` : text)}`,
    ...list(paint.red("missed  "), missed),
    ...list(paint.yellow("unwanted"), unwanted),
  ];
}
