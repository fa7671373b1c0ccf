import type { Command } from "commander";
import { readWhole } from "../../formats/chunks.ts";
import { InputFile } from "../input.ts";
import { type CollectionOptions, collectionCommand, encodingOption } from "../options.ts";
import { show, write } from "../output.ts";
import { withCollection, withWorkspace } from "../workspace.ts";

interface Options extends CollectionOptions {
  clear?: boolean;
  encoding?: string;
}

export const command = collectionCommand("rules", "Print the rules that you wrote, or replace them with a file's", [
  "rules orders.rules -c mine",
  "rules -c mine",
  "rules -c mine --clear",
])
  .argument("[file]", "rules in the notation that the grammar command prints")
  .option("--clear", "remove all written rules; learned ones stay")
  .addOption(encodingOption())
  .action((path: string | undefined, options: Options, self: Command) => {
    if (path !== undefined && options.clear) self.error("error: give a file or --clear, not both");
    if (path !== undefined) return load(new InputFile(path), options);
    return withCollection(options, async (collection) => {
      if (options.clear) {
        await collection.setRules("");
        return show(options, { rules: "" }, () => [`${collection.name} has no written rules now.`]);
      }
      const rules = await collection.rules();
      await (options.json ? show(options, { rules }, () => []) : write(rules));
    });
  });

async function load(file: InputFile, options: Options): Promise<void> {
  const rules = await file.naming(readWhole(file, options.encoding));
  await withWorkspace(options, async (workspace) => {
    const collection = await workspace.collection(options.collection, { create: true });
    await file.naming(collection.setRules(rules));
    await show(options, { rules }, () => [`${collection.name} now has the written rules of ${file.name}.`]);
  });
}
