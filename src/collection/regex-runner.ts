import { availableParallelism } from "node:os";
import { MessageChannel } from "node:worker_threads";
import { FragtagError } from "../errors.ts";
import { FLAVORS, REGEX_BUDGET, type RegexExample, type RegexProgress, type RegexResult } from "../regex/result.ts";
import type { JobRow } from "../store/jobs.ts";
import type { Context } from "./context.ts";
import type { LiveModel } from "./live-model.ts";
import type { RegexTask } from "./regex-worker.ts";
import { mapInSlices } from "./slices.ts";
import type { ModelView, RegexRequest } from "./types.ts";
import { WorkerPool } from "./worker-pool.ts";

/** A job whose process has not renewed its hold for this long is taken to be cut off. */
export const HOLD_MS = 4_000;
const RENEW_MS = 1_000;
const PAGE_EXAMPLES = 500;
/** One core is left for tagging. */
const THREADS = Math.min(4, Math.max(1, availableParallelism() - 1));

export function checkRegexRequest({ flavor = "js", seed = 1, budget = REGEX_BUDGET.default }: RegexRequest): void {
  const invalid = (message: string) => new FragtagError("invalid", message);
  if (!FLAVORS.includes(flavor)) throw invalid(`The flavor must be one of ${FLAVORS.join(", ")}.`);
  if (!Number.isSafeInteger(seed)) throw invalid("The seed must be a whole number.");
  if (!Number.isInteger(budget) || budget < REGEX_BUDGET.least || budget > REGEX_BUDGET.most) {
    throw invalid(`The budget must be a whole number from ${REGEX_BUDGET.least} to ${REGEX_BUDGET.most}.`);
  }
}

/** Every example, with only this type's spans. Of a span and another of its type inside it, the outer counts. */
export async function regexExamples(model: ModelView, type: string): Promise<RegexExample[]> {
  const types = model.types().map((known) => known.type);
  if (!types.includes(type)) {
    const others = types.length > 0 ? ` Its types are: ${types.join(", ")}.` : "";
    const message = `The collection has no examples of the type ${JSON.stringify(type)}. Teach a few first.${others}`;
    throw new FragtagError("not-found", message);
  }
  // By text, since an example that is corrected between two slices comes again.
  const examples = new Map<string, RegexExample>();
  await mapInSlices(model.examples(), ({ text, spans }) => {
    const outer: { start: number; end: number }[] = [];
    for (const { start, end, label } of spans) {
      if (label === type && start >= (outer.at(-1)?.end ?? 0)) outer.push({ start, end });
    }
    examples.delete(text);
    examples.set(text, { text, spans: outer });
  });
  return [...examples.values()];
}

interface Held {
  job: JobRow;
  live: LiveModel;
  stop: AbortController;
  /** Set once it runs. */
  progress?: RegexProgress;
}

/** Runs the jobs that this process holds, a few at a time, and keeps their rows up to date. */
export class RegexRunner {
  readonly #context: Context;
  readonly #pool = new WorkerPool("regex-worker", THREADS);
  readonly #held = new Map<string, Held>();
  #renewal?: NodeJS.Timeout;

  constructor(context: Context) {
    this.#context = context;
  }

  enqueue(job: JobRow, live: LiveModel): void {
    this.#held.set(job.id, { job, live, stop: new AbortController() });
    this.#renewal ??= setInterval(() => this.#renew().catch(this.#context.onError), RENEW_MS);
    this.#startNext();
  }

  has(id: string): boolean {
    return this.#held.has(id);
  }

  progressOf(id: string): RegexProgress | undefined {
    return this.#held.get(id)?.progress;
  }

  abort(id: string): void {
    this.#held.get(id)?.stop.abort();
    this.#held.delete(id);
    this.#startNext();
  }

  /** Stops the jobs and hands them back, so that the next server takes them up at once. */
  async close(): Promise<void> {
    const held = [...this.#held.values()];
    this.#held.clear();
    clearInterval(this.#renewal);
    for (const { stop } of held) stop.abort();
    for (const { job } of held) {
      await this.#advance(job.id, { status: "queued", progress: 0, heldUntil: 0 }).catch(this.#context.onError);
    }
    await this.#pool.close();
  }

  #startNext(): void {
    for (const held of [...this.#held.values()].slice(0, THREADS)) {
      if (held.progress) continue;
      held.progress = { done: 0 };
      this.#run(held)
        .catch((error) => this.#fail(held, error))
        .catch(this.#context.onError)
        .finally(() => this.abort(held.job.id));
    }
    if (this.#held.size > 0) return;
    clearInterval(this.#renewal);
    this.#renewal = undefined;
  }

  async #run(held: Held): Promise<void> {
    const { job, live, stop } = held;
    const { model, version } = await live.current();
    const examples = await regexExamples(model, job.type);
    const options = { flavor: job.flavor, seed: job.seed ?? undefined, budget: job.budget ?? undefined };
    const seeds = model.regexSeeds(job.type);
    if (stop.signal.aborted || !(await this.#advance(job.id, { status: "running", version }))) return;

    const starts = Array.from(
      { length: Math.ceil(examples.length / PAGE_EXAMPLES) },
      (_, page) => page * PAGE_EXAMPLES,
    );
    const pages = await mapInSlices(starts, (start) => JSON.stringify(examples.slice(start, start + PAGE_EXAMPLES)));
    const { port1, port2 } = new MessageChannel();
    port1.on("message", (progress: RegexProgress) => (held.progress = progress));
    const task: RegexTask = { pages, options: { ...options, seeds }, progress: port2 };
    const search = this.#pool.run<RegexResult>(task, { signal: stop.signal, transferList: [port2] });
    const result = await search.finally(() => port1.close());

    await live.write(({ store, replica }) => {
      let { misses } = result;
      if (replica.resetVersion > version) {
        const kept = new Set(Array.from(replica.model.examples(), ({ text }) => text));
        misses = misses.filter((miss) => kept.has(examples[miss.example].text));
      }
      if (store.jobs.advance(job.id, { status: "done", progress: 1 }))
        store.jobs.setResult(job.id, { ...result, misses });
    });
  }

  async #fail({ job, stop }: Held, error: unknown): Promise<void> {
    if (stop.signal.aborted) return;
    const isUsers = error instanceof FragtagError;
    if (!isUsers) this.#context.onError(error);
    const message = isUsers ? error.message : "The search failed on an internal error, which is in the log.";
    await this.#advance(job.id, { status: "failed", error: message });
  }

  async #renew(): Promise<void> {
    const store = await this.#context.database.open();
    const ended = await store.connection.write(() =>
      [...this.#held.values()].filter(
        ({ job, progress }) =>
          !store.jobs.advance(job.id, { heldUntil: Date.now() + HOLD_MS, progress: progress?.done ?? 0 }),
      ),
    );
    // Another process has cancelled these, or deleted their collection.
    for (const { job } of ended) this.abort(job.id);
  }

  async #advance(id: string, values: Partial<JobRow>): Promise<boolean> {
    const store = await this.#context.database.open();
    return store.connection.write(() => store.jobs.advance(id, values));
  }
}
