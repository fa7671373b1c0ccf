import type { TextInput } from "../../formats/read-texts.ts";
import { tableHeader } from "../../formats/write-table.ts";
import type { InputFile } from "../input.ts";
import { write } from "../output.ts";
import type { Progress } from "../progress.ts";
import { count } from "../views/text.ts";
import type { Layout, Rendered } from "./render.ts";

export interface PrintOptions {
  output: "pretty" | "jsonl" | "csv" | "tsv";
  bom?: boolean;
}

/** Chooses the layout, and writes a table's header. */
export async function startOutput(
  collection: { model(): Promise<{ types(): { type: string }[] }> },
  input: Partial<TextInput>,
  { output, bom }: PrintOptions,
): Promise<Layout> {
  if (output === "pretty" || output === "jsonl") return output;
  const types = (await collection.model()).types().map(({ type }) => type);
  const shape = { table: input.table, withId: input.withId, types, delimiter: output === "csv" ? "," : "\t" };
  await write((bom ? "\uFEFF" : "") + tableHeader(shape));
  return shape;
}

export type Print = (rendered: Rendered) => Promise<void>;

/** Writes each piece's records, reports its bad rows, and shows how far the file has come. */
export function printer(file: InputFile, progress?: Progress): Print {
  const started = performance.now();
  let total = 0;
  return ({ output, rows, bad }) => {
    for (const row of bad) file.report(row);
    total += rows;
    const rate = Math.round((total * 1000) / (performance.now() - started));
    progress?.update(file.done, `${count(total, "text")}, ${count(rate, "text")} a second`);
    return write(output);
  };
}
