import { FragtagError } from "../../errors.ts";
import { readCollection } from "../../formats/collection-export.ts";
import { limitInlining } from "../compiler.ts";
import { InputFile } from "../input.ts";
import { type DatabaseOptions, databaseCommand, encodingOption } from "../options.ts";
import { show } from "../output.ts";
import { count } from "../views/text.ts";
import { withWorkspace } from "../workspace.ts";

interface Options extends DatabaseOptions {
  collection?: string;
  replace?: boolean;
  encoding?: string;
}

export const command = databaseCommand("import", "Store an exported collection, whole or not at all", [
  "import mine.fragtag.jsonl",
  "import mine.fragtag.jsonl -c copy",
])
  .argument("<file>", "what the export command printed")
  .option("-c, --collection <name>", "default: the name in the file")
  .option("--replace", "erase any collection that has the name")
  .addOption(encodingOption())
  .action(async (path: string, options: Options) => {
    limitInlining("learning");
    const file = new InputFile(path);
    const data = await file.naming(readCollection(file, options));
    await withWorkspace(options, async (workspace) => {
      const collection = await workspace
        .import(data, { name: options.collection, replace: options.replace })
        .catch((error) => {
          if (!(error instanceof FragtagError && error.kind === "conflict")) throw error;
          throw new FragtagError("conflict", `${error.message} The options are -c NAME and --replace.`);
        });
      const info = await collection.info();
      await show(options, info, () => [`Imported ${info.name}, with ${count(info.examples, "example")}.`]);
    });
  });
