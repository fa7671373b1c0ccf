import type { TransferListItem } from "node:worker_threads";
import type { Piscina } from "piscina";
import { type ErrorKind, FragtagError } from "../errors.ts";
import { threadOptions } from "../package-root.ts";

/** An error's class does not survive the way back from a worker, so a user's mistake comes as a value. */
export type WorkerReply<T> = { value: T } | { kind: ErrorKind; message: string };

export function replyWith<T>(work: () => T): WorkerReply<T> {
  try {
    return { value: work() };
  } catch (error) {
    if (error instanceof FragtagError) return { kind: error.kind, message: error.message };
    throw error;
  }
}

const IDLE_MS = 5_000;

/** Threads for one worker file in this folder. They start on first use, and end when idle. */
export class WorkerPool {
  readonly #file: string;
  readonly #threads: number;
  #pool?: Promise<Piscina>;

  constructor(file: string, threads: number) {
    this.#file = file;
    this.#threads = threads;
  }

  async run<T>(task: unknown, options: { signal?: AbortSignal; transferList?: TransferListItem[] } = {}): Promise<T> {
    this.#pool ??= import("piscina").then(
      ({ Piscina }) =>
        new Piscina({
          ...threadOptions(`collection/${this.#file}`),
          minThreads: 0,
          maxThreads: this.#threads,
          idleTimeout: IDLE_MS,
        }),
    );
    const reply: WorkerReply<T> = await (await this.#pool).run(task, options);
    if ("value" in reply) return reply.value;
    throw new FragtagError(reply.kind, reply.message);
  }

  async close(): Promise<void> {
    await (await this.#pool)?.destroy();
  }
}
