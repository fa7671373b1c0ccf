import { once } from "node:events";
import { createServer, type Server as HttpServer } from "node:http";
import type { AddressInfo } from "node:net";
import { setFlagsFromString } from "node:v8";
import { Workspace } from "../collection/workspace.ts";
import { FragtagError } from "../errors.ts";
import { createApp } from "./app.ts";
import { Guard } from "./guard.ts";
import { SERVER_LIMITS } from "./limits.ts";
import type { ServeOptions, Server } from "./options.ts";
import { createLog, loggable, Telemetry } from "./telemetry.ts";

export type { ServeOptions };

/** A bulk load commits this often, so that other requests never wait long behind it. */
const BATCH_MS = 8;
/** The metrics library loads this long after the start, so that the first requests do not wait for it. */
const METRICS_DELAY_MS = 1_000;
const SIGNALS = ["SIGTERM", "SIGINT"] as const;

/** Starts the HTTP API and the web page. */
export async function serve(options: ServeOptions = {}): Promise<Server> {
  const { host = "127.0.0.1", port = 8080 } = options;
  const guard = new Guard(host, options);
  const log = createLog(options.logLevel ?? "info");
  const onError = (error: unknown) => log.error({ error: loggable(error) }, "background work failed");
  const workspace = new Workspace(options.db, { batchMs: BATCH_MS, onError });
  const telemetry = new Telemetry(log, workspace);
  const app = createApp(workspace, guard, telemetry);
  // A stream may rightly last for hours, so only silence times out.
  const http = createServer({ requestTimeout: 0, headersTimeout: 60_000 }, app);
  http.timeout = SERVER_LIMITS.idleMs;
  http.maxConnections = SERVER_LIMITS.connections;
  try {
    await workspace.watch();
    await listen(http, host, port);
  } catch (error) {
    await workspace.close({ wait: false });
    throw error;
  }
  http.on("error", onError);
  const metricsTimer = setTimeout(() => telemetry.registry().catch(onError), METRICS_DELAY_MS);
  const stopCompanion = options.companion?.(workspace, log);

  let startClosing = () => {};
  const closed = new Promise<void>((resolve) => (startClosing = resolve)).then(async () => {
    for (const signal of SIGNALS) process.off(signal, startClosing);
    clearTimeout(metricsTimer);
    log.info("draining");
    await drain(http);
    await stopCompanion?.();
    await workspace.close({ wait: false });
    log.info("stopped");
  });
  if (options.handleSignals) {
    for (const signal of SIGNALS) process.on(signal, startClosing);
    // The process is ours. Left alone, V8 lets a stream's garbage grow to several times the live heap.
    setFlagsFromString("--heap-growing-percent=100");
    // And one batch of records that outlives a collection would send all later records straight to the old heap.
    setFlagsFromString("--no-allocation-site-pretenuring");
  }

  const url = `http://${host.includes(":") ? `[${host}]` : host}:${(http.address() as AddressInfo).port}`;
  log.info({ url }, "listening");
  const close = () => {
    startClosing();
    return closed;
  };
  return { url, workspace, close, closed };
}

async function listen(http: HttpServer, host: string, port: number): Promise<void> {
  try {
    await once(http.listen(port, host), "listening");
  } catch (cause) {
    const { code, message } = cause as NodeJS.ErrnoException;
    const reason = code === "EADDRINUSE" ? "the port is in use. Choose another with --port" : message;
    throw new FragtagError("conflict", `Cannot listen on ${host} port ${port}: ${reason}.`, { cause });
  }
}

async function drain(http: HttpServer): Promise<void> {
  // A client that keeps its connection busy would otherwise never be seen idle.
  http.prependListener("request", (_, outgoing) => outgoing.setHeader("connection", "close"));
  const sweep = setInterval(() => http.closeIdleConnections(), 50);
  const deadline = setTimeout(() => http.closeAllConnections(), SERVER_LIMITS.drainMs);
  await once(http.close(), "close");
  clearInterval(sweep);
  clearTimeout(deadline);
}
