import { unitAt } from "./units.ts";

// Words, phrases and features are known by a pair of independent 32-bit hashes, so hot loops need no strings.

/** Folds one more number into a hash. */
export function mix(hash: number, value: number): number {
  const mixed = Math.imul(hash ^ value, 0x9e3779b1) + (hash << 7);
  return Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) ^ (mixed >>> 13);
}

/** One character's step of each of the two hashes of a text. */
export const foldHash = (hash: number, code: number) => Math.imul(hash ^ code, 0x01000193);
export const foldCheck = (hash: number, code: number) => Math.imul(hash + code, 0x5bd1e995) ^ (hash >>> 16);

export function hashText(text: string, start = 0, end = text.length): number {
  let hash = 0x811c9dc5 | 0;
  for (let at = start; at < end; at++) hash = foldHash(hash, unitAt(text, at));
  return hash ^ (hash >>> 15);
}

/** A second hash, to tell apart the texts that share a `hashText`. */
export function checkOfText(text: string, start = 0, end = text.length): number {
  let hash = end - start;
  for (let at = start; at < end; at++) hash = foldCheck(hash, unitAt(text, at));
  return hash;
}
