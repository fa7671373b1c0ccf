import type { RuleElement } from "./rule.ts";

/** What a fragment derives to. An element is a terminal's id, or `~type` for a field of that type. */
export type Sequence = readonly number[];

/** What one example did to one type's rules. */
export interface Change {
  type: string;
  operation: "insert" | "merge" | "create" | "add" | "none" | "remove";
  before: string | null;
  after: string | null;
}

export interface Cost {
  insertions: number;
  deletions: number;
  substitutions: number;
  total: number;
}

export interface Score {
  type: string;
  membership: number;
  /** The closest rule, or null while the type has none. */
  rule: string | null;
  cost: Cost;
}

export interface Overlap {
  overlap: number;
  cost: Cost;
  /** What is left of either side after the last pair of elements. `cost` counts it as deletions or insertions. */
  remainder: { source: string[]; target: string[] };
  /** False if the source has too many strings to try them all. The true overlap may then be lower. */
  exact: boolean;
}

/** A match over `symbols[from..to)`. */
export interface Match {
  type: number;
  from: number;
  to: number;
}

/** A field that is already found, with its own edit cost. */
export interface Field extends Match {
  cost: number;
}

/** One step from `symbols[from..to)` towards a rule. */
export interface SymbolEdit {
  operation: "insert" | "delete" | "substitute";
  from: number;
  to: number;
  expected?: string;
  cost: number;
}

/** The closest rule to a string, and the edits that lead there. */
export interface Alignment {
  rule: string | null;
  edits: SymbolEdit[];
}

export interface ListedRule {
  rule: string;
  /** How many kept fragments the rule stands for; 0 for a written rule. */
  support: number;
  written: boolean;
  elements: RuleElement[];
}

export interface ListedGrammar {
  type: string;
  rules: ListedRule[];
}

/** Drops floating-point noise, so that equal costs stay equal in whatever order they were summed. */
export function roundCost(cost: number): number {
  return Math.round(cost * 1e9) / 1e9;
}

export function sumEdits(edits: readonly SymbolEdit[]): Cost {
  const sums = { insert: 0, delete: 0, substitute: 0 };
  for (const edit of edits) sums[edit.operation] += edit.cost;
  return {
    insertions: roundCost(sums.insert),
    deletions: roundCost(sums.delete),
    substitutions: roundCost(sums.substitute),
    total: roundCost(sums.insert + sums.delete + sums.substitute),
  };
}

/** 1 - min(1, cost / length). An empty string either fits or does not. */
export function membershipOf(cost: number, length: number): number {
  return cost === 0 ? 1 : roundCost(1 - Math.min(1, cost / length));
}
