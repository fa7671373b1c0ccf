import { toExample } from "../../text/example.ts";
import type { ExampleInput } from "../../text/record.ts";
import { toBadRow } from "../json.ts";
import type { BadRow, ExampleRow } from "../rows.ts";
import type { TableOptions } from "../table-header.ts";
import type { OffsetUnit } from "./offset-units.ts";

export interface LabelOptions extends TableOptions {
  /** Makes each whole text one fragment of this type. For a RegexGenerator dataset, it labels the matches. */
  type?: string;
  /** What a JSON file's offsets count. Default: the unit of the tool that wrote it. */
  offsets?: OffsetUnit;
  /** A table's columns that hold fields. Default: those whose values are mostly found in the text. */
  fields?: string[];
  /** The collection's types. A column headed `Post Code` then teaches `postcode`, not a new type. */
  types?: readonly string[];
  /** Teaches a doccano or table row without labels as "nothing here". By default it counts as not yet labelled. */
  keepEmpty?: boolean;
  /** Hears what concerns the whole file, such as the columns that were left out. */
  onNote?(note: string): void;
}

/** Why the file itself rules a row out. */
export interface Skip {
  skip: string;
}

export const UNLABELLED: Skip = {
  skip: 'It has no labels, and may not have been looked at. Pass --keep-empty to teach such rows as "nothing here".',
};

/** Checks what `read` makes of a row. A `FragtagError` from either step is reported on the row's line. */
export function exampleRow(line: number, read: () => ExampleInput | Skip, options: LabelOptions): ExampleRow | BadRow {
  try {
    const input = read();
    if ("skip" in input) return { line, error: input.skip, skipped: true };
    const example = toExample({ ...input, type: input.type ?? options.type });
    return { line, example: { ...example, id: input.id ?? undefined, meta: input.meta ?? undefined } };
  } catch (error) {
    return toBadRow(error, line);
  }
}
