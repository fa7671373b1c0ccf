import { destination, type Logger, pino } from "pino";
import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";
import type { Workspace } from "../collection/workspace.ts";
import { FragtagError } from "../errors.ts";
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

/** The server's logs and Prometheus metrics. A request is known by its route's pattern, never by its URL or body. */
export class Telemetry {
  readonly log: Logger;
  readonly registry = new Registry();
  readonly #latency;
  readonly #confidence;
  readonly #taught;

  constructor(log: Logger, workspace: Workspace) {
    this.log = log;
    const registers = [this.registry];
    collectDefaultMetrics({ register: this.registry, eventLoopMonitoringPrecision: 100 });
    this.#latency = new Histogram({
      name: "fragtag_request_duration_seconds",
      help: "Time to answer an API request. Its count gives the request rate.",
      labelNames: ["route", "status"],
      buckets: [0.0005, 0.001, 0.005, 0.01, 0.05, 0.1, 0.5, 1, 10, 60],
      registers,
    });
    this.#confidence = new Histogram({
      name: "fragtag_record_confidence",
      help: "Confidence of each tagged record. Its count gives the tagging rate.",
      buckets: [0.1, 0.25, 0.5, 0.75, 0.9, 0.95, 0.99],
      registers,
    });
    this.#taught = new Counter({ name: "fragtag_examples_taught_total", help: "Examples acknowledged.", registers });
    const perCollection = (name: string, help: string, key: "queued" | "examples") =>
      new Gauge({
        name,
        help,
        labelNames: ["collection"],
        registers,
        async collect() {
          const collections = await workspace.list();
          this.reset();
          for (const each of collections) if (each.stored) this.set({ collection: each.name }, each[key]);
        },
      });
    perCollection("fragtag_review_queue_length", "Texts waiting for review.", "queued");
    perCollection("fragtag_examples", "Stored examples.", "examples");
    new Gauge({
      name: "fragtag_regex_jobs",
      help: "Regex jobs waiting or running.",
      registers,
      async collect() {
        this.set(await workspace.jobs.countUnfinished());
      },
    });
  }

  /** Requests that only read are the many, so they are logged at the debug level. */
  request(route: string, status: number, ms: number, wrote: boolean, error?: unknown): void {
    this.#latency.observe({ route, status }, ms / 1000);
    const level = status >= 500 ? "error" : wrote || error ? "info" : "debug";
    if (!this.log.isLevelEnabled(level)) return;
    const entry = { route, status, ms: Math.round(ms * 10) / 10 };
    this.log[level](status >= 500 ? { ...entry, error: loggable(error) } : entry, "request");
  }

  tagged(confidence: number): void {
    this.#confidence.observe(confidence);
  }

  taught(count: number): void {
    this.#taught.inc(count);
  }
}
