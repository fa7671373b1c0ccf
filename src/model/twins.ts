import type { Example, Span } from "../text/record.ts";
import { unitAt } from "../text/units.ts";

// Twins are texts that differ only in their digits. Short numbers may differ in length too; a longer one is a code,
// such as a ZIP code or a phone number, whose length says what it is.

const LONGEST_SHORT_NUMBER = 4;

const isDigit = (code: number) => code >= 48 && code <= 57;
const sizeOf = (digits: number) => Math.max(digits, LONGEST_SHORT_NUMBER);

/** A hash that twins share. It runs for every text that is tagged, so it makes no copy. */
export function outlineHash(text: string): number {
  let hash = 0;
  for (let at = 0, digits = 0, end = text.length; at < end; at++) {
    const code = unitAt(text, at);
    digits = isDigit(code) ? digits + 1 : 0;
    if (digits === 0) hash = Math.imul(hash ^ code, 0x01000193);
    else if (digits === 1 || digits > LONGEST_SHORT_NUMBER) hash = Math.imul(hash ^ 48, 0x01000193);
  }
  return hash;
}

/** An example's spans, moved on to a twin. Undefined if it is none, or a span's edge is in a number that changed size. */
export function spansOnTwin({ text, spans }: Example, twin: string): Span[] | undefined {
  const [pieces, others] = [text, twin].map((whole) => whole.match(/\d+|\D/gu) ?? []);
  if (pieces.length !== others.length) return undefined;
  /** For each offset in the example, the one in the twin, or -1. */
  const places = [0];
  let at = 0;
  for (const [index, piece] of pieces.entries()) {
    const other = others[index];
    if (isDigit(piece.charCodeAt(0)) && isDigit(other.charCodeAt(0))) {
      if (sizeOf(piece.length) !== sizeOf(other.length)) return undefined;
      for (let digit = 1; digit < piece.length; digit++) places.push(piece.length === other.length ? at + digit : -1);
      at += other.length;
    } else if (piece === other) at++;
    else return undefined;
    places.push(at);
  }
  const moved = spans.map(({ start, end, label }) => ({ start: places[start], end: places[end], label }));
  return moved.every(({ start, end }) => start >= 0 && end >= 0) ? moved : undefined;
}
