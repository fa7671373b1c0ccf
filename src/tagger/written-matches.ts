import type { Grammars } from "../grammar/grammars.ts";
import type { Scan } from "../terminals/scan.ts";
import { hashText } from "../text/hash.ts";
import type { Chart } from "./chart.ts";
import type { EvidenceSink } from "./evidence.ts";
import { matchFeature, partOf } from "./features.ts";
import { END, INSIDE, START } from "./layout.ts";
import type { Parameters } from "./parameters.ts";
import { columnOf } from "./states.ts";

/** Tokens that a type's written rules match. */
export interface WrittenMatch {
  from: number;
  to: number;
  type: number;
}

const NO_MATCHES: readonly WrittenMatch[] = [];
/** What a person's rule is worth before any example has tested it, at each edge and for each token. */
const TRUST = 2;

export function findWrittenMatches(scan: Scan, grammars: Grammars): readonly WrittenMatch[] {
  if (!grammars.hasWritten) return NO_MATCHES;
  const firstTokens: number[] = [];
  const symbols = scan.collectSymbols(0, scan.words.length, [], firstTokens);
  firstTokens.push(scan.words.length);
  return grammars
    .matchWritten(symbols)
    .map(({ from, to, type }) => ({ from: firstTokens[from], to: firstTokens[to], type }));
}

/** Whether any example has shown what a match of a type's written rules is worth. */
export function areMatchesTested(name: string, { tokens }: Parameters): boolean {
  return [0, 1, 2, 3].some((part) => tokens.find(matchFeature(hashText(name), part)) !== 0);
}

/** A match favours its own type from the start, and is also evidence whose worth is learned. */
export function weighMatches(
  matches: readonly WrittenMatch[],
  grammars: Grammars,
  chart: Chart,
  sink: EvidenceSink,
): void {
  const { width } = chart.parameters;
  for (const { from, to, type } of matches) {
    const name = hashText(grammars.types[type]);
    for (let token = from; token < to; token++) sink.single(token, matchFeature(name, partOf(token, from, to)));
    const column = columnOf(type);
    if (column >= width) continue;
    chart.favour(from, START, column, TRUST);
    chart.favour(to - 1, END, column, TRUST);
    for (let token = from; token < to; token++) chart.favour(token, INSIDE, column, TRUST);
  }
}
