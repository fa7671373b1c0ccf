import { Command, Option } from "commander";
import type { NatsSettings } from "../../cluster/settings.ts";
import type { LogLevel } from "../../server/telemetry.ts";
import { addNatsOptions } from "../nats-options.ts";

const SIGNALS = ["SIGTERM", "SIGINT"] as const;

const EXAMPLES = `
A worker uses one core and no database. Run one for each core, on any number of machines.

Examples:
  fragtag worker --nats nats://127.0.0.1:4222
  fragtag worker --nats tls://nats.internal --nats-creds worker.creds`;

export const command = new Command("worker")
  .description("Tag records from NATS JetStream, with the collections that a server publishes there")
  .addOption(
    new Option("--log-level <level>", "for the JSON log on stderr")
      .env("FRAGTAG_LOG_LEVEL")
      .choices(["debug", "info", "warn", "error", "silent"])
      .default("info"),
  )
  // Every command takes it, so that a script can pass the same options to all.
  .addOption(new Option("--db <path>").hideHelp())
  .addHelpText("after", EXAMPLES);

addNatsOptions(command, "where the records come from").action(
  async (options: NatsSettings & { logLevel: LogLevel }) => {
    if (!options.nats) command.error("error: give --nats URL, or set FRAGTAG_NATS");
    const stopping = new AbortController();
    // A second signal ends the process at once.
    const stop = () => {
      for (const signal of SIGNALS) process.off(signal, stop);
      stopping.abort();
    };
    for (const signal of SIGNALS) process.on(signal, stop);
    const { runWorker } = await import("../../cluster/worker.ts");
    const log = (await import("../../server/telemetry.ts")).createLog(options.logLevel);
    await runWorker(options, log, stopping.signal);
    log.info("stopped");
  },
);
