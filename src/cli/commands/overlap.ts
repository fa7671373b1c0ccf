import { type CollectionOptions, collectionCommand } from "../options.ts";
import { show } from "../output.ts";
import { decimal, table } from "../views/text.ts";
import { withCollection } from "../workspace.ts";

export const command = collectionCommand("overlap", "Show how far one grammar lies within another", [
  "overlap city locality -c address-uk",
  'overlap "word streetending" street -c address-uk',
])
  .argument("<source>", "a type's name or a rule")
  .argument("<target>", "a type's name or a rule")
  .action((source: string, target: string, options: CollectionOptions) =>
    withCollection(options, async (collection) => {
      const result = await collection.overlap(source, target);
      const { total, insertions, deletions, substitutions } = result.cost;
      await show(options, result, () =>
        table([
          ["overlap", "cost", "insertions", "deletions", "substitutions"],
          [result.overlap, total, insertions, deletions, substitutions].map(decimal),
        ]),
      );
    }),
  );
