import { stringify } from "csv-stringify/sync";
import type { TaggedRecord } from "../text/record.ts";
import { isSameName } from "./column-names.ts";
import { type BadRow, isBadRow, type TextRow } from "./rows.ts";

/** Ends an added column's name where the user already has a column of that name. */
export const TAGGED_SUFFIX = "_tagged";
/** Stands between the values of a type that occurs more than once in a text. */
export const VALUE_SEPARATOR = " | ";

export interface TableShape {
  /** The input table's header. Other inputs get `id` and `text`, or `text` alone. */
  table?: { columns: string[]; textColumn: number };
  withId?: boolean;
  /** The collection's types, each of which gets a column. */
  types: string[];
  delimiter: string;
}

/** The user's columns, one for each type, and confidence. */
export function tableHeader(shape: TableShape): string {
  const names = [...ownColumns(shape)];
  for (let name of [...shape.types, "confidence"]) {
    const own = names.slice(0, ownColumns(shape).length);
    while (names.includes(name) || own.some((other) => isSameName(other, name))) name += TAGGED_SUFFIX;
    names.push(name);
  }
  return toLines([names], shape);
}

/** The lines below `tableHeader`. It takes the next of `rows` for each record. A bad row leaves its added cells empty. */
export function tableRows(
  shape: TableShape,
  rows: Iterable<TextRow | BadRow>,
  records: Iterable<TaggedRecord | BadRow>,
): string {
  const width = ownColumns(shape).length;
  const columnOf = new Map(shape.types.map((type, index) => [type, width + index]));
  const nextRow = rows[Symbol.iterator]();
  const lines = Array.from(records, (record) => {
    const cells = new Array<string>(width + shape.types.length + 1).fill("");
    for (const [column, cell] of ownCells(nextRow.next().value, shape).slice(0, width).entries()) cells[column] = cell;
    if (isBadRow(record)) return cells;
    for (const { label, text } of record.spans) {
      const column = columnOf.get(label);
      if (column !== undefined) cells[column] = cells[column] === "" ? text : cells[column] + VALUE_SEPARATOR + text;
    }
    cells[cells.length - 1] = String(record.confidence);
    return cells;
  });
  return toLines(lines, shape);
}

function ownColumns(shape: TableShape): string[] {
  return shape.table?.columns ?? (shape.withId ? ["id", "text"] : ["text"]);
}

function ownCells(row: TextRow | BadRow, shape: TableShape): string[] {
  if (row.cells) return row.cells;
  if (isBadRow(row)) return [];
  if (!shape.withId) return [row.text];
  return [typeof row.id === "string" ? row.id : (JSON.stringify(row.id) ?? ""), row.text];
}

const FORMULA = /^(?:\s*[=+\-@＝＋－＠]|[\t\r])/;
const NUMBER = /^-\d*[.,]?\d+(?:e[+-]?\d+)?$/i;

/** csv-stringify's `escape_formulas` would also turn a negative number, such as a longitude, into text. */
function keepAsText(cell: string): string {
  return FORMULA.test(cell) && !NUMBER.test(cell) ? `'${cell}` : cell;
}

/** Takes off the apostrophe that keeps a cell from running as a formula. */
export function withoutFormulaGuard(cell: string): string {
  return cell.startsWith("'") && FORMULA.test(cell.slice(1)) ? cell.slice(1) : cell;
}

function toLines(rows: string[][], { delimiter }: TableShape): string {
  // A spreadsheet set to another delimiter would otherwise start a cell, and so a formula, in mid-text.
  const quoted_match = /[;,\t\r]/;
  return stringify(
    rows.map((cells) => cells.map(keepAsText)),
    { delimiter, quoted_match },
  );
}
