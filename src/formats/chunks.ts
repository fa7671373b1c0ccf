import { FragtagError } from "../errors.ts";
import { decode } from "./decode.ts";
import { type Bytes, FILE_LIMITS } from "./rows.ts";

/** A file's text, in pieces cut anywhere. Every line ends in a line feed alone. */
export type Chunks = AsyncIterable<string>;

export async function* readChunks(source: Bytes, encoding?: string): AsyncGenerator<string> {
  let afterReturn = false;
  for await (const decoded of decode(source, encoding)) {
    if (decoded === "") continue;
    const text: string = afterReturn && decoded.startsWith("\n") ? decoded.slice(1) : decoded;
    afterReturn = text.endsWith("\r");
    yield text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text;
  }
}

/** A file that is read in one piece, such as written rules. */
export async function readWhole(source: Bytes, encoding?: string): Promise<string> {
  let text = "";
  for await (const chunk of readChunks(source, encoding)) {
    text += chunk;
    if (text.length > FILE_LIMITS.itemLength) {
      throw new FragtagError("too-large", `The file is longer than the limit of ${FILE_LIMITS.itemLength} characters.`);
    }
  }
  return text;
}

const HEAD_LENGTH = 65_536;

/**
 * Looks at a text's start without using it up. `head` runs to the end of its `lines`th line that is not blank,
 * however the text was cut into chunks.
 */
export async function peek(text: Chunks, lines: number): Promise<{ head: string; chunks: Chunks }> {
  const iterator = text[Symbol.asyncIterator]();
  const filledLine = /\S[^\n]*\n/y;
  const blank = /\s*/y;
  let taken = "";
  let end = 0;
  let found = 0;
  while (found < lines && taken.length < HEAD_LENGTH) {
    const next = await iterator.next();
    if (next.done) break;
    taken += next.value;
    while (found < lines && next.value.includes("\n")) {
      blank.lastIndex = end;
      blank.test(taken);
      filledLine.lastIndex = blank.lastIndex;
      if (!filledLine.test(taken)) break;
      end = filledLine.lastIndex;
      found++;
    }
  }
  async function* replay() {
    try {
      yield taken;
      for (let next = await iterator.next(); !next.done; next = await iterator.next()) yield next.value;
    } finally {
      await iterator.return?.();
    }
  }
  return { head: taken.slice(0, found < lines ? HEAD_LENGTH : Math.min(end, HEAD_LENGTH)), chunks: replay() };
}
