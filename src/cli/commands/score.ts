import { type CollectionOptions, collectionCommand } from "../options.ts";
import { printable, show } from "../output.ts";
import { decimal, table } from "../views/text.ts";
import { withCollection } from "../workspace.ts";

export const command = collectionCommand("score", "Show how well a whole text fits each type, best first", [
  'score "Meredith Raod" -c address-uk',
  'score "IP1 3BX" -c address-uk --type postcode',
])
  .argument("<text>")
  .option("--type <type>", "only this type")
  .action((text: string, options: CollectionOptions & { type?: string }) =>
    withCollection(options, async (collection) => {
      const scores = await collection.score(text, options.type);
      await show(options, { scores }, () =>
        table([
          ["type", "membership", "cost", "closest rule"],
          ...scores.map(({ type, membership, cost, rule }) => [
            type,
            decimal(membership),
            decimal(cost.total),
            printable(rule ?? ""),
          ]),
        ]),
      );
    }),
  );
