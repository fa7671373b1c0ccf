import { grown } from "../buffers.ts";
import { TokenCursor, type TokenKind } from "./tokenise.ts";

/** All that a `TokenCursor` says of each token of a text, in arrays that the next text overwrites. */
export class TokenList {
  starts = new Int32Array(256);
  ends = new Int32Array(256);
  gaps = new Int32Array(256);
  hashes = new Int32Array(256);
  checks = new Int32Array(256);
  readonly kinds: TokenKind[] = [];

  /** Returns the number of tokens. */
  read(text: string): number {
    if (this.starts.length < text.length) this.makeRoom(text.length);
    const { starts, ends, gaps, hashes, checks, kinds } = this;
    let count = 0;
    for (const cursor = new TokenCursor(text); cursor.next(); count++) {
      starts[count] = cursor.start;
      ends[count] = cursor.end;
      gaps[count] = cursor.gap;
      hashes[count] = cursor.hash;
      checks[count] = cursor.check;
      kinds[count] = cursor.kind;
    }
    return count;
  }

  private makeRoom(tokens: number): void {
    for (const name of ["starts", "ends", "gaps", "hashes", "checks"] as const) this[name] = grown(this[name], tokens);
  }
}
