import type { NamedFit } from "../terminals/fits.ts";
import type { Scan } from "../terminals/scan.ts";
import type { Word } from "../terminals/word.ts";
import { LOWER_CASE, TITLE_CASE } from "../text/shape.ts";
import { Gap } from "../text/tokenise.ts";
import { packSetting, pairFeature, partOf } from "./features.ts";

/** Receives a text's evidence, token by token. Tagging looks each piece up in a cache; practice lists its features. */
export interface EvidenceSink {
  word(token: number, word: Word): void;
  context(token: number, shape: number, shapeBefore: number, setting: number): void;
  phrase(token: number, fit: NamedFit, part: number): void;
  single(token: number, feature: number): void;
}

export function gatherEvidence(scan: Scan, sink: EvidenceSink): void {
  const { words, gaps, phrases } = scan;
  const style = styleOf(scan);
  let enclosure = 0;
  for (let token = 0; token < words.length; token++) {
    const word = words[token];
    sink.word(token, word);
    const setting = packSetting(gaps[token], gaps[token + 1], style, enclosure);
    sink.context(token, word.shape, token === 0 ? 0 : words[token - 1].shape, setting);
    if (token > 0) sink.single(token, pairFeature(words[token - 1], word));
    for (let phrase = phrases[token]; phrase !== undefined; phrase = phrase.shorter) {
      const { to, fit } = phrase;
      for (let inner = token; inner < to; inner++) sink.phrase(inner, fit, partOf(inner, token, to));
    }
    if (word.kind === "punctuation") enclosure = enclosureAfter(word.key, enclosure);
  }
}

/** Capitals say little in a text that has no others, and a missing comma says little in a text that has none. */
function styleOf({ words, gaps }: Scan): number {
  let style = 0;
  for (let token = 0; token < words.length; token++) {
    const { shape } = words[token];
    if (shape === LOWER_CASE) style |= 1;
    else if (shape === TITLE_CASE) style |= 2;
    if (token > 0 && gaps[token] >= Gap.comma) style |= 4;
  }
  return style;
}

const BRACKETS = 1;
const QUOTES = 2;

function enclosureAfter(sign: string, enclosure: number): number {
  if ("([{【《".includes(sign)) return enclosure | BRACKETS;
  if (")]}】》".includes(sign)) return enclosure & ~BRACKETS;
  return '"“”„«»「」`'.includes(sign) ? enclosure ^ QUOTES : enclosure;
}
