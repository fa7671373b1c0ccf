import type { Chunks } from "./chunks.ts";
import { toFieldName } from "./column-names.ts";
import { checkRow, type Piece, type TextInput } from "./read-texts.ts";
import { isBadRow } from "./rows.ts";
import { openTable } from "./table.ts";
import { isFilled, type TableOptions } from "./table-header.ts";

/** A table's texts. Its `id` column is each record's `id`, and its other filled cells are the `meta`. */
export async function openTableTexts(chunks: Chunks, options: TableOptions): Promise<TextInput> {
  const { columns, textColumn, batches } = await openTable(chunks, options);
  const names = uniqueNames(columns);
  const idColumn = names.findIndex((name, index) => name === "id" && index !== textColumn);
  const metaColumns = [...columns.keys()].filter((index) => index !== textColumn && index !== idColumn);

  async function* pieces(): AsyncGenerator<Piece> {
    for await (const rows of batches) {
      yield rows.map((row) => {
        if (isBadRow(row)) return row;
        const { line, text, cells } = row;
        let meta: Record<string, string> | undefined;
        for (const index of metaColumns) {
          if (!isFilled(cells[index])) continue;
          meta ??= {};
          meta[names[index]] = cells[index].trim(); // a field name never starts with "_", so it is never `__proto__`
        }
        return checkRow({ line, text, id: cells[idColumn]?.trim() || undefined, meta, cells });
      });
    }
  }
  return { table: { columns, textColumn }, pieces: pieces() };
}

function uniqueNames(columns: string[]): string[] {
  const taken = new Set<string>();
  return columns.map((column, index) => {
    let name = toFieldName(column) || `column_${index + 1}`;
    while (taken.has(name)) name += `_${index + 1}`;
    taken.add(name);
    return name;
  });
}
