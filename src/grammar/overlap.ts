/** Overlap: the worst case over the source's strings of the best case over the target's, within a budget of steps. */
import { FragtagError } from "../errors.ts";
import type { TextSymbol } from "../terminals/symbol.ts";
import { GRAMMAR_LIMITS } from "./limits.ts";
import { NO_FIELDS } from "./reading.ts";
import { membershipOf, type Overlap, type SymbolEdit, sumEdits } from "./results.ts";
import { printElement } from "./rule.ts";
import type { Rulebook } from "./rulebook.ts";
import type { Scorer } from "./scorer.ts";
import { shortestWay } from "./shortest.ts";
import { type Side, Strings } from "./strings.ts";

/** The steps that listing a source's strings may take before they are sampled instead. */
const LISTING_STEPS = 200_000;
const SAMPLES = 2000;

export function overlap(book: Rulebook, scorer: Scorer, sourceText: string, targetText: string): Overlap {
  const source = sideOf(book, sourceText, "source");
  const target = sideOf(book, targetText, "target");
  if (sourceText === targetText) return result(book, [], [], 1, true);

  const { chart, flat } = scorer;
  const strings = new Strings(book);
  const lastStep = chart.steps + GRAMMAR_LIMITS.overlapSteps;
  const listed = strings.all(source.starts, LISTING_STEPS);
  const candidates = interleave(strings.flatStrings(source.type), listed ?? samples(strings, source));
  let exact = listed !== undefined;
  let worst: { cost: number; symbols: TextSymbol[]; edits: SymbolEdit[] } | undefined;

  for (const symbols of candidates) {
    const enough = worst?.cost ?? -1;
    const { length } = symbols;
    const flatCost =
      target.type === undefined ? Infinity : flat.cost(target.type, symbols, 0, length, NO_FIELDS, enough);
    const searches = flatCost > Math.max(0, enough) && target.starts.length > 0;
    const chartCost = searches
      ? chart.search(target.starts, symbols, 0, length, flatCost, lastStep - chart.steps)
      : Infinity;
    if (searches && chart.exhausted) {
      exact = false;
      break;
    }
    const cost = Math.min(flatCost, chartCost);
    if (cost > enough) {
      const { edits } =
        chartCost < flatCost ? chart.trace() : flat.nearest(target.type as number, symbols, 0, length, NO_FIELDS);
      worst = { cost, symbols, edits };
    }
    if (chart.steps > lastStep) {
      exact &&= symbols === candidates.at(-1);
      break;
    }
  }
  if (!worst && !exact) {
    throw new FragtagError("too-large", "The source's strings are too long to compare, or its rules never end.");
  }
  if (!worst) {
    throw new FragtagError(
      "invalid",
      "The source has no strings: it refers to a type with no rules, or only to itself.",
    );
  }
  const shortest =
    source.type === undefined ? shortestWay(source.starts, (type) => book.shortest(type)) : book.shortest(source.type);
  return result(book, worst.symbols, worst.edits, shortest, exact);
}

/** A type's name means the type, even if a terminal shares it; anything else is a rule. */
function sideOf(book: Rulebook, text: string, role: string): Side {
  const named = book.vocabulary.findType(text);
  if (named !== undefined && book.has(named)) return { type: named, starts: book.startsOf(named) };
  try {
    return { type: undefined, starts: [book.compile(text)] };
  } catch (error) {
    if (error instanceof FragtagError) error.message = `The ${role} is neither a type nor a rule. ${error.message}`;
    throw error;
  }
}

function samples(strings: Strings, { starts }: Side): TextSymbol[][] {
  const found: TextSymbol[][] = [];
  for (let tries = 0; tries < SAMPLES && strings.steps < LISTING_STEPS * 3; tries++) {
    const symbols = strings.sample(starts);
    if (symbols) found.push(symbols);
  }
  return found;
}

/** Both lists in turn, so that a budget that runs out has seen some of each. */
function interleave<Item>(a: readonly Item[], b: readonly Item[]): Item[] {
  const items: Item[] = [];
  for (let i = 0; i < Math.max(a.length, b.length); i++) {
    if (i < a.length) items.push(a[i]);
    if (i < b.length) items.push(b[i]);
  }
  return items;
}

function result(book: Rulebook, symbols: TextSymbol[], edits: SymbolEdit[], shortest: number, exact: boolean): Overlap {
  const cost = sumEdits(edits);
  let paired = symbols.length;
  for (const edit of edits.toReversed()) {
    if (edit.operation !== "delete" || edit.to !== paired) break;
    paired = edit.from;
  }
  const source = symbols
    .slice(paired)
    .map(({ key, fit }) => printElement(key ? { kind: "literal", text: key } : book.vocabulary.describe(fit.terminal)));
  const target = edits
    .filter((edit) => edit.operation === "insert" && edit.from === symbols.length)
    .map((edit) => edit.expected as string);
  return { overlap: membershipOf(cost.total, shortest), cost, remainder: { source, target }, exact };
}
