import type { Grammars } from "../grammar/grammars.ts";
import type { Terminals } from "../terminals/terminals.ts";
import { HashTable, type HashTableData } from "../text/hash-table.ts";

/** What a collection knows besides its weights. */
export interface Knowledge {
  terminals: Terminals;
  grammars: Grammars;
  counts: Counts;
}

const ORDER = -1;

/** How often each phrase was taught as each type, and how often each order of types was seen. Keys are hashes. */
export class Counts {
  // Holds one more than each count, as the table keeps no zeros.
  private readonly table: HashTable;

  constructor(data?: HashTableData) {
    this.table = new HashTable(data);
  }

  ofPhrase(phrase: number, column: number): number {
    return Math.max(0, this.table.get(phrase, column) - 1);
  }

  ofOrder(order: number): number {
    return this.ofPhrase(order, ORDER);
  }

  addPhrase(phrase: number, column: number, change: number): void {
    this.table.set(phrase, column, 1 + Math.max(0, this.ofPhrase(phrase, column) + change));
  }

  addOrder(order: number, change: number): void {
    this.addPhrase(order, ORDER, change);
  }

  snapshot(): HashTableData {
    return this.table.snapshot();
  }
}
