import { type DatabaseOptions, databaseCommand } from "../options.ts";
import { show } from "../output.ts";
import { withWorkspace } from "../workspace.ts";

export const command = databaseCommand("backup", "Copy the whole database, consistently even while it is served", [
  "backup monday.db",
  "collections --db monday.db",
])
  .argument("<file>", "a new file; use it later as --db")
  .action((path: string, options: DatabaseOptions) =>
    withWorkspace(options, async (workspace) => {
      await workspace.backup(path);
      await show(options, { backup: path }, () => [`Copied ${options.db} to ${path}.`]);
    }),
  );
