import { Role, roleOf } from "./characters.ts";
import { checkOfText, foldCheck, foldHash, hashText } from "./hash.ts";
import { pointAt } from "./units.ts";

export { fold } from "./characters.ts";

export const TOKEN_KINDS = ["letters", "digits", "mixed", "punctuation", "emoji"] as const;
export type TokenKind = (typeof TOKEN_KINDS)[number];

/** What lies between two tokens. The strongest separator in a gap names it. */
export const Gap = { none: 0, space: 1, bareComma: 2, comma: 3, semicolon: 4, lineBreak: 5, edge: 6 } as const;

const ZERO_WIDTH_JOINER = 0x200d;
const isFlagHalf = (codePoint: number) => codePoint >= 0x1f1e6 && codePoint <= 0x1f1ff;

/**
 * Steps through a text's tokens without allocating. A token is a run of letters and digits (with any apostrophes
 * between letters), one ideograph, one emoji or one punctuation mark. Offsets are UTF-16.
 */
export class TokenCursor {
  start = 0;
  end = 0;
  kind: TokenKind = "letters";
  /** What lies before the current token. */
  gap: number = Gap.none;
  /** Two hashes of the token as it was written. They are made as it is read, which saves two more passes over it. */
  hash = 0;
  check = 0;
  private readonly text: string;
  private readonly length: number;

  constructor(text: string) {
    this.text = text;
    this.length = text.length;
  }

  /** Moves to the next token, or returns false at the end of the text. */
  next(): boolean {
    const { text, length } = this;
    let gap: number = Gap.none;
    for (let at = this.end; at < length; at++) {
      const role = roleOf(pointAt(text, at));
      if (role < Role.space) {
        this.start = at;
        this.gap = gap;
        if (role <= Role.digit) this.readRun();
        else this.readSingle(role);
        return true;
      }
      gap = widen(gap, role);
    }
    return false;
  }

  private readRun(): void {
    const { text, length } = this;
    let seen = 0;
    let last = 0;
    let hash = 0;
    let check = 0;
    let at = this.start;
    while (at < length) {
      const codePoint = pointAt(text, at);
      const role = roleOf(codePoint);
      if (role <= Role.digit) {
        seen |= role;
        last = role;
      } else if (role !== Role.mark) {
        const joinsLetters = role === Role.apostrophe && last === Role.letter && this.roleAt(at + 1) === Role.letter;
        if (!joinsLetters) break;
      }
      hash = foldHash(hash, codePoint);
      check = foldCheck(check, codePoint);
      at += codePoint > 0xffff ? 2 : 1;
    }
    this.hash = hash ^ (hash >>> 15);
    this.check = check;
    this.end = at;
    this.kind = seen === Role.letter ? "letters" : seen === Role.digit ? "digits" : "mixed";
  }

  private readSingle(role: number): void {
    const { text, length } = this;
    let previous = pointAt(text, this.start);
    let halfFlag = isFlagHalf(previous);
    let at = this.start + (previous > 0xffff ? 2 : 1);
    while (at < length) {
      const codePoint = pointAt(text, at);
      const next = roleOf(codePoint);
      const joined = (previous === ZERO_WIDTH_JOINER && next === Role.emoji) || (halfFlag && isFlagHalf(codePoint));
      if (next !== Role.mark && !joined) break;
      halfFlag = false;
      previous = codePoint;
      at += codePoint > 0xffff ? 2 : 1;
    }
    this.hash = hashText(text, this.start, at);
    this.check = checkOfText(text, this.start, at);
    this.end = at;
    this.kind = role === Role.ideograph ? "letters" : role === Role.emoji ? "emoji" : "punctuation";
  }

  private roleAt(at: number): number {
    return at < this.length ? roleOf(pointAt(this.text, at)) : Role.space;
  }
}

function widen(gap: number, role: number): number {
  if (role === Role.space) return gap === Gap.bareComma ? Gap.comma : Math.max(gap, Gap.space);
  if (role === Role.comma) return gap === Gap.none ? Gap.bareComma : Math.max(gap, Gap.comma);
  return Math.max(gap, role === Role.semicolon ? Gap.semicolon : Gap.lineBreak);
}

export interface Token {
  start: number;
  end: number;
  kind: TokenKind;
}

/** A text's tokens, with UTF-16 offsets. Commas, semicolons and white space give none. */
export function tokenise(text: string): Token[] {
  const tokens: Token[] = [];
  for (const cursor = new TokenCursor(text); cursor.next(); ) {
    tokens.push({ start: cursor.start, end: cursor.end, kind: cursor.kind });
  }
  return tokens;
}
