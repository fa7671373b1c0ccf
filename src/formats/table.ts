import { CsvError, Parser } from "csv-parse";
import { FragtagError } from "../errors.ts";
import { type Chunks, peek } from "./chunks.ts";
import { countLineFeeds } from "./decode.ts";
import { invalid } from "./json.ts";
import { type BadRow, FILE_LIMITS, type TextRow } from "./rows.ts";
import { CSV_DIALECT, findLayout, isFilled, type TableLayout, type TableOptions } from "./table-header.ts";

export type TableRow = TextRow & { cells: string[] };

export interface Table {
  /** The header's cells. */
  columns: string[];
  textColumn: number;
  batches: AsyncIterable<(TableRow | BadRow)[]> | Iterable<never>;
}

/** The header must be among this many lines, not counting blank ones. */
const SAMPLE_LINES = 50;
/** Short rows are padded to the header's width, so a small chunk can hold very many cells. */
const BATCH_CELLS = 100_000;

/** Reads CSV or TSV as far as its header. Titles above the header and empty rows are passed over. */
export async function openTable(text: Chunks, options: TableOptions): Promise<Table> {
  const { head, chunks } = await peek(text, SAMPLE_LINES);
  if (head.trim() === "") return { columns: [options.column ?? "text"], textColumn: 0, batches: [] };
  const layout = findLayout(head, options);
  if (layout.columns.length > FILE_LIMITS.columns) {
    throw new FragtagError("too-large", `The table has more than the limit of ${FILE_LIMITS.columns} columns.`);
  }
  return { columns: layout.columns, textColumn: layout.textColumn, batches: readRows(chunks, layout) };
}

interface ParsedRecord {
  record: string[];
  raw: string;
}

/** Collects records as each chunk is parsed, which spares a stream event for every row. */
class BatchParser extends Parser {
  records: ParsedRecord[] = [];

  override push(record: ParsedRecord | null): boolean {
    if (record) this.records.push(record);
    return true;
  }

  /** Parses a chunk, or ends the input. */
  feed(chunk?: string): Promise<unknown> {
    return new Promise((resolve) => (chunk === undefined ? this.end(resolve) : this.write(chunk, resolve)));
  }
}

async function* readRows(chunks: Chunks, layout: TableLayout): AsyncGenerator<(TableRow | BadRow)[]> {
  const parser = new BatchParser({ ...CSV_DIALECT, delimiter: layout.delimiter, raw: true });
  parser.on("error", () => {}); // `feed` returns it
  let line = 1;
  let skip = layout.skip;

  function* takeRows(): Generator<(TableRow | BadRow)[]> {
    const rows: (TableRow | BadRow)[] = [];
    for (const parsed of parser.records.splice(0)) {
      if (skip > 0) skip--;
      else if (parsed.record.some(isFilled) && !repeatsHeader(parsed.record, layout))
        rows.push(toRow(parsed, line, layout));
      line += countLineFeeds(parsed.raw);
      if (rows.length * layout.columns.length >= BATCH_CELLS) yield rows.splice(0);
    }
    yield rows;
  }

  let unfinished = 0;
  for await (const chunk of chunks) {
    check(await parser.feed(chunk), line);
    unfinished = parser.records.length > 0 ? 0 : unfinished + chunk.length;
    yield* takeRows();
    if (unfinished > FILE_LIMITS.lineLength) {
      const limit = `the limit of ${FILE_LIMITS.lineLength} characters`;
      throw new FragtagError("too-large", `The row on line ${line} is longer than ${limit}. Is a quote left open?`);
    }
  }
  const failure = await parser.feed();
  yield* takeRows();
  check(failure, line);
}

function check(failure: unknown, line: number): void {
  if (!failure) return;
  if (!(failure instanceof CsvError)) throw failure;
  if (failure.code !== "CSV_QUOTE_NOT_CLOSED") throw invalid(`The table cannot be read: ${failure.message}.`);
  throw invalid(`A quote opens a cell on line ${line} and is never closed. Close or remove it.`);
}

function toRow({ record, raw }: ParsedRecord, line: number, layout: TableLayout): TableRow | BadRow {
  const width = layout.columns.length;
  const refuse = (error: string): BadRow => {
    const last = record.slice(width - 1).join(layout.delimiter);
    return { line, error, cells: [...record.slice(0, width - 1), last] };
  };
  for (const [index, cell] of record.entries()) {
    if (!hasStrayQuotes(cell, raw)) continue;
    if (cell !== cell.trimEnd() && cell.trimEnd().endsWith('"')) record[index] = cell.trimEnd().slice(1, -1);
    // Stray quotes are read as text, but one that opens a cell takes in every row up to the next quote.
    else if (cell.includes("\n")) {
      const last = line + countLineFeeds(raw.trimEnd());
      return refuse(`A quote opens a cell and runs on to line ${last}, so these lines were not read. Close it.`);
    }
  }
  if (record.length > width && record.slice(width).some(isFilled)) {
    const fix = `Put quotes around a cell that holds ${JSON.stringify(layout.delimiter)}.`;
    return refuse(`The row has ${record.length} cells, but the header has ${width}. ${fix}`);
  }
  while (record.length < width) record.push("");
  record.length = width;
  return { line, text: record[layout.textColumn].trim(), cells: record };
}

/** The parser leaves the quotes on a cell whose closing quote is not followed by a delimiter. */
function hasStrayQuotes(cell: string, raw: string): boolean {
  return cell.startsWith('"') && !raw.includes(`"${cell.replaceAll('"', '""')}"`);
}

/** Files joined end to end keep their headers. */
function repeatsHeader(record: string[], { columns }: TableLayout): boolean {
  return columns.length > 1 && columns.every((name, index) => record[index]?.trim() === name);
}
