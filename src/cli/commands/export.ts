import { Option } from "commander";
import { writeCollection } from "../../formats/collection-export.ts";
import { EXAMPLE_OUTPUTS, type ExampleOutput, writeExamples } from "../../formats/write-examples.ts";
import { type CollectionOptions, collectionCommand } from "../options.ts";
import { write, writeAll } from "../output.ts";
import { withCollection } from "../workspace.ts";

export const command = collectionCommand("export", "Print a whole collection, or only its examples or grammars", [
  "export -c mine > mine.fragtag.jsonl",
  "export -c mine --format conll > mine.conll",
])
  .addOption(
    new Option("--format <format>", "all of it for import, the examples, or the rules")
      .choices(["collection", ...EXAMPLE_OUTPUTS, "grammar"])
      .default("collection"),
  )
  .action((options: CollectionOptions & { format: "collection" | ExampleOutput | "grammar" }) =>
    withCollection(options, async (collection) => {
      const { format } = options;
      if (format === "grammar") return write(await collection.notation());
      const data = await collection.export();
      await writeAll(format === "collection" ? writeCollection(data) : writeExamples(data.examples, format));
    }),
  );
