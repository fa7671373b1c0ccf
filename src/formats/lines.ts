import type { Chunks } from "./chunks.ts";
import { countLineFeeds } from "./decode.ts";
import { type BadRow, FILE_LIMITS } from "./rows.ts";

/** Whole lines, still in one string, which is the cheapest form to hand to another thread. */
export interface LineBlock {
  /** The number of the first line. */
  line: number;
  text: string;
}

/** Cuts a text at line ends. A line past the limit is reported at once, and the rest of it is never held. */
export async function* readLineBlocks(
  chunks: Chunks,
  limit: number = FILE_LIMITS.lineLength,
): AsyncGenerator<LineBlock | BadRow> {
  let line = 1;
  let partial = "";
  let discarding = false;
  for await (let chunk of chunks) {
    const firstEnd = chunk.indexOf("\n");
    if (!discarding && partial.length + (firstEnd < 0 ? chunk.length : firstEnd) > limit) {
      yield { line, error: `The line is longer than the limit of ${limit} characters.` };
      partial = "";
      discarding = true;
    }
    if (discarding) {
      if (firstEnd < 0) continue;
      chunk = chunk.slice(firstEnd + 1);
      discarding = false;
      line++;
    }
    const lastEnd = chunk.lastIndexOf("\n");
    if (lastEnd < 0) {
      partial += chunk;
      continue;
    }
    yield { line, text: partial + chunk.slice(0, lastEnd) };
    line += countLineFeeds(chunk);
    partial = chunk.slice(lastEnd + 1);
  }
  if (partial !== "") yield { line, text: partial };
}

const BYTE_ORDER_MARK = 0xfeff;

/** Reads each line of a block that is not blank. */
export function mapLines<Row>(block: LineBlock, read: (text: string, line: number) => Row): Row[] {
  const rows: Row[] = [];
  let line = block.line;
  for (const text of block.text.split("\n")) {
    // Files joined with `cat` keep their marks, each at the start of a line.
    if (text.trim() !== "") rows.push(read(text.charCodeAt(0) === BYTE_ORDER_MARK ? text.slice(1) : text, line));
    line++;
  }
  return rows;
}
