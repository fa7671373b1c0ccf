import { checkText } from "../../text/example.ts";
import { TEXT_LIMITS } from "../../text/limits.ts";
import type { ExampleInput } from "../../text/record.ts";
import type { Chunks } from "../chunks.ts";
import { isSameName, toFieldName } from "../column-names.ts";
import { invalid } from "../json.ts";
import { type BadRow, type ExampleRow, isBadRow } from "../rows.ts";
import { openTable, type Table, type TableRow } from "../table.ts";
import { isFilled } from "../table-header.ts";
import { TAGGED_SUFFIX, VALUE_SEPARATOR, withoutFormulaGuard } from "../write-table.ts";
import { exampleRow, type LabelOptions, type Skip, UNLABELLED } from "./example-row.ts";
import { findValue, toSearchable } from "./find-value.ts";
import { locateFields } from "./locate-fields.ts";

/** How many rows decide which columns hold fields. */
const SAMPLE_ROWS = 200;

interface FieldColumn {
  index: number;
  label: string;
}

/** A table whose other columns hold the fields of its text column. Each value is located in the text. */
export async function* readFieldTable(chunks: Chunks, options: LabelOptions): AsyncGenerator<(ExampleRow | BadRow)[]> {
  const table = await openTable(chunks, options);
  const idColumn = table.columns.findIndex((name, index) => isSameName(name, "id") && index !== table.textColumn);
  let fields: FieldColumn[] | undefined;
  let waiting: (TableRow | BadRow)[] = [];

  function takeExamples(): (ExampleRow | BadRow)[] {
    const sample = waiting.slice(0, SAMPLE_ROWS).filter((row): row is TableRow => !isBadRow(row));
    fields ??= chooseFields(table, sample, options);
    const columns = fields;
    return waiting
      .splice(0)
      .map((row) =>
        isBadRow(row)
          ? { line: row.line, error: row.error }
          : exampleRow(row.line, () => readRow(row, columns, idColumn, options), options),
      );
  }

  for await (const rows of table.batches) {
    waiting = waiting.concat(rows);
    if (fields || waiting.length >= SAMPLE_ROWS) yield takeExamples();
  }
  if (waiting.length > 0) yield takeExamples();
}

function valuesIn(cell: string): string[] {
  return withoutFormulaGuard(cell.trim()).split(VALUE_SEPARATOR).filter(isFilled);
}

function readRow(row: TableRow, fields: FieldColumn[], idColumn: number, options: LabelOptions): ExampleInput | Skip {
  const text = withoutFormulaGuard(row.text);
  checkText(text);
  const values = fields.flatMap(({ index, label }) => valuesIn(row.cells[index]).map((value) => ({ label, value })));
  if (values.length === 0 && fields.length > 0 && !options.keepEmpty) return UNLABELLED;
  return { text, spans: locateFields(text, values), id: row.cells[idColumn]?.trim() || undefined };
}

function chooseFields(table: Table, sample: TableRow[], options: LabelOptions): FieldColumn[] {
  const { columns, textColumn } = table;
  const indexes = options.fields?.map((name) => columnNamed(columns, name)) ?? likelyFields(table, sample, options);
  if (indexes.length === 0 && options.type === undefined) {
    throw invalid(
      `No other column holds parts of "${columns[textColumn]}". Name the columns with --fields, ` +
        "or pass --type to teach each text as one fragment.",
    );
  }
  return indexes.map((index) => ({ index, label: labelOf(columns[index], options.types) }));
}

function columnNamed(columns: string[], name: string): number {
  const index = columns.findIndex((column) => isSameName(column, name));
  if (index < 0) throw invalid(`--fields names "${name}", but the columns are: ${columns.slice(0, 30).join(", ")}.`);
  return index;
}

function labelOf(header: string, types: readonly string[] = []): string {
  const full = toFieldName(header);
  const name = full.endsWith(TAGGED_SUFFIX) ? full.slice(0, -TAGGED_SUFFIX.length) : full;
  return types.find((type) => type === header) ?? types.find((type) => isSameName(type, name)) ?? name;
}

/** Columns in which at least half of the values are in the text. One that is empty in the sample may fill later. */
function likelyFields({ columns, textColumn }: Table, sample: TableRow[], options: LabelOptions): number[] {
  const rows = sample.filter((row) => row.text.length <= TEXT_LIMITS.textLength);
  const texts = rows.map((row) => toSearchable(row.text));
  const names = columns.map(toFieldName);
  const present = new Set(names);

  const left: string[] = [];
  let anyFound = false;
  const kept = [...columns.keys()].filter((index) => {
    if (index === textColumn || ["id", "confidence"].includes(labelOf(columns[index]))) return false;
    const found = rows.flatMap((row, at) =>
      valuesIn(row.cells[index])
        .slice(0, 1)
        .map((value) => findValue(texts[at], value).length > 0),
    );
    // Beside `city_tagged`, the corrected column of a tagged file, `city` is the user's older one.
    const isUsable = names[index] !== "" && !present.has(names[index] + TAGGED_SUFFIX);
    const isField = isUsable && found.filter(Boolean).length * 2 >= found.length;
    anyFound ||= isField && found.length > 0;
    if (!isField && found.length > 0) left.push(JSON.stringify(columns[index] || `column ${index + 1}`));
    return isField;
  });
  if (left.length > 0) {
    options.onNote?.(`These columns were not read as fields of the text: ${left.join(", ")}. Choose with --fields.`);
  }
  return anyFound ? kept : [];
}
