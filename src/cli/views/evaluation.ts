import type { Evaluation, Miss, Scores } from "../../model/evaluate.ts";
import { paint, printable } from "../output.ts";
import { align, count, decimal, percent, table } from "./text.ts";

export function evaluationLines(result: Evaluation, missesShown: number): string[] {
  const row = (name: string, { precision, recall, f1, support }: Scores) => [
    name,
    ...[precision, recall, f1].map(percent),
    String(support),
  ];
  const right = Math.round(result.exact * result.records);
  const misses = result.misses.slice(0, missesShown);
  const hidden = result.records - right - misses.length;
  return [
    ...misses.flatMap(missLines),
    ...(hidden > 0 ? [paint.dim(`Not shown: ${count(hidden, "more wrong record")}. See --misses.`), ""] : []),
    ...table([
      ["type", "precision", "recall", "F1", "spans"],
      ...result.types.map((scores) => row(scores.type, scores)),
      row("all", result).map(paint.bold),
    ]),
    "",
    `Exact records: ${paint.bold(percent(result.exact))} (${right} of ${result.records})`,
  ];
}

function missLines({ text, confidence, missing, extra }: Miss): string[] {
  const rows = (name: string, spans: Miss["missing"]) =>
    spans.map((span) => [`  ${name}`, span.label, printable(span.text)]);
  return [
    `${printable(text)}  ${paint.dim(`confidence ${decimal(confidence)}`)}`,
    ...align([...rows(paint.green("wanted"), missing), ...rows(paint.red("found"), extra)]),
    "",
  ];
}
