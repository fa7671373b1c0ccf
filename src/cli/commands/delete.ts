import { FragtagError } from "../../errors.ts";
import { type DatabaseOptions, databaseCommand } from "../options.ts";
import { show } from "../output.ts";
import { count } from "../views/text.ts";
import { withWorkspace } from "../workspace.ts";

export const command = databaseCommand("delete", "Erase a collection; a taught starter goes back to how it came", [
  "delete parts --yes",
])
  .argument("<name>")
  .option("--yes", "confirm, since it cannot be undone")
  .action((name: string, options: DatabaseOptions & { yes?: boolean }) =>
    withWorkspace(options, async (workspace) => {
      const found = (await workspace.list()).find((collection) => collection.name === name);
      if (found?.stored && !options.yes) {
        const loss = `This erases ${name} and its ${count(found.examples, "example")} for good.`;
        throw new FragtagError("conflict", `${loss} Add --yes to go ahead.`);
      }
      await workspace.delete(name);
      await show(options, { deleted: name }, () => [`Deleted all that was taught to ${name}.`]);
    }),
  );
