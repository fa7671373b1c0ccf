import { randomUUID } from "node:crypto";
import type { JsMsg } from "@nats-io/jetstream";
import { createModel, STARTERS } from "../bundled/models.ts";
import { type ErrorKind, FragtagError } from "../errors.ts";
import { type Link, pause, send, stayConnected } from "./link.ts";
import { notPublished } from "./models.ts";
import { type Fields, fieldsOf, type Message, STREAMS, subjectOf } from "./protocol.ts";
import { type NatsSettings, natsServers } from "./settings.ts";
import { listPublications, type Publication } from "./snapshots.ts";

/** A collection that has just been created may take this long to be published. */
const PUBLICATION_MS = 2_000;
/** Longer than it takes for a dead worker's requests to go to another. */
const QUIET_SECONDS = 15;

export interface JobOptions extends NatsSettings {
  collection: string;
  explain?: boolean;
  review?: boolean;
  /** Seconds to wait with no result at all before giving up. */
  natsTimeout: number;
  onNote(note: string): void;
}

export interface Result {
  /** JSON Lines: one for each record sent, in order. */
  lines: Uint8Array<ArrayBuffer>;
  /** Some of them are `{line, error}`. */
  hasFailures: boolean;
}

interface Waiting {
  request: Message;
  resolve(result: Result): void;
  reject(error: unknown): void;
}

/** Sends requests to the workers, and gives each its one result, across any restart of a worker or of NATS. */
export class Job {
  /** The most bytes in one request. */
  room = 0;
  readonly #options: JobOptions;
  readonly #name = randomUUID();
  readonly #waiting = new Map<string, Waiting>();
  readonly #closing = new AbortController();
  #running?: Promise<void>;
  #publication?: Publication;
  /** Set while there is a connection. */
  #send?: (request: Message) => void;
  #sent = 0;
  #watch?: NodeJS.Timeout;
  #trouble?: string;

  private constructor(options: JobOptions) {
    this.#options = options;
  }

  /** Fails at once if NATS cannot be reached, or the collection is unknown there. */
  static async start(options: JobOptions): Promise<Job> {
    const job = new Job(options);
    const servers = natsServers(options);
    try {
      await new Promise<void>((resolve, reject) => {
        const onTrouble = (trouble: FragtagError) => {
          reject(trouble);
          if (job.#trouble === undefined && job.room > 0) options.onNote(`${trouble.message} Trying again.`);
          job.#trouble = trouble.message;
        };
        const linkOptions = { name: "fragtag tag", signal: job.#closing.signal, onTrouble };
        job.#running = stayConnected(servers, linkOptions, async (link) => {
          if (job.room === 0 && !(await job.#findCollection(link))) return reject(notPublished(options.collection));
          job.room = link.room;
          resolve();
          await job.#exchange(link);
        });
      });
    } catch (error) {
      await job.close();
      throw error;
    }
    return job;
  }

  /** The collection's types when the job began. */
  types(): string[] {
    const starter = this.#options.collection;
    return (
      this.#publication?.types ??
      createModel({ starter })
        .types()
        .map(({ type }) => type)
    );
  }

  /** `body` is JSON Lines. It rejects with `too-large` if the result would not fit in a message. */
  tag(body: Uint8Array): Promise<Result> {
    const { collection, explain, review } = this.#options;
    const id = `${this.#name}-${++this.#sent}`;
    const fields: Fields = { id, collection, explain: explain ? "true" : "", review: review ? "true" : "" };
    // No worker may answer from an older version than was published when the job began.
    fields.minVersion = this.#publication && String(this.#publication.version);
    const request = { subject: subjectOf("requests", this.#name), fields, body };
    return new Promise((resolve, reject) => {
      this.#closing.signal.throwIfAborted();
      this.#waiting.set(id, { request, resolve, reject });
      if (this.#waiting.size === 1) this.#restartWatch();
      this.#send?.(request);
    });
  }

  /** Removes what is left of the job from NATS. Requests that still wait are rejected with `reason`. */
  async close(reason?: unknown): Promise<void> {
    this.#closing.abort(reason);
    for (const { reject } of this.#waiting.values()) reject(this.#closing.signal.reason);
    this.#waiting.clear();
    this.#restartWatch();
    await this.#running;
  }

  async #findCollection(link: Link): Promise<boolean> {
    const { collection } = this.#options;
    for (const until = performance.now() + PUBLICATION_MS; ; await pause(200, link.lost)) {
      const found = (await listPublications(link)).get(collection);
      this.#publication = found?.withdrawn ? undefined : found;
      if (this.#publication || STARTERS.includes(collection)) return true;
      if (performance.now() > until) return false;
    }
  }

  async #exchange(link: Link): Promise<void> {
    const { streams } = link.manager;
    const consumer = await link.client.consumers.get(STREAMS.results, {
      filter_subjects: subjectOf("results", this.#name),
    });
    const results = await consumer.consume({ expires: 5_000, abort_on_missing_resource: true });
    if (this.#closing.signal.aborted) results.stop();
    this.#closing.signal.addEventListener("abort", () => results.stop(), { signal: link.lost });
    this.#send = (request) => send(link, request).catch((error) => results.stop(error));
    // NATS drops those that it has already, by their ids.
    for (const { request } of this.#waiting.values()) this.#send(request);
    try {
      for await (const result of results) {
        this.#take(result);
        // So that a large file needs no room in NATS. One that is missed here is purged below, or expires.
        streams.deleteMessage(STREAMS.results, result.seq, false).catch(() => {});
      }
    } finally {
      this.#send = undefined;
    }
    if (!this.#closing.signal.aborted) return;
    for (const stream of ["requests", "results"] as const) {
      await streams.purge(STREAMS[stream], { filter: subjectOf(stream, this.#name) });
    }
  }

  #take(result: JsMsg): void {
    const { id = "", error, errorKind, failed } = fieldsOf(result);
    const waiting = this.#waiting.get(id);
    if (!waiting) return;
    this.#waiting.delete(id);
    this.#trouble = undefined;
    this.#restartWatch();
    if (error) waiting.reject(new FragtagError(errorKind as ErrorKind, error));
    else waiting.resolve({ lines: result.data as Result["lines"], hasFailures: failed !== undefined });
  }

  /** It counts ticks, so that time spent suspended or blocked on a slow reader is not held against the workers. */
  #restartWatch(): void {
    clearInterval(this.#watch);
    if (this.#waiting.size === 0) return;
    const { natsTimeout, onNote } = this.#options;
    let seconds = 0;
    this.#watch = setInterval(() => {
      const cause = this.#trouble ?? 'Check that "fragtag worker" is running.';
      if (++seconds === QUIET_SECONDS) onNote(`Still waiting for a result. ${cause}`);
      if (seconds < natsTimeout) return;
      this.close(new FragtagError("busy", `No result came in ${natsTimeout} s (--nats-timeout). ${cause}`));
    }, 1_000);
  }
}
