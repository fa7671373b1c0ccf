import { Option } from "commander";
import type { NatsSettings } from "../../cluster/settings.ts";
import { LOG_LEVELS, type ServeOptions } from "../../server/options.ts";
import { addNatsOptions } from "../nats-options.ts";
import { type DatabaseOptions, databaseCommand, wholeNumber } from "../options.ts";
import { isForReading, paint, write } from "../output.ts";

type Options = DatabaseOptions & ServeOptions & NatsSettings;

const setting = (flags: string, help: string, variable: string) => new Option(flags, help).env(`FRAGTAG_${variable}`);

export const command = databaseCommand("serve", "Serve the HTTP API and the web page", [
  "serve",
  "serve --port 3000 --db shops.db",
  "serve --host 0.0.0.0   # with FRAGTAG_TOKEN set",
])
  .addOption(setting("--port <n>", "0 takes a free one", "PORT").default(8080).argParser(wholeNumber(0, 65_535)))
  .addOption(setting("--host <host>", "any but loopback needs a token", "HOST").default("127.0.0.1"))
  .addOption(setting("--token <token>", "lets a client read and write", "TOKEN"))
  .addOption(setting("--read-token <token>", "lets a client only read", "READ_TOKEN"))
  .addOption(
    setting("--log-level <level>", "for the JSON log on stderr", "LOG_LEVEL").choices(LOG_LEVELS).default("info"),
  );

addNatsOptions(command, "publish the collections for workers there").action(async (options: Options) => {
  // Loaded here, so that `fragtag --help` does not wait for it.
  const { serve } = await import("../../server/serve.ts");
  const companion = options.nats ? (await import("../../cluster/writer.ts")).clusterWriter(options) : undefined;
  const { url, closed } = await serve({ ...options, companion, handleSignals: true });
  const banner = `fragtag is at ${paint.bold(url)}, and its API reference at ${url}/docs. Stop it with Ctrl-C.`;
  // A server goes on though no one reads its stdout.
  await write(`${isForReading(options) ? banner : JSON.stringify({ url })}\n`).catch(() => {});
  await closed;
});
