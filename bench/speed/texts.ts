/** Any number of new texts, made from a corpus. None repeats, and none is a taught text with other digits. */
import { readFileSync } from "node:fs";
import { hashText } from "../../src/text/hash.ts";
import type { Example } from "../../src/text/record.ts";

/** Real files keep bringing words that no cache has seen, and a small corpus reshuffled would not. */
const NEW_WORD_SHARE = 0.05;
const SEEN_BITS = 1 << 28;

const outlineOf = (text: string) => text.replace(/\d/g, "0");

export function readSplit(path: string): Example[] {
  const lines = readFileSync(path, "utf8").trim().split("\n");
  return lines.map((line) => JSON.parse(line));
}

export const toJsonLines = (values: unknown[]) => values.map((value) => `${JSON.stringify(value)}\n`).join("");

export class Texts {
  /** The source's own examples, less repeats and those that a tagger would recall. */
  readonly originals: Example[];
  readonly #taught: Set<string>;
  readonly #seen = new Uint8Array(SEEN_BITS / 8);
  /** Each example as its fields, with the text ahead of each, and the text after the last. */
  readonly #templates: { fields: { before: string; label: string }[]; after: string }[] = [];
  readonly #values = new Map<string, string[]>();
  #state = 1;

  constructor(source: Example[], taught: Example[] = []) {
    this.#taught = new Set(taught.map(({ text }) => outlineOf(text)));
    this.originals = source.filter(({ text }) => this.#admit(text));
    for (const { text, spans } of source) {
      const points = [...text];
      const slice = (start = 0, end?: number) => points.slice(start, end).join("");
      const fields = spans.map(({ start, end, label }, index) => {
        if (!this.#values.has(label)) this.#values.set(label, []);
        this.#values.get(label)?.push(slice(start, end));
        return { before: slice(spans[index - 1]?.end, start), label };
      });
      this.#templates.push({ fields, after: slice(spans.at(-1)?.end) });
    }
  }

  /** One example's layout, with each field's value taken from another. */
  examples(count: number): Example[] {
    return this.#distinct(count, () => {
      const { fields, after } = this.#pick(this.#templates);
      let text = "";
      let end = 0;
      const spans = fields.map(({ before, label }) => {
        const value = this.#vary(this.#pick(this.#values.get(label) as string[]));
        const start = end + [...before].length;
        end = start + [...value].length;
        text += before + value;
        return { start, end, label };
      });
      return { text: text + after, spans };
    });
  }

  records(count: number): string[] {
    return this.examples(count).map(({ text }) => text);
  }

  /** For prose, which has few fields: the first half of one text and the second half of another. */
  sentences(count: number): string[] {
    const words = () => this.#pick(this.originals).text.split(" ");
    const made = this.#distinct(count, () => {
      const [first, second] = [words(), words()];
      return { text: this.#vary([...first.slice(0, first.length / 2), ...second.slice(second.length / 2)].join(" ")) };
    });
    return made.map(({ text }) => text);
  }

  #distinct<Made extends { text: string }>(count: number, make: () => Made): Made[] {
    const made: Made[] = [];
    while (made.length < count) {
      const next = make();
      if (this.#admit(next.text)) made.push(next);
    }
    return made;
  }

  /** Two texts that share a hash only cost another draw. */
  #admit(text: string): boolean {
    const bit = hashText(text) & (SEEN_BITS - 1);
    if (this.#seen[bit >> 3] & (1 << (bit & 7)) || this.#taught.has(outlineOf(text))) return false;
    this.#seen[bit >> 3] |= 1 << (bit & 7);
    return true;
  }

  /** Draws each digit afresh, and changes a letter in some words. */
  #vary(text: string): string {
    return text.replace(/\d|[A-Za-z]{3,}/g, (found) => {
      if (found.length === 1) return String(this.#below(10));
      if (this.#below(1 / NEW_WORD_SHARE) > 0) return found;
      const at = 1 + this.#below(found.length - 1);
      const letter = String.fromCharCode((found[at] < "a" ? 65 : 97) + this.#below(26));
      return found.slice(0, at) + letter + found.slice(at + 1);
    });
  }

  #pick<Item>(items: Item[]): Item {
    return items[this.#below(items.length)];
  }

  #below(limit: number): number {
    this.#state = (this.#state * 48_271) % 2_147_483_647;
    return Math.floor((this.#state / 2_147_483_647) * limit);
  }
}
