import { FragtagError } from "../errors.ts";
import type { Alphabet } from "../terminals/symbol.ts";
import { TEXT_LIMITS } from "../text/limits.ts";
import type { Sequence } from "./results.ts";
import type { RuleElement } from "./rule.ts";

/** The names behind a sequence's numbers, and their order. */
export class Vocabulary {
  readonly alphabet: Alphabet;
  readonly types: string[] = [];
  private readonly typeIds = new Map<string, number>();
  private readonly terminalIds: Map<string, number>;
  private readonly within: number[][] = [];

  constructor(alphabet: Alphabet) {
    this.alphabet = alphabet;
    this.terminalIds = new Map(alphabet.names.map((name, id) => [name, id]));
  }

  findTerminal(name: string): number | undefined {
    return this.terminalIds.get(name);
  }

  findType(name: string): number | undefined {
    return this.typeIds.get(name);
  }

  typeId(name: string): number {
    const known = this.typeIds.get(name);
    if (known !== undefined) return known;
    if (this.types.length >= TEXT_LIMITS.types) {
      throw new FragtagError(
        "too-large",
        `"${name}" would be one type too many: a collection holds at most ${TEXT_LIMITS.types}.`,
      );
    }
    this.typeIds.set(name, this.types.length);
    return this.types.push(name) - 1;
  }

  /** The element that `element` is directly within, or -1. Only terminals have one. */
  parent(element: number): number {
    return element < 0 ? -1 : this.alphabet.parents[element];
  }

  isWithin(element: number, general: number): boolean {
    if (element === general) return true;
    for (let at = this.parent(element); at >= 0; at = this.parent(at)) if (at === general) return true;
    return false;
  }

  /** `element` and every terminal within it. */
  allWithin(element: number): readonly number[] {
    if (element < 0) return [element];
    this.within[element] ??= [...this.terminalIds.values()].filter((terminal) => this.isWithin(terminal, element));
    return this.within[element];
  }

  describe(element: number): RuleElement & { name: string } {
    return element < 0
      ? { kind: "type", name: this.types[~element] }
      : { kind: "terminal", name: this.alphabet.names[element] };
  }

  /** Fields first, then by name: type ids follow the order of teaching, and rules must not. */
  readonly compare = (a: number, b: number): number => {
    if (a === b) return 0;
    if (a < 0 !== b < 0) return a - b;
    const { names } = this.alphabet;
    return (a < 0 ? this.types[~a] < this.types[~b] : names[a] < names[b]) ? -1 : 1;
  };

  /** Shorter first, then element by element. */
  compareSequences(a: Sequence, b: Sequence): number {
    if (a.length !== b.length) return a.length - b.length;
    for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return this.compare(a[i], b[i]);
    return 0;
  }
}
