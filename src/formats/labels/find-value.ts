import { fold } from "../../text/tokenise.ts";

/** Where a value occurs, in UTF-16 units. */
export interface Place {
  start: number;
  end: number;
  /** The text has the value letter for letter. */
  exact: boolean;
  /** An edge parts letters from digits, as in `Apt5`. */
  insideToken?: boolean;
}

/** A text's letters and digits, folded, with where each came from. */
export interface Searchable {
  text: string;
  letters: string;
  starts: number[];
  ends: number[];
}

const LETTER = /[\p{L}\p{N}]\p{M}*/gu;
/** Scripts without spaces have no word edges to respect. */
const UNSPACED =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;

export function toSearchable(text: string): Searchable {
  const searchable: Searchable = { text, letters: "", starts: [], ends: [] };
  for (const { 0: letter, index } of text.matchAll(LETTER)) {
    const folded = letter.length === 1 && letter < "\x80" ? letter.toLowerCase() : fold(letter);
    searchable.letters += folded;
    for (let unit = 0; unit < folded.length; unit++) {
      searchable.starts.push(index);
      searchable.ends.push(index + letter.length);
    }
  }
  return searchable;
}

/**
 * Every place where a cleaned value occurs, whatever its case, accents, spacing and punctuation: `IP1 3BX` is in
 * `ip13bx`. A place never cuts a word or a number.
 */
export function findValue(within: Searchable, given: string): Place[] {
  const { text, letters, starts, ends } = within;
  const value = given.trim();
  const numbers = sameNumbers(text, value);
  if (numbers.length > 0) return numbers;
  const wanted = toSearchable(value);
  if (wanted.letters === "") {
    return occurrences(text, value).map((start) => ({ start, end: start + value.length, exact: true }));
  }
  const before = value.slice(0, wanted.starts[0]);
  const after = value.slice(wanted.ends.at(-1));

  /** What the edge ahead of a letter cuts: 0 nothing, 1 letters from digits, 2 a word or a number. */
  function cutAt(index: number): number {
    if (index === 0 || index === letters.length || ends[index - 1] < starts[index]) return 0;
    const [left, right] = [index - 1, index].map((at) => text.slice(starts[at], ends[at]));
    if (UNSPACED.test(left + right)) return 0;
    return /\p{N}/u.test(left) === /\p{N}/u.test(right) ? 2 : 1;
  }

  const places: Place[] = [];
  for (const first of occurrences(letters, wanted.letters)) {
    const next = first + wanted.letters.length;
    const cut = Math.max(cutAt(first), cutAt(next));
    if (cut === 2) continue;
    const start = starts[first] - (text.endsWith(before, starts[first]) ? before.length : 0);
    const end = ends[next - 1] + (text.startsWith(after, ends[next - 1]) ? after.length : 0);
    places.push({ start, end, exact: text.slice(start, end) === value, insideToken: cut === 1 });
  }
  return places;
}

/** Spreadsheets and data frames respell whole numbers: `02134` becomes `2134`, and `12` becomes `12.0`. */
function sameNumbers(text: string, value: string): Place[] {
  if (!/^\d{1,15}(?:[.,]0+|\.\d+e\+?\d+|e\+\d+)?$/i.test(value)) return [];
  const number = Number(value.replace(",", "."));
  if (!Number.isSafeInteger(number)) return [];
  const runs = [...text.matchAll(new RegExp(`(?<!\\d)0*${number}(?!\\d)`, "g"))];
  if (/\D/.test(value) ? text.includes(value) : runs.some(([digits]) => digits === value)) return [];
  return runs.map(({ 0: digits, index }) => ({ start: index, end: index + digits.length, exact: false }));
}

/** Short parts may overlap, as `22` does in `Flat 2, 22`; allowing that for long ones would take quadratic time. */
function occurrences(text: string, part: string): number[] {
  const found: number[] = [];
  for (let at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + (part.length > 32 ? part.length : 1)))
    found.push(at);
  return found;
}
