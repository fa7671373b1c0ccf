// The ways in which typing changes a text. A filter is given each stretch between the edges of spans in turn.
import type { Random } from "../../src/text/random.ts";

type Filter = (text: string, random: Random) => string;

/** Drops, doubles, swaps or replaces a letter in one of the longer words. */
const typo: Filter = (text, random) => {
  const words = [...text.matchAll(/[a-z]{5,}/gi)];
  if (words.length === 0) return text;
  const word = words[random.below(words.length)];
  const at = word.index + 1 + random.below(word[0].length - 2);
  const [letter, next] = text.slice(at, at + 2);
  const slips = [next, letter + letter + next, next + letter, "aeiourstn"[random.below(9)] + next];
  return text.slice(0, at) + slips[random.below(slips.length)] + text.slice(at + 2);
};

export const FILTERS = new Map<string, Filter>([
  ["lower", (text) => text.toLowerCase()],
  ["upper", (text) => text.toUpperCase()],
  ["title", (text) => text.replace(/(?<![\p{L}\d'’])\p{L}/gu, (letter) => letter.toUpperCase())],
  ["capital", (text) => text.charAt(0).toUpperCase() + text.slice(1)],
  ["typo", typo],
  ["nocommas", (text) => text.replace(/ ?, ?/g, " ")],
  ["lines", (text) => text.replaceAll(", ", "\n")],
  // As text that has been through another tokeniser is.
  ["spaced", (text) => text.replace(/ ?([,.!?:;()]+)(?= |$)/g, " $1")],
]);
