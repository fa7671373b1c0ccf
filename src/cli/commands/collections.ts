import { type DatabaseOptions, databaseCommand } from "../options.ts";
import { show } from "../output.ts";
import { table } from "../views/text.ts";
import { withWorkspace } from "../workspace.ts";

export const command = databaseCommand("collections", "List your collections and the starters", ["collections"]).action(
  (options: DatabaseOptions) =>
    withWorkspace(options, async (workspace) => {
      const collections = await workspace.list();
      const rows = collections.map(({ name, starter, stored, examples, automatic, queued }) => [
        name,
        stored ? (starter ?? "") : "(a starter, untaught)",
        ...[examples, automatic, queued].map(String),
      ]);
      await show(options, { collections }, () =>
        table([["collection", "built on", "examples", "automatic", "to review"], ...rows]),
      );
    }),
);
