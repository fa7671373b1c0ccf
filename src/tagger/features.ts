import type { NamedFit } from "../terminals/fits.ts";
import type { Word } from "../terminals/word.ts";
import { hashText, mix } from "../text/hash.ts";
import { shapeOf } from "../text/shape.ts";
import { Gap } from "../text/tokenise.ts";

// A feature is a hash. Its two lowest bits give its reach: the slots of `layout.ts` that it has weights for.
export const Reach = { own: 0, edges: 1, wide: 2 } as const;
// The next two give its kind, which sets how fast it learns.
const WORD = 0 << 2;
const PART = 1 << 2;
const FORM = 2 << 2;
const GAP = 3 << 2;

/** By kind. Forms are many and say much the same, so each of them moves slowly. */
export const KIND_RATES = [2.3, 1, 0.5, 1.5];

export const reachOf = (feature: number) => feature & 3;
export const kindOf = (feature: number) => (feature >> 2) & 3;
/** Whether it names the very word, rather than something that other words share. */
export const namesWord = (feature: number) => (feature & 12) === WORD;

const feature = (template: number, value: number, flags: number) => (mix(mix(template, 0x51ed), value) & ~15) | flags;

const prefixFeature = (key: string, size: number) => feature(7, hashText(key, 0, size), Reach.own | PART);

const lengthOf = (word: Word) => Math.min(word.length, 10);

/** A number's first digits say how large it is, or what kind of code. The rest are chance, and would make each one new. */
const LEADING_DIGITS = 2;

const leadOf = ({ kind, length }: Word) => (kind === "digits" ? Math.min(LEADING_DIGITS, length - 1) : 0);

/** Equal for words with the same `classFeatures`. */
export const classOf = (word: Word) =>
  mix(
    mix(mix(mix(word.fit.hash, word.shape), shapeOf(word.raw, false)), lengthOf(word)),
    hashText(word.key, 0, leadOf(word)),
  );

/** What a token shares with all others of its form that fit the same terminals. */
export function classFeatures(word: Word): number[] {
  const { fit, shape } = word;
  const features = [
    feature(1, shape, Reach.edges | FORM),
    feature(2, shapeOf(word.raw, false), (word.kind === "letters" && word.length > 3 ? Reach.own : Reach.edges) | FORM),
    feature(3, mix(fit.hash, shape), Reach.own | FORM),
    feature(4, lengthOf(word), Reach.own | FORM),
  ];
  for (const trait of fit.traits) features.push(feature(5, trait, Reach.edges | PART));
  for (let size = 1; size <= leadOf(word); size++) features.push(prefixFeature(word.key, size));
  return features;
}

/** A token's own letters: all of them and, unless it is a number, its first and last few. */
export function spellingFeatures({ key, kind, hash, length }: Word): number[] {
  const features = [feature(6, hash, Reach.edges | WORD)];
  if (kind === "digits") return features;
  // A token of one letter, as in Chinese, has no parts to speak for it, so the whole speaks twice more.
  if (length === 1 && kind === "letters")
    features.push(feature(25, hash, Reach.edges | PART), feature(26, hash, Reach.own | GAP));
  for (let size = 1; size <= 4 && size < length; size++) {
    if (size > 1 || kind !== "letters") features.push(prefixFeature(key, size));
    features.push(feature(8, hashText(key, length - size, length), Reach.own | PART));
  }
  return features;
}

/** A token's gaps, its text's style and what brackets or quotes hold it, in one number. */
export const packSetting = (gapBefore: number, gapAfter: number, style: number, enclosure: number) =>
  gapBefore | (gapAfter << 3) | (style << 6) | (enclosure << 9);

const gapFeature = (before: number, hasCommas: number) => feature(10, mix(before, hasCommas), Reach.edges | GAP);

/** Those of a token that touches the one before it, as the `317` of `313-317` does. */
export const TOUCHING_FEATURES = [0, 1].map((hasCommas) => gapFeature(Gap.none, hasCommas));

/** How a token sits between its neighbours. */
export function settingFeatures(shape: number, shapeBefore: number, setting: number): number[] {
  const before = setting & 7;
  const after = (setting >> 3) & 7;
  const letterCase = (setting >> 6) & 3;
  const hasCommas = (setting >> 8) & 1;
  return [
    gapFeature(before, hasCommas),
    feature(11, mix(after, hasCommas), Reach.edges | GAP),
    feature(14, mix(mix(shape, before), after), Reach.own | GAP),
    feature(15, mix(mix(shape, letterCase), before === Gap.edge ? 1 : 0), Reach.own | FORM),
    feature(16, mix(mix(shape, shapeBefore), before), Reach.edges | FORM),
    feature(21, setting >> 9, Reach.own | GAP),
  ];
}

/** Whether a token is the first, a middle, the last or the only one of `from` to `to`. */
export function partOf(token: number, from: number, to: number): number {
  return (token === from ? 1 : 0) + (token === to - 1 ? 2 : 0);
}

export function phraseFeatures(fit: NamedFit, part: number): number[] {
  return [part, ...fit.traits].map((trait) => feature(22, mix(trait, part), Reach.own | PART));
}

/**
 * Two neighbouring tokens. Two single letters are often a word, and a sign often stands between a span and its cue, as
 * in `ref: 1234`, so those pairs reach further.
 */
export function pairFeature(before: Word, word: Word): number {
  const isWord = word.kind === "letters" && word.length + before.length === 2;
  const isWide = isWord || word.kind === "punctuation" || before.kind === "punctuation";
  return feature(23, mix(before.hash, word.hash), (isWide ? Reach.wide : Reach.edges) | WORD);
}

/** A token is part of a match of a type's written rules. */
export const matchFeature = (typeName: number, part: number) => feature(24, mix(typeName, part), Reach.wide | GAP);
