import type { Logger } from "pino";
import type { Link } from "./link.ts";

const REMINDER_MS = 60_000;

/** Logs a connection's ups and downs, without a line for every attempt in a long outage. */
export class LinkLog {
  readonly #log: Logger;
  #last?: { message: string; at: number };

  constructor(log: Logger) {
    this.#log = log;
  }

  connected({ address }: Link): void {
    this.#last = undefined;
    this.#log.info({ server: address }, "connected to NATS");
  }

  trouble({ message }: Error): void {
    if (this.#last?.message === message && performance.now() < this.#last.at + REMINDER_MS) return;
    this.#last = { message, at: performance.now() };
    this.#log.warn({ cause: message }, "NATS is unavailable; trying again");
  }
}
