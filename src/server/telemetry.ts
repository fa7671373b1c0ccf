import { destination, type Logger, pino } from "pino";
import type { Registry } from "prom-client";
import type { Workspace } from "../collection/workspace.ts";
import { FragtagError } from "../errors.ts";
import { Histogram, type Series } from "./histogram.ts";
import type { Tallies } from "./metrics.ts";
import { LOG_LEVELS, type LogLevel } from "./options.ts";

export type { LogLevel };

export function createLog(level: LogLevel): Logger {
  if (!LOG_LEVELS.includes(level))
    throw new FragtagError("invalid", `The log level is one of ${LOG_LEVELS.join(", ")}.`);
  return pino({ level, base: { pid: process.pid } }, destination({ dest: 2, sync: true }));
}

/** What is safe to log of an error. Most messages may quote a user's text, so only those about storage are kept. */
export function loggable(error: unknown): object {
  if (!(error instanceof Error)) return { type: typeof error };
  if (error instanceof FragtagError) {
    return { kind: error.kind, message: ["storage", "busy"].includes(error.kind) ? error.message : undefined };
  }
  const afterMessage = error.stack?.split(error.message || error.name).at(-1);
  return { type: error.name, code: (error as { code?: unknown }).code, at: afterMessage?.match(/(?<=^ +at ).*/gm) };
}

/** Reports one request to a route. */
export type Reporter = (status: number, ms: number, error?: unknown) => void;

/** The server's logs and Prometheus metrics. A request is known by its route's pattern, never by its URL or body. */
export class Telemetry {
  readonly #log: Logger;
  readonly #workspace: Workspace;
  readonly #latency = new Histogram(
    "fragtag_request_duration_seconds",
    "Time to answer an API request. Its count gives the request rate.",
    [0.0005, 0.001, 0.005, 0.01, 0.05, 0.1, 0.5, 1, 10, 60],
  );
  readonly #confidence: Series;
  readonly #tallies: Tallies;
  #registry?: Promise<Registry>;

  constructor(log: Logger, workspace: Workspace) {
    this.#log = log;
    this.#workspace = workspace;
    const confidence = new Histogram(
      "fragtag_record_confidence",
      "Confidence of each tagged record. Its count gives the tagging rate.",
      [0.1, 0.25, 0.5, 0.75, 0.9, 0.95, 0.99],
    );
    this.#confidence = confidence.addSeries();
    this.#tallies = { histograms: [this.#latency, confidence], taught: 0 };
  }

  /** The first call loads prom-client, and starts its watch on the event loop and the garbage collector. */
  registry(): Promise<Registry> {
    this.#registry ??= import("./metrics.ts").then(({ createRegistry }) =>
      createRegistry(this.#workspace, this.#tallies),
    );
    return this.#registry;
  }

  /** Call once for each route. Requests that only read are the many, so they are logged at the debug level. */
  reporter(route: string, writes: boolean): Reporter {
    const byStatus = new Map<number, Series>();
    const logsAll = writes || this.#log.isLevelEnabled("debug");
    return (status, ms, error) => {
      let series = byStatus.get(status);
      if (!series) {
        series = this.#latency.addSeries({ route, status });
        byStatus.set(status, series);
      }
      series.observe(ms / 1000);
      if (!logsAll && !error && status < 500) return;
      const entry = { route, status, ms: Math.round(ms * 10) / 10 };
      if (status >= 500) this.#log.error({ ...entry, error: loggable(error) }, "request");
      else this.#log[writes || error ? "info" : "debug"](entry, "request");
    };
  }

  tagged(confidence: number): void {
    this.#confidence.observe(confidence);
  }

  taught(count: number): void {
    this.#tallies.taught += count;
  }
}
