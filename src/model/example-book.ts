import { checkOfText, hashText } from "../text/hash.ts";
import { HashTable, type HashTableData } from "../text/hash-table.ts";
import type { Example } from "../text/record.ts";

export interface Entry extends Example {
  /** The tagger merged it by itself; no person has checked it. */
  automatic: boolean;
}

export interface ExampleBookData {
  entries: string[];
  taught: Int32Array;
  byText: HashTableData;
  byOutline: HashTableData;
}

type Packed = [text: string, automatic: 0 | 1, ...spans: [start: number, end: number, label: string][]];

/** Examples that disagree share this outline, so it settles nothing. */
const DISPUTED = -1;

const isDigit = (code: number) => code >= 48 && code <= 57;
const outlineOf = (text: string) => text.replace(/\d/g, "0");

/** The hash of a text with each digit as 0. It runs for every text that is tagged, so it makes no copy. */
function outlineHash(text: string): number {
  let hash = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    hash = Math.imul(hash ^ (isDigit(code) ? 48 : code), 0x01000193);
  }
  return hash;
}

/** A model's examples in teaching order. Each is kept as one string, so that thousands load in milliseconds. */
export class ExampleBook {
  /** A forgotten one leaves an empty string. */
  private readonly entries: string[];
  /** The places of people's examples. */
  private readonly taught: number[];
  // Both give a place plus one.
  private readonly byText: HashTable;
  private readonly byOutline: HashTable;

  constructor(data?: ExampleBookData) {
    this.entries = data?.entries ?? [];
    this.taught = Array.from(data?.taught ?? []);
    this.byText = new HashTable(data?.byText);
    this.byOutline = new HashTable(data?.byOutline);
  }

  /** How many examples people have taught, with those since forgotten. */
  get lessons(): number {
    return this.taught.length;
  }

  lesson(index: number): Entry | undefined {
    return this.at(this.taught[index]);
  }

  find(text: string): Entry | undefined {
    const entry = this.at(this.placeOf(text));
    return entry?.text === text ? entry : undefined;
  }

  /** A person's example of this text or, failing that, of the same text with other digits. */
  recall(text: string): Entry | undefined {
    const place = this.byOutline.get(outlineHash(text), text.length);
    if (place === 0) return undefined;
    const same = this.find(text);
    if (same && !same.automatic) return same;
    const twin = place === DISPUTED ? undefined : this.at(place - 1);
    return twin && outlineOf(twin.text) === outlineOf(text) ? twin : undefined;
  }

  add({ text, spans, automatic }: Entry): void {
    const packed = [text, automatic ? 1 : 0, ...spans.map(({ start, end, label }) => [start, end, label])];
    const place = this.entries.push(JSON.stringify(packed));
    this.byText.set(hashText(text), checkOfText(text), place);
    if (automatic) return;
    this.taught.push(place - 1);
    const outline = outlineHash(text);
    const earlier = this.byOutline.get(outline, text.length);
    const twin = earlier > 0 ? this.at(earlier - 1) : undefined;
    const disputed = earlier === DISPUTED || (twin !== undefined && !sameSpans(twin.spans, spans));
    this.byOutline.set(outline, text.length, disputed ? DISPUTED : place);
  }

  remove(text: string): void {
    this.entries[this.placeOf(text)] = "";
  }

  *[Symbol.iterator](): Generator<Entry> {
    for (let place = 0; place < this.entries.length; place++) {
      const entry = this.at(place);
      if (entry) yield entry;
    }
  }

  snapshot(): ExampleBookData {
    const { entries, byText, byOutline } = this;
    return {
      entries,
      taught: Int32Array.from(this.taught),
      byText: byText.snapshot(),
      byOutline: byOutline.snapshot(),
    };
  }

  private placeOf(text: string): number {
    return this.byText.get(hashText(text), checkOfText(text)) - 1;
  }

  private at(place: number): Entry | undefined {
    if (place < 0 || !this.entries[place]) return undefined;
    const [text, automatic, ...spans] = JSON.parse(this.entries[place]) as Packed;
    return { text, automatic: automatic === 1, spans: spans.map(([start, end, label]) => ({ start, end, label })) };
  }
}

export function sameSpans(a: Example["spans"], b: Example["spans"]): boolean {
  return (
    a.length === b.length &&
    a.every((span, at) => span.start === b[at].start && span.end === b[at].end && span.label === b[at].label)
  );
}
