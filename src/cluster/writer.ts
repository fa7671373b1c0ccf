import { setTimeout as sleep } from "node:timers/promises";
import type { Logger } from "pino";
import type { Workspace } from "../collection/workspace.ts";
import { stayConnected } from "./link.ts";
import { LinkLog } from "./link-log.ts";
import { Publisher } from "./publisher.ts";
import { takeDoubts } from "./review.ts";
import { type NatsSettings, natsServers } from "./settings.ts";

/** What a stop may spend on the last changes. Those that miss it are published at the next start. */
const LAST_CHANGES_MS = 5_000;

/**
 * Checks the settings, and gives a server's companion: it publishes the workspace's collections and takes in doubtful
 * texts, in the background, whether or not NATS is there yet. The companion returns the function that stops it.
 */
export function clusterWriter(settings: NatsSettings): (workspace: Workspace, log: Logger) => () => Promise<void> {
  const servers = natsServers(settings);
  return (workspace, log) => {
    const stopping = new AbortController();
    const { signal } = stopping;
    const linkLog = new LinkLog(log);
    let disconnect = async () => {};
    const options = { name: "fragtag writer", signal, onTrouble: (trouble: Error) => linkLog.trouble(trouble) };
    const running = stayConnected(servers, options, async (link) => {
      linkLog.connected(link);
      disconnect = () => link.connection.close();
      const tasks = [new Publisher(link, workspace, log).run(signal), takeDoubts(link, workspace, log, signal)];
      await Promise.race(tasks);
      if (signal.aborted) await Promise.all(tasks);
    });
    return async () => {
      stopping.abort();
      await Promise.race([running, sleep(LAST_CHANGES_MS, undefined, { ref: false })]);
      await disconnect();
    };
  };
}
