import { checkOfText, hashText, mix } from "../text/hash.ts";
import { HashTable, type HashTableData } from "../text/hash-table.ts";
import { fold, tokenise } from "../text/tokenise.ts";

/** Set on a phrase that a longer entry starts with. The lower bits say which lists hold it. */
export const CONTINUES = 1 << 30;

/** The built-in word lists, compiled so that loading them is one read. */
export interface Lexicons {
  names: string[];
  /** From a phrase's two hashes to its bits. */
  table: HashTableData;
  /** Each list's one-word entries, in UTF-8 and a line each. */
  spellings: Uint8Array[];
}

/** The folded tokens of a word or phrase. */
export function keysOf(phrase: string): string[] {
  return tokenise(phrase).map((token) => fold(phrase.slice(token.start, token.end)));
}

/** A list's one-word entries, folded and in the list's order. */
export function wordsOf({ names, spellings }: Lexicons, list: string): string[] {
  return new TextDecoder().decode(spellings[names.indexOf(list)]).split("\n");
}

/** Sets bits on a phrase, and `CONTINUES` on each of its beginnings. A phrase's hashes chain those of its words. */
export function markPhrase(table: HashTable, keys: readonly string[], bits: (old: number) => number): void {
  let hash = 0;
  let check = 0;
  keys.forEach((key, index) => {
    hash = mix(hash, hashText(key));
    check = mix(check, checkOfText(key));
    const old = table.get(hash, check);
    table.set(hash, check, index < keys.length - 1 ? old | CONTINUES : (old & CONTINUES) | bits(old & ~CONTINUES));
  });
}

export function compileLexicons(lists: ReadonlyMap<string, readonly string[]>): Lexicons {
  if (lists.size > 30) throw new Error("At most 30 word lists fit in an entry's bits.");
  const table = new HashTable();
  const spellings = [...lists.values()].map((entries, list) => {
    const phrases = entries.map(keysOf);
    for (const keys of phrases) markPhrase(table, keys, (old) => old | (1 << list));
    return new TextEncoder().encode([...new Set(phrases.filter((keys) => keys.length === 1).flat())].join("\n"));
  });
  return { names: [...lists.keys()], table: table.snapshot(), spellings };
}
