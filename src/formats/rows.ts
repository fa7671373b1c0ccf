import type { ExampleInput } from "../text/record.ts";

/** A file's content: a file stream, standard input, a request body or buffers in memory. */
export type Bytes = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** A row that was not used. Readers give it in the row's place and go on. */
export interface BadRow {
  line: number;
  error: string;
  /** The file itself rules the row out, as with a rejected answer, so there is nothing to repair. */
  skipped?: true;
  /** A table row's cells, so that table output loses none of them. */
  cells?: string[];
}

/** A text to tag. */
export interface TextRow {
  line: number;
  text: string;
  id?: unknown;
  meta?: unknown;
  /** The row's cells, if it came from a table. */
  cells?: string[];
}

/** An example that has passed `toExample`: `type` is applied, and its spans have offsets in code points. */
export interface ExampleRow {
  line: number;
  example: ExampleInput & { spans: { start: number; end: number; label: string }[] };
}

export function isBadRow(row: object): row is BadRow {
  return "error" in row;
}

/** What one file may hold, in UTF-16 units unless stated. Each is set well above real use. */
export const FILE_LIMITS = {
  /** A line, a table row, or a record of CoNLL or XML. */
  lineLength: 4_000_000,
  /** One item of a JSON array, a JSON object on several lines, or a line of a collection export. */
  itemLength: 64_000_000,
  /** Levels of arrays and objects in an `id` or `meta`. */
  depth: 64,
  /** Columns in a table. */
  columns: 2_000,
  /** Values to locate in one text. */
  values: 500,
} as const;
