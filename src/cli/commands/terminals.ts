import { Option } from "commander";
import type { Collection } from "../../collection/collection.ts";
import { FragtagError } from "../../errors.ts";
import { readTerminals } from "../../formats/read-terminals.ts";
import { InputFile } from "../input.ts";
import { type CollectionOptions, collectionCommand, encodingOption } from "../options.ts";
import { printable, show } from "../output.ts";
import { count, table } from "../views/text.ts";
import { withCollection, withWorkspace } from "../workspace.ts";

interface Options extends CollectionOptions {
  set?: string;
  remove?: string;
  encoding?: string;
}

export const command = collectionCommand("terminals", "List the fuzzy sets that rules are made of, or change them", [
  "terminals -c address-uk",
  "terminals streetending -c address-uk > endings.json",
  "terminals -c address-uk --set endings.json",
])
  .argument("[name]", "print this one in full, as JSON that --set reads")
  .option("--set <file>", "add or replace the terminals in a JSON file")
  .addOption(new Option("--remove <name>", "undo your own addition or change").conflicts("set"))
  .addOption(encodingOption())
  .action((name: string | undefined, options: Options) => {
    if (options.set !== undefined) return set(new InputFile(options.set), options);
    return withCollection(options, async (collection) => {
      if (options.remove === undefined) return print(collection, name, options);
      await collection.removeTerminal(options.remove);
      await show(options, { removed: options.remove }, () => [`Removed your terminal ${options.remove}.`]);
    });
  });

async function set(file: InputFile, options: Options): Promise<void> {
  const terminals = await file.naming(readTerminals(file, options.encoding));
  await withWorkspace(options, async (workspace) => {
    const collection = await workspace.collection(options.collection, { create: true });
    await file.naming(collection.setTerminal(...terminals));
  });
  const names = terminals.map(({ name }) => name);
  await show(options, { set: names }, () => [`Set ${count(names.length, "terminal")}: ${names.join(", ")}.`]);
}

async function print(collection: Collection, name: string | undefined, options: Options): Promise<void> {
  const terminals = await collection.terminals();
  if (name === undefined) {
    const rows = terminals.map(({ name, within = "", own, description = "" }) => [
      own ? `${name} (yours)` : name,
      within,
      printable(description),
    ]);
    return show(options, { terminals }, () => table([["terminal", "within", "description"], ...rows]));
  }
  const found = terminals.find((terminal) => terminal.name === name);
  if (!found)
    throw new FragtagError("not-found", `There is no terminal ${JSON.stringify(name)}. Leave it out to list all.`);
  const definition = { ...found, own: undefined };
  await show(options, definition, () => JSON.stringify(definition, null, 2).split("\n").map(printable));
}
