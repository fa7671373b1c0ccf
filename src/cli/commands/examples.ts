import type { ExampleQuery } from "../../collection/types.ts";
import { type CollectionOptions, collectionCommand, wholeNumber } from "../options.ts";
import { isForReading, paint, showEach } from "../output.ts";
import { colouredText } from "../views/record.ts";
import { count, table } from "../views/text.ts";
import { withCollection } from "../workspace.ts";

const SHOWN = 20;

export const command = collectionCommand(
  "examples",
  "List the examples that you taught, newest first, with their ids",
  ["examples -c mine", 'examples -c mine --search "Mill Lane"', "examples -c mine --automatic"],
)
  .option("--search <words>", "only texts that hold these words")
  .option("--type <type>", "only examples with a span of this type")
  .option("--automatic", "only those that tag --learn added")
  .option("--limit <n>", `default: ${SHOWN} at a terminal, all in a pipe`, wholeNumber(1))
  .option("--offset <n>", "pass over this many first", wholeNumber(0))
  .action((options: CollectionOptions & ExampleQuery) =>
    withCollection(options, async (collection) => {
      const { search, type, automatic, offset, limit = isForReading(options) ? SHOWN : Infinity } = options;
      const { examples, total } = await collection.examples({ search, type, automatic, offset, limit });
      const rows = () =>
        examples.map((example) => [
          String(example.id),
          colouredText(example, { brackets: true }) + (example.automatic ? paint.dim("  (automatic)") : ""),
        ]);
      await showEach(
        options,
        examples.map((example) => ({ ...example, changes: undefined })),
        () => [
          ...(examples.length > 0 ? table([["id", "example"], ...rows()]) : []),
          paint.dim(`${examples.length} of ${count(total, "example")}.`),
        ],
      );
    }),
  );
