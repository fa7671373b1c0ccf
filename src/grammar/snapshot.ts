import { FragtagError } from "../errors.ts";
import type { Rulebook } from "./rulebook.ts";

const FORMAT = 1;

export interface GrammarSnapshot {
  format: number;
  terminals: string[];
  types: string[];
  written: string;
  /** For each sequence in turn: its type, support and length, then its elements. */
  sequences: Int32Array;
}

export function takeSnapshot(book: Rulebook): GrammarSnapshot {
  const { alphabet, types } = book.vocabulary;
  const numbers: number[] = [];
  for (const type of types.keys()) {
    for (const node of book.learned(type).shelves.nodes()) {
      const sequence = book.trie.sequenceTo(node);
      numbers.push(type, book.trie.support(node, type), sequence.length);
      for (const element of sequence) numbers.push(element);
    }
  }
  return {
    format: FORMAT,
    terminals: [...alphabet.names],
    types: [...types],
    written: book.written.source,
    sequences: Int32Array.from(numbers),
  };
}

/** Fills an empty rulebook. */
export function loadSnapshot(book: Rulebook, data: unknown): void {
  const snapshot = data as GrammarSnapshot | null;
  if (snapshot?.format !== FORMAT || snapshot.terminals.join() !== book.vocabulary.alphabet.names.join()) {
    throw new FragtagError("storage", "The saved grammars are in another format, or were made with other terminals.");
  }
  for (const name of snapshot.types) book.vocabulary.typeId(name);
  const { sequences } = snapshot;
  for (let at = 0; at < sequences.length; ) {
    const type = sequences[at++];
    const support = sequences[at++];
    const sequence: number[] = [];
    for (let left = sequences[at++]; left > 0; left--) sequence.push(sequences[at++]);
    book.count(type, sequence, support);
  }
  book.setWritten(snapshot.written, () => true);
}
