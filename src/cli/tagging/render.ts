import { tagEach } from "../../collection/tagging.ts";
import type { ModelView } from "../../collection/types.ts";
import { type Piece, rowsOf } from "../../formats/read-texts.ts";
import { type BadRow, isBadRow, type TextRow } from "../../formats/rows.ts";
import { toJsonLines } from "../../formats/write-records.ts";
import { type TableShape, tableRows } from "../../formats/write-table.ts";
import type { TaggedRecord } from "../../text/record.ts";
import { recordLines } from "../views/record.ts";

/** How records are printed. It is plain data, so that it can be sent to other threads. */
export type Layout = "jsonl" | "pretty" | TableShape;

/** A piece of input, tagged and ready to print. */
export interface Rendered {
  output: Uint8Array | string;
  rows: number;
  bad: BadRow[];
}

/** `records[i]` is the result for `rows[i]`. */
export function render(rows: (TextRow | BadRow)[], records: (TaggedRecord | BadRow)[], layout: Layout): Rendered {
  return { output: format(rows, records, layout), rows: rows.length, bad: records.filter(isBadRow) };
}

function format(
  rows: (TextRow | BadRow)[],
  records: Iterable<TaggedRecord | BadRow>,
  layout: Layout,
  spare?: SharedArrayBuffer,
): Rendered["output"] {
  if (layout === "jsonl") return toJsonLines(records, spare);
  if (layout !== "pretty") return tableRows(layout, rows, records);
  return Array.from(records, (record) => (isBadRow(record) ? "" : `${recordLines(record).join("\n")}\n\n`)).join("");
}

export interface TagSettings {
  layout: Layout;
  explain?: boolean;
}

/** A piece of input, and memory that its output may use. */
export interface TagTask {
  piece: Piece;
  spare?: SharedArrayBuffer;
}

export function tagPiece(
  model: Pick<ModelView, "tag">,
  { piece, spare }: TagTask,
  { layout, explain }: TagSettings,
): Rendered {
  const rows = rowsOf(piece);
  const bad: BadRow[] = [];
  const records = tagEach(model, rows, { explain }, (row) => bad.push(row));
  return { output: format(rows, records, layout, spare), rows: rows.length, bad };
}
