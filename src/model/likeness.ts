import type { Terminals } from "../terminals/terminals.ts";
import { checkOfText, hashText } from "../text/hash.ts";
import type { TaggedRecord } from "../text/record.ts";

/**
 * Texts share a key when they were given the same labels and differ only in letter case, separators, signs, or tokens
 * with digits in them. Correcting one such text nearly always corrects the rest.
 */
export function likenessOf({ text, spans }: TaggedRecord, terminals: Terminals): string {
  const { words } = terminals.scan(text);
  const outline = words
    .filter(({ kind }) => kind !== "punctuation")
    .map(({ kind, key }) => (kind === "letters" ? key : kind));
  const key = JSON.stringify([outline, spans.map(({ label }) => label)]);
  return [hashText(key), checkOfText(key)].map((hash) => (hash >>> 0).toString(36)).join("-");
}
