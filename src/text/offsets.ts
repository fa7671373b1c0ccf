type Convert = (offset: number) => number;

const SURROGATE = /[\ud800-\udbff]/;
const unchanged: Convert = (offset) => offset;

export const codePointLength = (text: string) => (SURROGATE.test(text) ? [...text].length : text.length);

/** Converts UTF-16 offsets in a text to code points. One inside a surrogate pair gives the pair's start. */
export function codePointOffsets(text: string): Convert {
  if (!SURROGATE.test(text)) return unchanged;
  const table = new Int32Array(text.length + 1);
  let units = 0;
  let points = 0;
  for (const character of text) {
    table.fill(points++, units, units + character.length);
    units += character.length;
  }
  table[units] = points;
  return (offset) => table[offset];
}

/** Converts code point offsets in a text to UTF-16. */
export function utf16Offsets(text: string): Convert {
  if (!SURROGATE.test(text)) return unchanged;
  const table = [0];
  for (const character of text) table.push(table[table.length - 1] + character.length);
  return (offset) => table[offset];
}
