import { sameSpans } from "../text/example.ts";
import { checkOfText, hashText } from "../text/hash.ts";
import { HashTable, type HashTableData } from "../text/hash-table.ts";
import type { Example } from "../text/record.ts";
import { outlineHash, spansOnTwin } from "./twins.ts";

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
/** In place of a text's length, in the key that twins of every length share. */
const ANY_LENGTH = -1;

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

  /**
   * A person's example of this text or, failing that, of the same text with other digits. Either way the spans have
   * this text's offsets. A twin of the same length comes first.
   */
  recall(text: string): Entry | undefined {
    const outline = outlineHash(text);
    const anyLength = this.byOutline.get(outline, ANY_LENGTH);
    if (anyLength === 0) return undefined;
    const same = this.find(text);
    if (same && !same.automatic) return same;
    const twin = this.at((this.byOutline.get(outline, text.length) || anyLength) - 1);
    const spans = twin && spansOnTwin(twin, text);
    return spans && { text: twin.text, spans, automatic: twin.automatic };
  }

  add({ text, spans, automatic }: Entry): void {
    const packed = [text, automatic ? 1 : 0, ...spans.map(({ start, end, label }) => [start, end, label])];
    const place = this.entries.push(JSON.stringify(packed));
    this.byText.set(hashText(text), checkOfText(text), place);
    if (automatic) return;
    this.taught.push(place - 1);
    const outline = outlineHash(text);
    for (const length of [text.length, ANY_LENGTH]) {
      const earlier = this.byOutline.get(outline, length);
      const twin = this.at(earlier - 1);
      const expected = twin && spansOnTwin(twin, text);
      const disputed = earlier === DISPUTED || (twin !== undefined && !(expected && sameSpans(expected, spans)));
      this.byOutline.set(outline, length, disputed ? DISPUTED : place);
    }
  }

  remove(text: string): void {
    this.entries[this.placeOf(text)] = "";
  }

  [Symbol.iterator](): Generator<Entry> {
    return this.from(0);
  }

  /** Leaves out the first `count` that were added. */
  *from(count: number): Generator<Entry> {
    for (let place = count; place < this.entries.length; place++) {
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
