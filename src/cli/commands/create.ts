import { STARTERS } from "../../bundled/models.ts";
import { type DatabaseOptions, databaseCommand } from "../options.ts";
import { show } from "../output.ts";
import { withWorkspace } from "../workspace.ts";

export const command = databaseCommand("create", "Make a collection: empty, or a copy of a starter", [
  "create parts",
  "create shops --from address-uk",
])
  .argument("<name>")
  .option("--from <starter>", STARTERS.join(", "))
  .action((name: string, options: DatabaseOptions & { from?: string }) =>
    withWorkspace(options, async (workspace) => {
      const info = await (await workspace.create(name, { from: options.from })).info();
      await show(options, info, () => [`Created ${name}${info.starter ? `, built on ${info.starter}` : ""}.`]);
    }),
  );
