import type { NamedFit } from "../terminals/fits.ts";
import type { Word } from "../terminals/vocabulary.ts";
import { hashText, mix } from "../text/hash.ts";
import { shapeOf } from "../text/shape.ts";
import { T } from "./tuning.ts";

// A feature is a hash whose two lowest bits give its reach: the tokens whose scores it has weights for.
export const Reach = { own: 0, neighbours: 1, wide: 2 } as const;
// The next bit marks a feature that names the very word, which practice hides more often than the others.
const NAMES_WORD = 4;

export const reachOf = (feature: number) => feature & 3;
export const namesWord = (feature: number) => (feature & NAMES_WORD) !== 0;

const feature = (template: number, value: number, flags: number) => (mix(mix(template, 0x51ed), value) & ~7) | flags;

/** What a token says of itself, wherever it stands. */
export function wordFeatures(word: Word): number[] {
  const { key, raw, fit, shape } = word;
  const { length } = key;
  const features = [
    feature(1, word.hash, Reach.wide | NAMES_WORD),
    feature(2, shape, Reach.wide),
    feature(3, shapeOf(raw, false), word.kind === "letters" && length > 3 ? Reach.own : Reach.neighbours),
    feature(4, mix(fit.hash, shape), Reach.own),
    feature(5, Math.min(length, 10), Reach.own),
  ];
  for (const trait of fit.traits) features.push(feature(6, trait, T.traitReach ?? Reach.neighbours));
  for (let size = 1; size <= 4 && size < length; size++) {
    const flags = size > 2 ? NAMES_WORD : 0;
    if (size > 1 || word.kind !== "letters") features.push(feature(7, hashText(key, 0, size), Reach.own | flags));
    features.push(feature(8, hashText(key, length - size), Reach.own | flags));
  }
  if (T.tri && word.kind === "letters")
    for (let at = 1; at + 3 < length; at++) features.push(feature(30, hashText(key, at, at + 3), NAMES_WORD));
  if (T.vow && word.kind === "letters" && !/[aeiouy]/.test(key))
    features.push(feature(31, length > 1 ? 1 : 0, Reach.own));
  return features;
}

/** A token's place in its text, packed into one number by `packPlace`. */
export function placeFeatures(shape: number, shapeBefore: number, place: number): number[] {
  const before = place & 7;
  const after = (place >> 3) & 7;
  const style = (place >> 6) & 7;
  const fromStart = (place >> 9) & 7;
  const fromEnd = (place >> 12) & 7;
  const enclosure = place >> 15;
  return [
    feature(10, 0, Reach.own),
    feature(11, mix(before, style & 4), Reach.neighbours),
    feature(12, mix(after, style & 4), Reach.neighbours),
    feature(13, mix(shape, before), Reach.own),
    feature(14, mix(shape, after), Reach.own),
    feature(15, mix(mix(shape, style & 3), fromStart === 0 ? 1 : 0), Reach.own),
    feature(16, mix(mix(shape, shapeBefore), before), Reach.neighbours),
    feature(17, fromStart, Reach.own),
    feature(18, fromEnd, Reach.own),
    feature(19, mix(mix(shape, before), after), Reach.own),
    feature(20, enclosure, Reach.own),
    feature(21, mix(Math.min(fromStart, 3), Math.min(fromEnd, 3)), Reach.own),
  ];
}

const DISTANCES = [0, 1, 2, 3, 4, 4, 5, 5, 5, 5, 6, 6, 6, 6, 6, 6];
const distance = (tokens: number) => (tokens < DISTANCES.length ? DISTANCES[tokens] : 7);

export function packPlace(
  gapBefore: number,
  gapAfter: number,
  style: number,
  tokensBefore: number,
  tokensAfter: number,
  enclosure: number,
): number {
  const position = distance(tokensBefore) | (distance(tokensAfter) << 3);
  return gapBefore | (gapAfter << 3) | (style << 6) | (position << 9) | (enclosure << 15);
}

/** The first, a middle or the last token of something longer. */
export const Part = { first: 0, middle: 1, last: 2, only: 3 } as const;

export function partOf(token: number, from: number, to: number): number {
  if (token === from) return to === from + 1 ? Part.only : Part.first;
  return token === to - 1 ? Part.last : Part.middle;
}

export function phraseFeatures(fit: NamedFit, part: number): number[] {
  return [part, ...fit.traits].map((trait) => feature(22, mix(trait, part), Reach.own));
}

export const pairFeature = (before: Word, word: Word) =>
  feature(23, mix(before.hash, word.hash), Reach.neighbours | NAMES_WORD);

/** A token is part of a match of a type's written rules. */
export const matchFeature = (typeName: number, part: number) => feature(24, mix(typeName, part), Reach.own);
