import { type CollectionOptions, collectionCommand } from "../options.ts";
import { paint, printable, show, write } from "../output.ts";
import { withCollection } from "../workspace.ts";

export const command = collectionCommand("grammar", "Print the rules in their notation, also in a pipe", [
  "grammar -c address-uk --type postcode",
  "grammar -c mine > mine.rules",
  "grammar -c mine --json",
])
  .option("--type <type>", "only this type")
  .action((options: CollectionOptions & { type?: string }) =>
    withCollection(options, async (collection) => {
      if (options.json) return show(options, { grammars: await collection.grammars(options.type) }, () => []);
      const notation = await collection.notation(options.type);
      await write(process.stdout.isTTY ? notation.split("\n").map(highlight).join("\n") : notation);
    }),
  );

function highlight(line: string): string {
  return printable(line)
    .replace(/(?:^| )#[^"]*$/, paint.dim)
    .replace(/^\S+(?= ::=)/, paint.bold);
}
