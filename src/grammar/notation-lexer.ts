import { FragtagError } from "../errors.ts";
import { GRAMMAR_LIMITS } from "./limits.ts";
import { BARE_NAME, NOTATION_VERSION } from "./rule.ts";

/** A fault in written rules. Lines and columns count from 1, columns in code points. */
export class NotationError extends FragtagError {
  override readonly name = "NotationError";
  readonly line: number;
  readonly column: number;

  constructor(source: string, offset: number, problem: string) {
    const lines = source.slice(0, offset).split(/\r\n?|\n/);
    const column = [...lines[lines.length - 1]].length + 1;
    super("invalid", `Line ${lines.length}, column ${column}: ${problem}`);
    this.line = lines.length;
    this.column = column;
  }
}

export interface Token {
  kind: "name" | "type" | "literal" | "::=" | "|" | "(" | ")" | "[" | "]" | "+" | "*" | "end";
  /** A name or a literal, without its quotes and escapes. */
  text: string;
  offset: number;
  startsLine: boolean;
}

const SPACE_OR_COMMENT = /\s+|#[^\r\n]*/y;
const VERSION = /@version[ \t]+(\d+)/y;
const OPERATOR = /::=|[|()[\]+*]/y;
const ESCAPE = /\\(?:([\\">])|u\{([0-9a-fA-F]{1,6})\})/y;

const ADVICE = new Map([
  [":", 'A definition is written "name ::= rule".'],
  ["=", 'A definition is written "name ::= rule".'],
  ["?", 'Write [x] for an optional part, or "?" for a question mark.'],
  [",", "Commas cost nothing in a text, so rules leave them out."],
  [";", "A definition ends with its line."],
  ["@", `The version line is "@version ${NOTATION_VERSION}".`],
]);

/** The tokens of the notation, closed by an `end`. */
export function readTokens(source: string): Token[] {
  if (source.length > GRAMMAR_LIMITS.sourceLength) {
    const problem = `the rules are longer than ${GRAMMAR_LIMITS.sourceLength} characters. Put long word lists in a terminal.`;
    throw new NotationError(source, GRAMMAR_LIMITS.sourceLength, problem);
  }
  const tokens: Token[] = [];
  let at = 0;
  let startsLine = true;

  function take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = at;
    const match = pattern.exec(source);
    if (match) at = pattern.lastIndex;
    return match;
  }

  function quoted(close: string): string {
    const opening = at++;
    let text = "";
    while (source[at] !== close) {
      if (at === source.length || source[at] === "\n" || source[at] === "\r") {
        throw new NotationError(source, opening, `this ${source[opening]} has no closing ${close} on its line.`);
      }
      text += source[at] === "\\" ? escaped() : source[at++];
    }
    at++;
    return text;
  }

  function escaped(): string {
    const offset = at;
    const match = take(ESCAPE);
    if (match?.[1]) return match[1];
    const codePoint = match ? Number.parseInt(match[2], 16) : Infinity;
    if (codePoint <= 0x10ffff) return String.fromCodePoint(codePoint);
    throw new NotationError(source, offset, 'unknown escape. The escapes are \\\\, \\", \\> and \\u{hex}.');
  }

  function token(): Pick<Token, "kind" | "text"> {
    if (source[at] === '"') return { kind: "literal", text: quoted('"') };
    if (source[at] === "<") return { kind: "type", text: quoted(">") };
    const name = take(BARE_NAME);
    if (name) return { kind: "name", text: name[0] };
    const operator = take(OPERATOR);
    if (operator) return { kind: operator[0] as Token["kind"], text: operator[0] };
    const [character] = source.slice(at, at + 2);
    const advice = ADVICE.get(character) ?? "Put literal text in double quotes.";
    throw new NotationError(source, at, `unexpected ${JSON.stringify(character)}. ${advice}`);
  }

  while (at < source.length) {
    const offset = at;
    const space = take(SPACE_OR_COMMENT);
    if (space) {
      startsLine ||= /[\r\n]/.test(space[0]);
      continue;
    }
    const version = startsLine && take(VERSION);
    if (!version) {
      const { kind, text } = token();
      tokens.push({ kind, text, offset, startsLine });
      startsLine = false;
    } else if (Number(version[1]) !== NOTATION_VERSION) {
      const problem = `these rules are in version ${version[1]} of the notation, and this fragtag reads version ${NOTATION_VERSION}.`;
      throw new NotationError(source, offset, problem);
    }
  }
  tokens.push({ kind: "end", text: "", offset: source.trimEnd().length, startsLine: true });
  return tokens;
}
