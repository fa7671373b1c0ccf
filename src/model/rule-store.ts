import { FragtagError } from "../errors.ts";
import { type Change, Grammars, type Score } from "../grammar/grammars.ts";
import type { Terminals } from "../terminals/terminals.ts";
import { TEXT_LIMITS } from "../text/limits.ts";
import type { Example } from "../text/record.ts";
import { type Derived, deriveSpans, SplitFragments } from "./derivation.ts";

export interface RuleStoreData {
  grammars: unknown;
  splits: Map<string, string[][]>;
  supports: number[];
}

/** The grammars that a set of examples derives to under one set of terminals. */
export class RuleStore {
  readonly terminals: Terminals;
  readonly grammars: Grammars;
  /** How many taught spans each type has. */
  readonly supports: number[];
  private readonly splits: SplitFragments;

  constructor(terminals: Terminals, data?: RuleStoreData) {
    this.terminals = terminals;
    this.grammars = data ? Grammars.restore(terminals, data.grammars) : new Grammars(terminals);
    this.splits = new SplitFragments(data?.splits);
    this.supports = data?.supports ?? [];
  }

  /** Refuses an example that would pass the limit on types, before anything has changed. */
  checkRoomFor({ spans }: Example): void {
    const { grammars } = this;
    const unknown = new Set(spans.map(({ label }) => label).filter((label) => grammars.findType(label) === undefined));
    if (grammars.types.length + unknown.size > TEXT_LIMITS.types) {
      throw new FragtagError("too-large", `A collection holds at most ${TEXT_LIMITS.types} types.`);
    }
  }

  add(example: Example): Change[] {
    return this.count(example, 1).map(({ type, sequence }) => this.grammars.add(type, sequence));
  }

  /** `add`, without the work of describing what changed. */
  addQuietly(example: Example): void {
    for (const { type, sequence } of this.count(example, 1)) this.grammars.addQuietly(type, sequence);
  }

  remove(example: Example): Change[] {
    return this.count(example, -1).map(({ type, sequence }) => this.grammars.remove(type, sequence));
  }

  score(text: string, type?: number): Score[] {
    const scores = this.splits.readings(text, this.terminals).flatMap((symbols) => this.grammars.score(symbols, type));
    const seen = new Set<string>();
    return scores
      .sort((a, b) => b.membership - a.membership)
      .filter((score) => !seen.has(score.type) && seen.add(score.type));
  }

  /** The id of a type that has rules. */
  typeNamed(name: string): number {
    const { grammars } = this;
    const type = grammars.findType(name);
    if (type !== undefined && grammars.has(type)) return type;
    const known = grammars.types.filter((_, id) => grammars.has(id));
    const hint = known.length > 0 ? `Its types are ${known.slice(0, 40).join(", ")}.` : "Teach it an example first.";
    throw new FragtagError("not-found", `The collection has no type ${JSON.stringify(name)}. ${hint}`);
  }

  snapshot(): RuleStoreData {
    return { grammars: this.grammars.snapshot(), splits: this.splits.splits, supports: this.supports };
  }

  private count(example: Example, change: 1 | -1): Derived[] {
    const derived = deriveSpans(example, this.terminals, this.grammars);
    for (const { type, pieces } of derived) {
      this.supports[type] = (this.supports[type] ?? 0) + change;
      if (change > 0) this.splits.add(pieces, this.terminals);
      else this.splits.remove(pieces);
    }
    return derived;
  }
}
