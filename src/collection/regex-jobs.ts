import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { FragtagError } from "../errors.ts";
import { checkRegexExamples } from "../regex/examples.ts";
import type { NamedJob } from "../store/jobs.ts";
import type { Context } from "./context.ts";
import { COLLECTION_LIMITS } from "./limits.ts";
import type { LiveModel } from "./live-model.ts";
import { checkRegexRequest, HOLD_MS, RegexRunner, regexExamples } from "./regex-runner.ts";
import type { RegexJob, RegexRequest } from "./types.ts";

/** Stored examples can only be too few, and checking all of a large collection's would hold the thread. */
const CHECKED_EXAMPLES = 100;
const POLL_MS = 50;
const MOST_INTERRUPTIONS = 3;

/** The regex jobs of all collections. Any process that shares the database can watch and cancel them. */
export class RegexJobs {
  readonly #context: Context;
  readonly #liveModel: (name: string) => LiveModel;
  readonly #runner: RegexRunner;

  /** @internal */
  constructor(context: Context, liveModel: (name: string) => LiveModel) {
    this.#context = context;
    this.#liveModel = liveModel;
    this.#runner = new RegexRunner(context);
  }

  /** Refuses at once if the type is unknown or has too few examples, or if the queue is full. */
  async start(collection: string, type: string, request: RegexRequest = {}): Promise<RegexJob> {
    checkRegexRequest(request);
    const live = this.#liveModel(collection);
    const examples = await regexExamples((await live.current()).model, type);
    checkRegexExamples(examples.filter(({ spans }) => spans.length > 0).slice(0, CHECKED_EXAMPLES));
    const job = await live.write(({ store, replica }) => {
      if (store.jobs.unfinished().length >= COLLECTION_LIMITS.queuedJobs) {
        const message = `${COLLECTION_LIMITS.queuedJobs} regex jobs are waiting, which is the limit. Cancel one, or try again later.`;
        throw new FragtagError("busy", message);
      }
      store.jobs.prune(replica.id, COLLECTION_LIMITS.keptJobs);
      const { flavor = "js", seed, budget } = request;
      const now = Date.now();
      const row = { id: randomUUID(), collectionId: replica.id, type, flavor, seed, budget, version: replica.version };
      return {
        ...store.jobs.insert({ ...row, status: "queued", createdAt: now, heldUntil: now + HOLD_MS }),
        collection,
      };
    });
    this.#runner.enqueue(job, live);
    return this.#describe(job);
  }

  async get(id: string): Promise<RegexJob> {
    const store = await this.#context.database.openIfExists();
    const job = store?.connection.read(() => store.jobs.find(id));
    if (!job) throw new FragtagError("not-found", `There is no job ${JSON.stringify(id)}.`);
    return this.#describe(job);
  }

  /** A collection's recent jobs, newest first. */
  async list(collection: string): Promise<RegexJob[]> {
    const jobs = await this.#liveModel(collection).read(({ store, replica }) => store.jobs.inCollection(replica.id));
    return (jobs ?? []).map((job) => this.#describe(job)).reverse();
  }

  async countUnfinished(): Promise<number> {
    const store = await this.#context.database.openIfExists();
    return store?.connection.read(() => store.jobs.unfinished().length) ?? 0;
  }

  /** A job that has ended stays as it is. */
  async cancel(id: string): Promise<RegexJob> {
    await this.get(id);
    const store = await this.#context.database.open();
    await store.connection.write(() => store.jobs.advance(id, { status: "cancelled" }));
    this.#runner.abort(id);
    return this.get(id);
  }

  /** Resolves when the job has ended, in whatever way. `signal` cancels it. */
  async wait(id: string, options: { signal?: AbortSignal; onProgress?(job: RegexJob): void } = {}): Promise<RegexJob> {
    for (;;) {
      const job = await (options.signal?.aborted ? this.cancel(id) : this.get(id));
      if (job.status !== "queued" && job.status !== "running") return job;
      options.onProgress?.(job);
      await sleep(POLL_MS);
    }
  }

  /** Takes over the jobs whose process has stopped. They start again from the beginning. */
  async resume(): Promise<void> {
    const store = await this.#context.database.open();
    const abandoned = () =>
      store.jobs.unfinished().filter((job) => job.heldUntil < Date.now() && !this.#runner.has(job.id));
    if (store.connection.read(abandoned).length === 0) return;
    const taken = await store.connection.write(() =>
      abandoned().filter((job) => {
        const interruptions = job.interruptions + (job.status === "running" ? 1 : 0);
        if (interruptions < MOST_INTERRUPTIONS) {
          return store.jobs.advance(job.id, {
            status: "queued",
            progress: 0,
            interruptions,
            heldUntil: Date.now() + HOLD_MS,
          });
        }
        const error = `The job was cut off ${interruptions} times by the process stopping. Start it again.`;
        store.jobs.advance(job.id, { status: "failed", error });
        return false;
      }),
    );
    for (const job of taken) this.#runner.enqueue(job, this.#liveModel(job.collection));
  }

  close(): Promise<void> {
    return this.#runner.close();
  }

  #describe({ id, collection, type, flavor, status, progress, result, error, createdAt }: NamedJob): RegexJob {
    const latest = status === "running" ? this.#runner.progressOf(id) : undefined;
    return {
      id,
      collection,
      type,
      flavor,
      status,
      progress: latest?.done ?? progress,
      best: latest?.best,
      result,
      error: error ?? undefined,
      createdAt: new Date(createdAt).toISOString(),
    };
  }
}
