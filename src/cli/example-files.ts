import { type Command, Option } from "commander";
import { EXAMPLE_FORMATS, type ExampleFormat } from "../formats/detect.ts";
import { OFFSET_UNITS, type OffsetUnit } from "../formats/labels/offset-units.ts";
import { readExamples } from "../formats/read-examples.ts";
import { type BadRow, type ExampleRow, isBadRow } from "../formats/rows.ts";
import { InputFile } from "./input.ts";
import { addFileOptions, type FileOptions } from "./options.ts";
import { note } from "./output.ts";

export interface ExampleFileOptions extends FileOptions<ExampleFormat> {
  type?: string;
  fields?: string[];
  offsets?: OffsetUnit;
  keepEmpty?: boolean;
}

export function addExampleFileOptions(command: Command): Command {
  command.option("--type <type>", "each whole text is one fragment of this type; or, a RegexGenerator file's label");
  return addFileOptions(command, EXAMPLE_FORMATS)
    .option("--fields <a,b>", "a table's columns that hold fields (default: those found in the text)", (list) =>
      list.split(","),
    )
    .addOption(new Option("--offsets <unit>", "default: that of the tool that wrote the file").choices(OFFSET_UNITS))
    .option("--keep-empty", 'a doccano or table row without labels means "nothing here"');
}

/** Labelled files, as `learn` and `eval` read them. Each row that is not used is reported and counted. */
export class ExampleFiles {
  readonly unused = { skipped: 0, failed: 0 };
  readonly #files: InputFile[];
  readonly #options: ExampleFileOptions;

  constructor(paths: string[], options: ExampleFileOptions) {
    this.#files = paths.map((path) => new InputFile(path));
    this.#options = options;
  }

  /** `types` are the collection's, which a table's headers are matched to. */
  async *batches(types: string[]): AsyncGenerator<{ file: InputFile; rows: ExampleRow[] }> {
    for (const file of this.#files) {
      const onNote = (message: string) => note(`${file.name}: ${message}`, "yellow");
      const options = { ...this.#options, format: this.#options.input, name: file.path, types, onNote };
      let isEmpty = true;
      for await (const batch of file.namingEach(readExamples(file, options))) {
        isEmpty = false;
        for (const row of batch) if (isBadRow(row)) this.reject(file, row);
        const rows = batch.filter((row): row is ExampleRow => !isBadRow(row));
        if (rows.length > 0) yield { file, rows };
      }
      if (isEmpty) onNote("It holds no rows.");
    }
  }

  reject(file: InputFile, row: BadRow): void {
    this.unused[row.skipped ? "skipped" : "failed"]++;
    file.report(row);
  }
}
