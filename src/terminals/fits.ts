import { hashText, mix } from "../text/hash.ts";
import { HashTable } from "../text/hash-table.ts";
import type { TerminalDefinition } from "./definition.ts";
import type { Fit } from "./symbol.ts";

/** Memberships as a flat list: terminal, grade, terminal, grade. */
export type Grades = number[];

export interface NamedFit extends Fit {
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
  private readonly byGrades = new Map<string, NamedFit>();
  /** From the ids of two fits, to one more than the id of their union. */
  private readonly unions = new HashTable();

  constructor(definitions: readonly TerminalDefinition[], parents: readonly number[]) {
    this.definitions = definitions;
    this.parents = parents;
    this.nameHashes = definitions.map(({ name }) => hashText(name));
  }

  /** Each membership is also passed up to the more general terminals. This is slow, so callers keep the result. */
  of(direct: Grades): NamedFit {
    const grades = new Float64Array(this.parents.length);
    for (let at = 0; at < direct.length; at += 2) {
      for (let terminal = direct[at]; terminal >= 0; terminal = this.parents[terminal]) {
        grades[terminal] = Math.max(grades[terminal], direct[at + 1]);
      }
    }
    return this.intern(grades);
  }

  withId(id: number): NamedFit {
    return this.made[id];
  }

  /** The higher of two fits' grades in each terminal. */
  union(a: NamedFit, b: NamedFit): NamedFit {
    const id = this.unions.get(a.id, b.id) - 1;
    if (id >= 0) return this.made[id];
    const fit = this.intern(a.grades.map((grade, terminal) => Math.max(grade, b.grades[terminal])));
    this.unions.set(a.id, b.id, fit.id + 1);
    return fit;
  }

  private intern(grades: Float64Array): NamedFit {
    let key = "";
    for (let terminal = 0; terminal < grades.length; terminal++)
      if (grades[terminal] > 0) key += `${terminal} ${grades[terminal]} `;
    let fit = this.byGrades.get(key);
    if (fit === undefined) {
      fit = this.make(grades);
      this.made.push(fit);
      this.byGrades.set(key, fit);
    }
    return fit;
  }

  private make(grades: Float64Array): NamedFit {
    const traits: number[] = [];
    grades.forEach((grade, terminal) => {
      if (grade > 0) traits.push(this.nameHashes[terminal]);
      if (grade > 0 && grade < 1) traits.push(mix(this.nameHashes[terminal], 1));
    });
    const hash = traits.reduce((sum, trait) => (sum + mix(trait, 7)) | 0, 0);
    const terminal = this.derivedTerminal(grades);
    const terminalHash = this.nameHashes[terminal] ?? 0;
    return { id: this.made.length, terminal, terminalHash, grades, traits, hash };
  }

  /** The terminal with the highest grade: the most specific on a tie, then the first defined. -1 if only hints fit. */
  private derivedTerminal(grades: Float64Array): number {
    let highest = 0;
    let tied: number[] = [];
    grades.forEach((grade, terminal) => {
      if (grade === 0 || grade < highest || this.definitions[terminal].hint) return;
      if (grade > highest) tied = [];
      highest = grade;
      tied.push(terminal);
    });
    return tied.find((terminal) => !tied.some((other) => this.isWithin(other, terminal))) ?? -1;
  }

  private isWithin(terminal: number, general: number): boolean {
    const parent = this.parents[terminal];
    return parent >= 0 && (parent === general || this.isWithin(parent, general));
  }
}
