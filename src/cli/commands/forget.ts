import type { Command } from "commander";
import { type CollectionOptions, collectionCommand, repeated, wholeNumber } from "../options.ts";
import { show } from "../output.ts";
import { changeLines } from "../views/changes.ts";
import { count } from "../views/text.ts";
import { withCollection } from "../workspace.ts";

export const command = collectionCommand("forget", "Remove examples, and what was learned from them", [
  "forget 12 13 -c mine",
  "forget --automatic -c mine",
])
  .argument("[ids...]", "as the examples command lists them", repeated(wholeNumber(0)))
  .option("--automatic", "all that tag --learn added")
  .action((given: number[], options: CollectionOptions & { automatic?: boolean }, self: Command) => {
    const ids = [...new Set(given)];
    if (ids.length > 0 === (options.automatic === true)) self.error("error: give either ids or --automatic");
    return withCollection(options, async (collection) => {
      const changes = options.automatic ? undefined : await collection.forget(ids);
      const forgotten = options.automatic ? await collection.forgetAutomatic() : ids.length;
      await show(options, { forgotten, changes }, () => [
        `Forgot ${count(forgotten, "example")}.`,
        ...changeLines(changes ?? []),
      ]);
    });
  });
