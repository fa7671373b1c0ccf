import type { ServerResponse } from "node:http";
import { isRefusal } from "../collection/checks.ts";
import { giveWay } from "../collection/slices.ts";
import type { Refusal } from "../collection/types.ts";
import { FragtagError } from "../errors.ts";
import { type BadRow, isBadRow } from "../formats/rows.ts";
import { NDJSON } from "./body.ts";
import { toProblem } from "./problem.ts";

const CHUNK_LENGTH = 65_536;

/** A reply that is written as it is made. */
export class Streamed {
  readonly contentType: string;
  readonly chunks: AsyncIterable<string | Uint8Array>;

  constructor(contentType: string, chunks: AsyncIterable<string | Uint8Array>) {
    this.contentType = contentType;
    this.chunks = chunks;
  }

  /**
   * Makes the next chunk only once the client has taken the last, so a slow client costs one chunk of memory.
   * A failure before the first chunk is thrown with nothing sent. A later one is thrown after the reply is ended in a
   * way that the client can tell from success.
   */
  async send(outgoing: ServerResponse): Promise<void> {
    const headers = { "content-type": this.contentType, "x-content-type-options": "nosniff" };
    try {
      for await (const chunk of this.chunks) {
        if (!outgoing.headersSent) outgoing.writeHead(200, headers).flushHeaders();
        if (!outgoing.destroyed && !outgoing.write(chunk)) await drained(outgoing);
        if (outgoing.destroyed) return;
      }
      if (!outgoing.headersSent) outgoing.writeHead(200, headers);
      outgoing.end();
    } catch (error) {
      if (outgoing.headersSent && this.contentType === NDJSON) {
        const { status, detail } = toProblem(error);
        outgoing.end(`${JSON.stringify({ error: detail, status, fatal: true })}\n`);
      } else if (outgoing.headersSent) outgoing.destroy();
      throw error;
    }
  }
}

function drained(outgoing: ServerResponse): Promise<void> {
  return new Promise((resolve) => {
    const done = () => {
      outgoing.off("drain", done).off("close", done);
      resolve();
    };
    outgoing.on("drain", done).on("close", done);
  });
}

/** Joins short strings into chunks, and gives way after each. */
export async function* inChunks(pieces: Iterable<string>): AsyncGenerator<string> {
  let chunk = "";
  for (const piece of pieces) {
    chunk += piece;
    if (chunk.length < CHUNK_LENGTH) continue;
    yield chunk;
    chunk = "";
    await giveWay();
  }
  yield chunk;
}

/** Runs `work` on the good rows of a batch, and puts each result, or its refusal, in its row's place. */
export async function inPlace<Row extends { line: number }, Result extends object>(
  rows: readonly (Row | BadRow)[],
  work: (good: Row[]) => Promise<(Result | Refusal)[]>,
): Promise<(Result | BadRow)[]> {
  const results = await work(rows.filter((row): row is Row => !isBadRow(row)));
  let next = 0;
  return rows.map((row) => {
    if (isBadRow(row)) return row;
    const result = results[next++];
    return isRefusal(result) ? { line: row.line, error: result.error } : result;
  });
}

/** Caps how many requests of one kind hold memory at once. */
export class Slots {
  readonly #count: number;
  readonly #kind: string;
  #taken = 0;

  constructor(count: number, kind: string) {
    this.#count = count;
    this.#kind = kind;
  }

  /** Holds one until the reply is finished or the client has gone. */
  take(outgoing: ServerResponse): void {
    if (this.#taken >= this.#count) {
      throw new FragtagError(
        "busy",
        `${this.#count} ${this.#kind} are under way, which is the limit. Try again shortly.`,
      );
    }
    if (outgoing.closed) return;
    this.#taken++;
    outgoing.once("close", () => this.#taken--);
  }
}
