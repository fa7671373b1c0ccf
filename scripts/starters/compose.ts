// Writes labelled examples from templates. A template file is a list of sections:
//
//   # A comment.
//   == greeting                   starts a section; a later section of the same name adds to it
//   hello | hi | 3* hey           its choices, split by "|" or a line break; "3* " makes one thrice as likely
//
// and a choice is text with these parts, which nest:
//
//   {greeting}                    a choice from that section, or from a source of that name
//   {yes|2* no|}                  a choice made in place (white space counts here)
//   {30% text}                    the text, that often
//   {1-99}  {01-12}               a whole number, padded to the length of the first
//   {street: text}                a span with that label
//   {lower> text}                 the text through a filter of `FILTERS`
//   \n  \t  \{  \}  \|  \\        a line break, a tab, or the sign itself
import { readFileSync } from "node:fs";
import { GRAMMARS } from "../../src/bundled/files.ts";
import { Random } from "../../src/text/random.ts";
import type { Example, Span } from "../../src/text/record.ts";
import { FILTERS } from "./filters.ts";

/** Text that code supplies in place of a section: a list to pick from evenly, or a function. */
export type Source = readonly string[] | ((random: Random) => string);

/** Text, or the opening of a span, or (null) the close of the latest one. */
type Piece = string | { label: string } | null;

export const pick = <Item>(random: Random, items: readonly Item[]): Item => items[random.below(items.length)];

const WEIGHT = /^(\d+(?:\.\d+)?)\* ?/;
const ESCAPES = new Map([
  ["n", "\n"],
  ["t", "\t"],
]);

export class Composer {
  private readonly random: Random;
  private readonly sources: Map<string, Source>;
  private readonly sections = new Map<string, string[]>();
  private readonly totals = new WeakMap<string[], number[]>();

  /** `files` are paths within `grammars/`. */
  constructor(files: string[], sources: Record<string, Source> = {}, seed = 1) {
    this.random = new Random(seed);
    this.sources = new Map(Object.entries(sources));
    for (const file of files) this.read(readFileSync(new URL(file, GRAMMARS), "utf8"));
  }

  /** One example from a template, such as "{post}". */
  compose(template: string): Example {
    const spans: Span[] = [];
    const open: Span[] = [];
    const characters: string[] = [];
    for (const piece of this.expand(template)) {
      if (typeof piece === "string") characters.push(...piece);
      else if (piece === null) (open.pop() as Span).end = characters.length;
      else {
        const span = { start: characters.length, end: characters.length, label: piece.label };
        spans.push(span);
        open.push(span);
      }
    }
    return { text: characters.join(""), spans };
  }

  private read(file: string): void {
    let section: string[] = [];
    for (const line of file.split(/\r?\n/)) {
      if (line.startsWith("== ")) {
        const name = line.slice(3).trim();
        section = this.sections.get(name) ?? [];
        this.sections.set(name, section);
      } else if (line.trim() !== "" && !line.startsWith("# ")) {
        section.push(...splitChoices(line).map((choice) => choice.trim()));
      }
    }
  }

  private expand(template: string): Piece[] {
    const pieces: Piece[] = [];
    let text = "";
    for (let at = 0; at < template.length; at++) {
      if (template[at] === "{") {
        const end = closingBrace(template, at);
        pieces.push(text, ...this.expandPart(template.slice(at + 1, end)));
        text = "";
        at = end;
      } else if (template[at] === "\\") text += ESCAPES.get(template[++at]) ?? template[at];
      else text += template[at];
    }
    return [...pieces, text];
  }

  private expandPart(part: string): Piece[] {
    const { random } = this;
    const [, low, high] = /^(\d+)-(\d+)$/.exec(part) ?? [];
    if (low) return [String(+low + random.below(+high - +low + 1)).padStart(low.length, "0")];
    if (/^[\w-]+$/.test(part)) return this.expandName(part);
    const [head, name, sign] = /^(\w+)([%:>]) /.exec(part) ?? [];
    if (!head) return this.expand(this.choose(splitChoices(part)));
    if (sign === "%" && !random.chance(+name / 100)) return [];
    const pieces = this.expand(this.choose(splitChoices(part.slice(head.length))));
    if (sign === "%") return pieces;
    if (sign === ":") return [{ label: name }, ...pieces, null];
    const filter = FILTERS.get(name);
    if (!filter) throw new Error(`There is no filter "${name}".`);
    return joinTexts(pieces).map((piece) => (typeof piece === "string" ? filter(piece, random) : piece));
  }

  private expandName(name: string): Piece[] {
    const source = this.sources.get(name);
    if (source) return [typeof source === "function" ? source(this.random) : pick(this.random, source)];
    const section = this.sections.get(name);
    if (!section) throw new Error(`There is no section or source "${name}".`);
    return this.expand(this.choose(section));
  }

  private choose(choices: string[]): string {
    let totals = this.totals.get(choices);
    if (!totals) {
      let total = 0;
      totals = choices.map((choice) => (total += Number(WEIGHT.exec(choice)?.[1] ?? 1)));
      this.totals.set(choices, totals);
    }
    const drawn = this.random.next() * totals[totals.length - 1];
    return choices[totals.findIndex((total) => total > drawn)].replace(WEIGHT, "");
  }
}

function closingBrace(template: string, opening: number): number {
  for (let at = opening + 1; at < template.length; at++) {
    if (template[at] === "\\") at++;
    else if (template[at] === "{") at = closingBrace(template, at);
    else if (template[at] === "}") return at;
  }
  throw new Error(`A brace is not closed in: ${template}`);
}

function splitChoices(text: string): string[] {
  const choices: string[] = [];
  let start = 0;
  for (let at = 0; at < text.length; at++) {
    if (text[at] === "\\") at++;
    else if (text[at] === "{") at = closingBrace(text, at);
    else if (text[at] === "|") {
      choices.push(text.slice(start, at));
      start = at + 1;
    }
  }
  return [...choices, text.slice(start)];
}

/** Joins neighbouring texts, so that a filter sees whole words. */
function joinTexts(pieces: Piece[]): Piece[] {
  const joined: Piece[] = [];
  for (const piece of pieces) {
    if (typeof piece === "string" && typeof joined.at(-1) === "string") joined.push(joined.pop() + piece);
    else joined.push(piece);
  }
  return joined;
}
