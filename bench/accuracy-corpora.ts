import { readdirSync } from "node:fs";
import { toExample } from "../src/text/example.ts";
import type { Example, ExampleInput } from "../src/text/record.ts";
import { readRows } from "./address-sets.ts";

export interface Corpus {
  name: string;
  train: Example[];
  dev: Example[];
}

/** Prose with a few spans in it. The other corpora are records, in which nearly every word is in a field. */
export const CASUAL = ["stackoverflow", "wnut17"];

export function corpusNames(data: string): string[] {
  const entries = readdirSync(`${data}/tagging`, { withFileTypes: true });
  return entries.flatMap((entry) => (entry.isDirectory() ? [entry.name] : [])).sort();
}

export function readCorpus(data: string, name: string): Corpus {
  const read = (split: string) => readRows<ExampleInput>(`${data}/tagging/${name}/${split}.jsonl`).map(toExample);
  return { name, train: read("train"), dev: read("dev") };
}

export const mean = (numbers: number[]) => numbers.reduce((sum, number) => sum + number, 0) / numbers.length;
export const percent = (share: number) => `${(100 * share).toFixed(1)}%`;

/** As "12.3% (45/366)". */
export function shareOf(outcomes: boolean[]): string {
  const count = outcomes.filter(Boolean).length;
  return outcomes.length === 0 ? "none" : `${percent(count / outcomes.length)} (${count}/${outcomes.length})`;
}

export function printRow(...cells: (string | number)[]): void {
  console.log(`| ${cells.join(" | ")} |`);
}

export function printHeader(...titles: string[]): void {
  console.log();
  printRow(...titles);
  printRow(...titles.map(() => "---"));
}
