import { hashText, mix } from "../text/hash.ts";
import { HashTable } from "../text/hash-table.ts";
import type { TerminalDefinition } from "./definition.ts";
import type { Fit } from "./symbol.ts";

/** Memberships as a flat list: terminal, grade, terminal, grade. */
export type Grades = number[];

export interface NamedFit extends Fit {
  /** The memberships that it was made from, before they were passed up to more general terminals. */
  readonly direct: Grades;
  /** A hash of each terminal that holds the words, by name, so that it outlives a change of terminal ids. */
  readonly traits: readonly number[];
  /** A hash of the name of the terminal that the words derive to. */
  readonly terminalHash: number;
  /** A hash of all the traits. */
  readonly hash: number;
}

/** Makes the one `Fit` for each distinct set of memberships. */
export class Fits {
  private readonly nameHashes: readonly number[];
  private readonly definitions: readonly TerminalDefinition[];
  private readonly parents: readonly number[];
  private readonly made: NamedFit[] = [];
  /** From two hashes of a list of memberships, to one more than the id of its fit. */
  private readonly ids = new HashTable();

  constructor(definitions: readonly TerminalDefinition[], parents: readonly number[]) {
    this.definitions = definitions;
    this.parents = parents;
    this.nameHashes = definitions.map(({ name }) => hashText(name));
  }

  of(direct: Grades): NamedFit {
    let hash = 0;
    let check = 0;
    for (const value of direct) {
      hash = mix(hash, value * 2 ** 20);
      check = (Math.imul(check, 0x01000193) + ((value * 1_000_003) | 0)) | 0;
    }
    const id = this.ids.get(hash, check) - 1;
    if (id >= 0) return this.made[id];
    const fit = this.make(direct);
    this.ids.set(hash, check, this.made.push(fit));
    return fit;
  }

  private make(direct: Grades): NamedFit {
    const grades = new Float64Array(this.parents.length);
    for (let at = 0; at < direct.length; at += 2) {
      for (let terminal = direct[at]; terminal >= 0; terminal = this.parents[terminal]) {
        grades[terminal] = Math.max(grades[terminal], direct[at + 1]);
      }
    }
    const traits: number[] = [];
    grades.forEach((grade, terminal) => {
      if (grade > 0) traits.push(this.nameHashes[terminal]);
      if (grade > 0 && grade < 1) traits.push(mix(this.nameHashes[terminal], 1));
    });
    const hash = traits.reduce((sum, trait) => (sum + mix(trait, 7)) | 0, 0);
    const terminal = this.derivedTerminal(grades);
    const terminalHash = this.nameHashes[terminal] ?? 0;
    return { id: this.made.length, terminal, terminalHash, grades, direct, traits, hash };
  }

  /** The terminal with the highest grade: the most specific on a tie, then the first defined. -1 if only hints fit. */
  private derivedTerminal(grades: Float64Array): number {
    const candidates = [...grades.keys()].filter((terminal) => !this.definitions[terminal].hint);
    const highest = Math.max(...candidates.map((terminal) => grades[terminal]));
    if (highest === 0) return -1;
    const tied = candidates.filter((terminal) => grades[terminal] === highest);
    return tied.find((terminal) => !tied.some((other) => this.isWithin(other, terminal))) as number;
  }

  private isWithin(terminal: number, general: number): boolean {
    const parent = this.parents[terminal];
    return parent >= 0 && (parent === general || this.isWithin(parent, general));
  }
}
