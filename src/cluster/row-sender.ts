import { FragtagError } from "../errors.ts";
import { type BadRow, isBadRow, type TextRow } from "../formats/rows.ts";
import type { TaggedRecord } from "../text/record.ts";
import type { Job } from "./job.ts";

/** How many times longer than its request a result is taken to be, until one has shown how long they are. */
const FIRST_GROWTH = 20;
/** The share of a message that a result is meant to fill, which leaves room for a batch with more spans. */
const FILL = 0.4;

type Row = TextRow | BadRow;

export interface TaggedRows {
  rows: Row[];
  /** The records as JSON Lines, if they came whole and every row was tagged. Passing these on saves parsing them. */
  lines?: Uint8Array<ArrayBuffer>;
  /** One for each row. */
  records(): (TaggedRecord | BadRow)[];
}

/** Cuts a file's rows into requests whose results will fit in a message, and matches the results to the rows. */
export class RowSender {
  readonly #job: Job;
  #growth = FIRST_GROWTH;

  constructor(job: Job) {
    this.#job = job;
  }

  /** Sends each batch as it is taken from here, so the caller decides how many are under way. */
  *send(rows: Row[]): Generator<Promise<TaggedRows>> {
    const lines = rows.map(toLine);
    for (let from = 0, to = 0; from < rows.length; from = to) {
      const limit = (FILL * this.#job.room) / this.#growth;
      let size = lines[to++].length;
      while (to < rows.length && size + lines[to].length <= limit) size += lines[to++].length;
      yield this.#tag(rows.slice(from, to), lines.slice(from, to));
    }
  }

  async #tag(rows: Row[], lines: string[]): Promise<TaggedRows> {
    const body = Buffer.from(lines.join(""));
    const { room } = this.#job;
    if (body.length === 0) return { rows, records: () => rows as BadRow[] };
    try {
      if (body.length > room) {
        const problem = `The record is over the ${room} bytes that a message may hold.`;
        throw new FragtagError("too-large", `${problem} Shorten it, or raise max_payload in NATS.`);
      }
      const result = await this.#job.tag(body);
      // It rises at once and falls slowly, as a result that is too long is tagged twice.
      const growth = Math.max(2, result.lines.length / body.length);
      this.#growth = Math.max(growth, (3 * this.#growth + growth) / 4);
      const isClean = !result.hasFailures && !lines.includes("");
      return { rows, lines: isClean ? result.lines : undefined, records: () => matchUp(rows, result.lines) };
    } catch (error) {
      if (!(error instanceof FragtagError && error.kind === "too-large")) throw error;
      if (rows.length === 1) return { rows, records: () => [{ line: rows[0].line, error: error.message }] };
      this.#growth = Math.max(this.#growth, room / body.length);
      const half = rows.length >> 1;
      const halves = await Promise.all([
        this.#tag(rows.slice(0, half), lines.slice(0, half)),
        this.#tag(rows.slice(half), lines.slice(half)),
      ]);
      return { rows, records: () => halves.flatMap(({ records }) => records()) };
    }
  }
}

function toLine(row: Row): string {
  return isBadRow(row) ? "" : `${JSON.stringify({ text: row.text, id: row.id, meta: row.meta })}\n`;
}

function matchUp(rows: Row[], result: Uint8Array): (TaggedRecord | BadRow)[] {
  const lines = new TextDecoder().decode(result).split("\n");
  let next = 0;
  return rows.map((row) => {
    if (isBadRow(row)) return row;
    const record: TaggedRecord | BadRow = JSON.parse(lines[next++]);
    return isBadRow(record) ? { line: row.line, error: record.error } : record;
  });
}
