import { checkText } from "../text/example.ts";
import { type Chunks, peek, readChunks } from "./chunks.ts";
import { detectFormat, type TextFormat } from "./detect.ts";
import { invalid, isObject, parseJson, toBadRow } from "./json.ts";
import { aboutItem, readJsonItems } from "./json-items.ts";
import { type LineBlock, mapLines, readLineBlocks } from "./lines.ts";
import { type BadRow, type Bytes, isBadRow, type TextRow } from "./rows.ts";
import type { TableOptions } from "./table-header.ts";

export interface TextOptions extends TableOptions {
  /** Default: from `name`'s extension and the first line. */
  format?: TextFormat;
  /** The file's name. */
  name?: string;
  /** A WHATWG label. A byte-order mark overrides it. Default: UTF-8. */
  encoding?: string;
}

/** About 64 kB of input. Lines are left unparsed, so that the thread which tags them does that work too. */
export type Piece = (LineBlock & { format: "lines" | "jsonl"; key: string }) | (TextRow | BadRow)[];

export interface TextInput {
  /** The input is JSON, whose records may each have an `id`. */
  withId?: boolean;
  /** A table's header. */
  table?: { columns: string[]; textColumn: number };
  pieces: AsyncIterable<Piece>;
}

/** The texts of a file, in batches and in constant memory. A row that cannot be tagged is a `BadRow` in its place. */
export async function* readTexts(source: Bytes, options: TextOptions = {}): AsyncGenerator<(TextRow | BadRow)[]> {
  for await (const piece of (await openTexts(source, options)).pieces) {
    const rows = rowsOf(piece);
    if (rows.length > 0) yield rows;
  }
}

/** `readTexts` in two steps, for callers that need the header or share the parsing out: see `rowsOf`. */
export async function openTexts(source: Bytes, options: TextOptions = {}): Promise<TextInput> {
  const text = readChunks(source, options.encoding);
  const { head, chunks } = options.format ? { head: "", chunks: text } : await peek(text, 1);
  const format = options.format ?? detectFormat(head, options.name, options.column !== undefined);
  const key = options.column ?? "text";
  if (format === "lines" || format === "jsonl")
    return { withId: format === "jsonl", pieces: linePieces(chunks, format, key) };
  if (format === "json") return { withId: true, pieces: itemPieces(chunks, key) };
  if (format === "csv" || format === "tsv") return (await import("./table-texts.ts")).openTableTexts(chunks, options);
  throw invalid(`${options.name} holds labels, not texts to tag. Use learn or eval, or pass --input lines.`);
}

export function rowsOf(piece: Piece): (TextRow | BadRow)[] {
  if (Array.isArray(piece)) return piece;
  if (piece.format === "lines") return mapLines(piece, (text, line) => checkRow({ line, text }));
  return mapLines(piece, (source, line) => jsonRow(source, line, piece.key));
}

export function checkRow(row: TextRow): TextRow | BadRow {
  try {
    checkText(row.text);
    return row;
  } catch (error) {
    return row.cells ? { ...toBadRow(error, row.line), cells: row.cells } : toBadRow(error, row.line);
  }
}

function jsonRow(source: string, line: number, key: string): TextRow | BadRow {
  try {
    const value = parseJson(source);
    if (typeof value === "string") return checkRow({ line, text: value });
    const text = isObject(value) ? value[key] : undefined;
    if (isObject(value) && typeof text === "string") return checkRow({ line, text, id: value.id, meta: value.meta });
    return { line, error: `Expected an object with a string under "${key}". Name another key with --column.` };
  } catch (error) {
    return toBadRow(error, line);
  }
}

async function* linePieces(chunks: Chunks, format: "lines" | "jsonl", key: string): AsyncGenerator<Piece> {
  for await (const block of readLineBlocks(chunks)) yield isBadRow(block) ? [block] : { ...block, format, key };
}

async function* itemPieces(chunks: Chunks, key: string): AsyncGenerator<Piece> {
  for await (const items of readJsonItems(chunks)) {
    yield items.map((item) => {
      const row = jsonRow(item.source, item.line, key);
      return isBadRow(row) ? { line: row.line, error: aboutItem(item, row.error) } : row;
    });
  }
}
