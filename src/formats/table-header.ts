import { parse } from "csv-parse/sync";
import { isSameName } from "./column-names.ts";
import { invalid } from "./json.ts";

export interface TableOptions {
  /** The column that holds the text, by name or by number from 1. Default: `text`. */
  column?: string;
  /** The character between cells. Default: whichever of comma, semicolon, tab and bar splits the header. */
  delimiter?: string;
  /** False if the first row is data. */
  header?: boolean;
}

export interface TableLayout {
  delimiter: string;
  /** How many records come before the first row of data: titles, empty rows and the header. */
  skip: number;
  columns: string[];
  textColumn: number;
}

export const CSV_DIALECT = { record_delimiter: "\n", relax_column_count: true, relax_quotes: true, ltrim: true };

const TITLE_ROWS = 4;
const DELIMITERS = [",", ";", "\t", "|"];
/** No table holds this, so it reads each line as one cell. */
const NO_DELIMITER = "\0\0";

export function isFilled(cell: string): boolean {
  return cell.trim() !== "";
}

interface Candidate {
  delimiter: string;
  index: number;
  cells: string[];
  filled: number;
  /** The next row, and most of those below, have its width. */
  fits?: true;
}

/** Finds the delimiter and the header in a table's first lines: the header is the row that names the text column. */
export function findLayout(head: string, options: TableOptions): TableLayout {
  const wanted = options.column ?? "text";
  const declared = options.delimiter?.replace(/^(tab|\\t)$/, "\t") ?? /^"?sep=(.)"?\n/i.exec(head)?.[1];
  if (declared !== undefined && !/^[^"\n\r]$/u.test(declared)) {
    throw invalid("--delimiter takes one character other than a quote, or the word tab.");
  }
  const samples = (declared ? [declared] : DELIMITERS).map((delimiter) => sampleRows(head, delimiter));

  const named = samples.flatMap((rows) => headerAmong(rows, wanted) ?? []);
  if (options.header !== false && named.length > 0) {
    const header = named.reduce((best, row) => (isBetter(row, best) ? row : best));
    return toLayout(header, columnNamed(header.cells, wanted), header.index + 1, declared);
  }

  const first = firstFullRow(samples, options.header !== false);
  const number = /^\d+$/.test(wanted) ? Number(wanted) : 0;
  if (first && number >= 1 && number <= first.cells.length) {
    if (options.header !== false) return toLayout(first, number - 1, first.index + 1, declared);
    const cells = first.cells.map((_, index) => `column_${index + 1}`);
    return toLayout({ ...first, cells }, number - 1, 0, declared);
  }
  if (options.header === false) {
    throw invalid(`With --no-header, --column takes a number from 1 to ${first?.cells.length ?? 1}.`);
  }
  const names = (first?.cells ?? []).filter(isFilled).map((cell) => JSON.stringify(cell.trim().slice(0, 40)));
  throw invalid(
    `No column is named "${wanted}". Pass --column with the one that holds the text: ${names.slice(0, 30).join(", ")}. ` +
      "If the file has no header, pass --no-header --column NUMBER, or --input lines.",
  );
}

function sampleRows(head: string, delimiter: string): Candidate[] {
  // The sample may end inside a quoted cell.
  const records: string[][] = parse(head, { ...CSV_DIALECT, delimiter, skip_records_with_error: true });
  return records
    .map((cells, index) => ({ delimiter, index, cells, filled: cells.filter(isFilled).length }))
    .filter((row) => row.filled > 0);
}

/** The first row that names the column, unless that is a title with the same word, just above a row that fits. */
function headerAmong(rows: Candidate[], wanted: string): Candidate | undefined {
  const names = (row: Candidate) => row.cells.some((cell) => isSameName(cell, wanted));
  const first = rows.findIndex(names);
  if (first < 0) return undefined;
  const fitting = rows.slice(first, first + TITLE_ROWS + 1).find((row, offset) => {
    const alike = rows.slice(first + offset + 1).map((below) => below.cells.length === row.cells.length);
    return names(row) && row.filled > 1 && alike[0] && alike.filter(Boolean).length * 2 > alike.length;
  });
  return fitting ? { ...fitting, fits: true } : rows[first];
}

function isBetter(row: Candidate, other: Candidate): boolean {
  if (row.fits !== other.fits) return row.fits === true;
  return (row.filled - other.filled || row.cells.length - other.cells.length) > 0;
}

/** Without a name to look for: the first row of the commonest width, under the delimiter that splits rows most evenly. */
function firstFullRow(samples: Candidate[][], belowTitles: boolean): Candidate | undefined {
  const groups = samples.flatMap((rows) =>
    [...new Set(rows.map((row) => row.cells.length))].map((width) => rows.filter((row) => row.cells.length === width)),
  );
  // Texts hold commas far more often than the other delimiters, so a tie goes to the later one.
  const split = groups.filter((rows) => rows[0].cells.length > 1).reverse();
  const [rows] = split.sort((a, b) => b.length - a.length);
  if (!rows || rows.length * 2 <= samples[0].length) return samples[0][0];
  return (belowTitles && rows.find((row) => row.filled > 1)) || rows[0];
}

function columnNamed(cells: string[], wanted: string): number {
  const alike = cells.flatMap((cell, index) => (isSameName(cell, wanted) ? [index] : []));
  const exact = alike.filter((index) => cells[index].trim() === wanted);
  const chosen = exact.length === 1 ? exact : alike;
  if (chosen.length === 1) return chosen[0];
  const numbers = alike.map((index) => index + 1).join(" and ");
  throw invalid(`Columns ${numbers} are each named "${wanted}". Pass --column with the number of the one to read.`);
}

function toLayout(header: Candidate, textColumn: number, skip: number, declared: string | undefined): TableLayout {
  const columns = header.cells.map((cell) => cell.trim());
  // Under a one-cell header, an unquoted comma is part of the text.
  const delimiter = declared ?? (columns.length === 1 ? NO_DELIMITER : header.delimiter);
  return { delimiter, skip, columns, textColumn };
}
