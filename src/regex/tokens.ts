import { type Corpus, EDGE } from "./corpus.ts";
import type { Range } from "./examples.ts";
import type { Side } from "./tree.ts";

/** A run of digits, of letters or of white space, or any one other character. */
export interface Token {
  kind: "digits" | "letters" | "space" | "mark";
  text: string;
  chars: readonly string[];
}

/** How far from a span its context reaches, in characters. */
const CONTEXT = 48;
/** Operators see only so many characters at each end of a long span, which bounds their time. */
const SPAN_END = 200;
const UNSPACED_SCRIPT = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}]/u;
const ASCII_KINDS = Array.from({ length: 128 }, (_, code) => classify(String.fromCharCode(code)));

function classify(char: string): Token["kind"] {
  if (/\p{Nd}/u.test(char)) return "digits";
  if (/[\p{L}\p{M}]/u.test(char)) return "letters";
  return /\s/.test(char) ? "space" : "mark";
}

export const kindOf = (char: string): Token["kind"] => ASCII_KINDS[char.charCodeAt(0)] ?? classify(char);

export function tokenise(chars: readonly string[]): Token[] {
  const tokens: Token[] = [];
  // Where words are written without spaces, each character has to do for a word.
  const standsAlone = (char: string): boolean => char > "\u0dff" && UNSPACED_SCRIPT.test(char);
  for (let start = 0, end = 1; start < chars.length; start = end++) {
    const kind = kindOf(chars[start]);
    if (kind !== "mark" && !standsAlone(chars[start])) {
      while (end < chars.length && kindOf(chars[end]) === kind && !standsAlone(chars[end])) end++;
    }
    const run = chars.slice(start, end);
    tokens.push({ kind, text: run.join(""), chars: run });
  }
  return tokens;
}

/** A stretch of a corpus, marked or matched, with the tokens in and around it. */
export class Site implements Range {
  readonly start: number;
  readonly end: number;
  readonly chars: readonly string[];
  readonly tokens: readonly Token[];
  /** On each side, nearest first. */
  readonly context: Record<Side, readonly Token[]>;
  /** Whether that context runs to the edge of the text or line. */
  readonly reachesEdge: Record<Side, boolean>;

  constructor({ chars }: Corpus, { start, end }: Range) {
    this.start = start;
    this.end = end;
    const isLong = end - start > 2 * SPAN_END;
    this.chars = isLong
      ? [...chars.slice(start, start + SPAN_END), ...chars.slice(end - SPAN_END, end)]
      : chars.slice(start, end);
    this.tokens = tokenise(this.chars);
    let from = start;
    while (from > start - CONTEXT && chars[from - 1] !== EDGE) from--;
    let to = end;
    while (to < end + CONTEXT && chars[to] !== EDGE) to++;
    this.reachesEdge = { before: chars[from - 1] === EDGE, after: chars[to] === EDGE };
    const before = tokenise(chars.slice(from, start)).reverse();
    const after = tokenise(chars.slice(end, to));
    // The farthest token may be cut short.
    this.context = {
      before: this.reachesEdge.before ? before : before.slice(0, -1),
      after: this.reachesEdge.after ? after : after.slice(0, -1),
    };
  }

  /** The character next to it on one side, if any. */
  neighbour(side: Side): string | undefined {
    return this.context[side][0]?.chars.at(side === "before" ? -1 : 0);
  }
}
