/**
 * JSON Lines, written straight into bytes. The output is byte for byte that of `JSON.stringify`, in about a fifth of
 * the time. Each `put` takes the place to write at and returns the place after what it wrote.
 */
import type { TaggedRecord } from "../text/record.ts";
import { unitAt } from "../text/units.ts";
import { type BadRow, isBadRow } from "./rows.ts";

/** More than the keys and numbers of one record or span take. */
const FIXED_BYTES = 256;
/** One UTF-16 unit at its longest, as `\u001f`. */
const UNIT_BYTES = 6;
const CACHED_LABELS = 2_000;
const [QUOTE, BACKSLASH, ZERO, ONE, POINT, COMMA, BRACKET, BRACE, LINE_FEED] = Buffer.from('"\\01.,]}\n');

let bytes = Buffer.allocUnsafeSlow(65_536);
let view = new DataView(bytes.buffer);

/** A constant piece of JSON, padded so that it can be copied four bytes at a time. */
interface Literal {
  words: number[];
  length: number;
}

function literal(json: string): Literal {
  const padded = Buffer.from(`${json}   `);
  const words = Array.from({ length: padded.length >> 2 }, (_, index) => padded.readInt32LE(index * 4));
  return { words, length: padded.length - 3 };
}

const OPEN_RECORD = literal('{"text":');
const CONFIDENCE = literal(',"confidence":');
const SPANS = literal(',"spans":[');
const OPEN_SPAN = literal('{"start":');
const END = literal(',"end":');
const MEMBERSHIP = literal(',"membership":');
const PARENT = literal(',"parent":');
const labels = new Map<string, Literal>();

/** Records as JSON Lines in UTF-8. They go in `spare` if they fit, and else in a new buffer. */
export function toJsonLines(rows: Iterable<TaggedRecord | BadRow>, spare?: ArrayBufferLike): Uint8Array {
  let at = 0;
  for (const row of rows) {
    at = isBadRow(row) ? putJson(at, JSON.stringify({ ...row, cells: undefined })) : putRecord(at, row);
    bytes[at++] = LINE_FEED;
  }
  const copy = spare && at <= spare.byteLength ? Buffer.from(spare, 0, at) : Buffer.allocUnsafeSlow(at);
  bytes.copy(copy, 0, 0, at);
  return copy;
}

function putRecord(start: number, { text, confidence, spans, id, meta }: TaggedRecord): number {
  reserve(start, text.length);
  const textAt = putLiteral(start, OPEN_RECORD);
  let at = putString(textAt, text);
  // In plain ASCII a span's offsets are byte offsets, so its words can be copied from the text just written.
  const isPlain = at - textAt === text.length + 2;
  at = putLiteral(putShare(putLiteral(at, CONFIDENCE), confidence), SPANS);
  for (let index = 0; index < spans.length; index++) {
    const span = spans[index];
    reserve(at, span.text.length + span.label.length);
    if (index > 0) bytes[at++] = COMMA;
    at = putInteger(putLiteral(at, OPEN_SPAN), span.start);
    at = putInteger(putLiteral(at, END), span.end);
    at = putLiteral(at, labelLiteral(span.label));
    at = isPlain ? putCopy(at, textAt + 1 + span.start, span.end - span.start) : putString(at, span.text);
    at = putShare(putLiteral(at, MEMBERSHIP), span.membership);
    at = putShare(putLiteral(at, CONFIDENCE), span.confidence);
    if (span.parent !== undefined) at = putInteger(putLiteral(at, PARENT), span.parent);
    if (span.explain !== undefined) at = putJson(at, `,"explain":${JSON.stringify(span.explain)}`);
    bytes[at++] = BRACE;
  }
  bytes[at++] = BRACKET;
  if (id !== undefined) at = putJson(at, `,"id":${JSON.stringify(id)}`);
  if (meta !== undefined) at = putJson(at, `,"meta":${JSON.stringify(meta)}`);
  bytes[at++] = BRACE;
  return at;
}

function labelLiteral(label: string): Literal {
  let found = labels.get(label);
  if (!found) {
    if (labels.size >= CACHED_LABELS) labels.clear();
    found = literal(`,"label":${JSON.stringify(label)},"text":`);
    labels.set(label, found);
  }
  return found;
}

function putLiteral(at: number, { words, length }: Literal): number {
  const target = view;
  for (let index = 0; index < words.length; index++) target.setInt32(at + index * 4, words[index], true);
  return at + length;
}

function putCopy(at: number, from: number, length: number): number {
  const target = view;
  target.setUint8(at, QUOTE);
  for (let done = 0; done < length; done += 4) target.setInt32(at + 1 + done, target.getInt32(from + done, true), true);
  target.setUint8(at + 1 + length, QUOTE);
  return at + length + 2;
}

function putString(start: number, text: string): number {
  const target = bytes;
  let at = start;
  target[at++] = QUOTE;
  for (let index = 0, end = text.length; index < end; index++) {
    const code = unitAt(text, index);
    if (code < 0x20 || code > 0x7e || code === QUOTE || code === BACKSLASH) return putJson(start, JSON.stringify(text));
    target[at++] = code;
  }
  target[at++] = QUOTE;
  return at;
}

function putInteger(at: number, value: number): number {
  let end = at + 1;
  for (let limit = 10; value >= limit; limit *= 10) end++;
  for (let rest = value | 0, place = end; place > at; rest = (rest / 10) | 0) bytes[--place] = ZERO + (rest % 10);
  return end;
}

/** A membership or confidence, which usually has four decimals at most. */
function putShare(start: number, value: number): number {
  let digits = (value * 10_000 + 0.5) | 0;
  if (digits / 10_000 !== value || digits < 0 || digits > 10_000) return putJson(start, JSON.stringify(value));
  const target = bytes;
  let at = start;
  target[at++] = digits === 10_000 ? ONE : ZERO;
  if (digits === 0 || digits === 10_000) return at;
  target[at++] = POINT;
  for (; digits > 0; digits = (digits % 1000) * 10) target[at++] = ZERO + ((digits / 1000) | 0);
  return at;
}

function putJson(at: number, json: string): number {
  reserve(at, json.length);
  return at + bytes.write(json, at);
}

function reserve(at: number, units: number): void {
  const needed = at + units * UNIT_BYTES + FIXED_BYTES;
  if (needed <= bytes.length) return;
  const larger = Buffer.allocUnsafeSlow(needed * 2);
  bytes.copy(larger, 0, 0, at);
  bytes = larger;
  view = new DataView(larger.buffer);
}
