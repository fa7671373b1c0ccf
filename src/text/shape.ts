import { Role, roleOf } from "./characters.ts";
import { mix } from "./hash.ts";
import { pointAt } from "./units.ts";

const CAPITAL = 1;
const SMALL = 2;
const DIGIT = 3;
const CASELESS = 4;
const KANA = [/\p{sc=Hiragana}/u, /[\p{sc=Katakana}ー]/u];

/** The shape of a word such as `elm`. */
export const LOWER_CASE = shapeOf("a", true);
/** The shape of a word such as `Elm`. */
export const TITLE_CASE = shapeOf("Aa", true);

/** A hash of a token's character classes. With `runs`, neighbours of one class count once. Signs stand for themselves. */
export function shapeOf(token: string, runs: boolean): number {
  let hash = 0;
  let last = 0;
  for (let at = 0, counted = 0, end = token.length; at < end && counted < 8; at++) {
    const kind = classOf(token, at);
    if (kind === 0 || (runs && kind === last)) continue;
    hash = mix(hash, kind);
    last = kind;
    counted++;
  }
  return hash;
}

function classOf(token: string, at: number): number {
  const code = pointAt(token, at);
  if (code >= 97 && code <= 122) return SMALL;
  if (code >= 65 && code <= 90) return CAPITAL;
  const role = roleOf(code);
  if (role === Role.digit) return DIGIT;
  if (role === Role.mark || (code >= 0xdc00 && code <= 0xdfff)) return 0;
  if (role === Role.emoji) return CASELESS + 4;
  if (role !== Role.letter && role !== Role.ideograph) return 16 + code;
  const letter = String.fromCodePoint(code);
  if (role === Role.ideograph) return CASELESS + 2 + KANA.findIndex((script) => script.test(letter));
  return letter !== letter.toLowerCase() ? CAPITAL : letter !== letter.toUpperCase() ? SMALL : CASELESS;
}
