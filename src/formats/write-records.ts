import type { TaggedRecord } from "../text/record.ts";
import type { BadRow } from "./rows.ts";

/** Records as JSON Lines in UTF-8. The result owns its buffer, so it can be transferred to another thread. */
export function toJsonLines(rows: readonly (TaggedRecord | BadRow)[]): Uint8Array<ArrayBuffer> {
  return new TextEncoder().encode(rows.map((row) => `${JSON.stringify(row)}\n`).join("")) as Uint8Array<ArrayBuffer>;
}
