import type { LiveModel, Stored } from "./live-model.ts";
import { rebuild } from "./rebuild.ts";
import { saveSnapshot, takeSnapshot } from "./snapshots.ts";

/** Changes that come within this time share one rebuild. */
const REBUILD_DELAY_MS = 100;
/** A snapshot is large, so it waits for a pause in the teaching. */
const SNAPSHOT_DELAY_MS = 1_000;
/** Characters of examples that a start may have to learn again: about a hundred addresses. */
const UNSAVED_LIMIT = 5_000;
const RETRY_MS = 10_000;

/** A collection's background work: rebuilding weights that are stale, and storing snapshots. */
export class Upkeep {
  readonly #live: LiveModel;
  #timer?: NodeJS.Timeout;
  #running?: Promise<void>;
  #rebuildIsSet = false;
  #stopped = false;

  constructor(live: LiveModel) {
    this.#live = live;
  }

  /** Call after each change. */
  schedule(): void {
    const stale = this.#due()?.replica.model.stale;
    if (stale === undefined || this.#stopped || (stale && this.#rebuildIsSet)) return;
    this.#rebuildIsSet = stale;
    this.#runAfter(stale ? REBUILD_DELAY_MS : SNAPSHOT_DELAY_MS);
  }

  /** Does all that is due, now. */
  async settle(): Promise<void> {
    while (!this.#stopped && (this.#running || this.#due())) await this.#run();
  }

  /** Stores a snapshot if one is due, and leaves any rebuild to the next start. */
  async saveIfDue(): Promise<void> {
    if (this.#live.loaded?.replica.model.stale === false && (this.#running || this.#due())) await this.#run();
  }

  stop(): void {
    this.#stopped = true;
    clearTimeout(this.#timer);
  }

  #due(): Stored | undefined {
    const stored = this.#live.loaded;
    return stored && (stored.replica.model.stale || stored.replica.unsaved > UNSAVED_LIMIT) ? stored : undefined;
  }

  #runAfter(delay: number): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(async () => {
      this.#rebuildIsSet = false;
      try {
        // What is built in the middle of a bulk load would be out of date before it was ready.
        if (this.#live.isLoading()) this.schedule();
        else await this.#run();
      } catch (error) {
        if (this.#stopped) return;
        this.#live.context.onError(error);
        this.#runAfter(RETRY_MS);
      }
    }, delay).unref();
  }

  #run(): Promise<void> {
    this.#running ??= this.#work().finally(() => {
      this.#running = undefined;
      this.schedule();
    });
    return this.#running;
  }

  async #work(): Promise<void> {
    await this.#live.current().catch((error) => {
      if (this.#live.loaded) throw error;
    });
    const due = this.#due();
    if (!due) return;
    const { store, replica } = due;
    const { name, context } = this.#live;
    const row = store.connection.read(() => store.collections.find(name));
    if (!replica.model.stale) {
      // The process that taught the examples may have stored this very snapshot. One that would not load is replaced.
      const latest = row && store.connection.read(() => store.snapshots.latest(row));
      const isStored = latest === replica.version && Number.isFinite(replica.unsaved);
      replica.unsaved = 0;
      return isStored ? undefined : this.#save(due, replica.version, await takeSnapshot(replica.model));
    }
    if (!row) return;
    const rebuilt = await rebuild(store, row, context.rebuilders);
    await this.#live.adopt(store, rebuilt.replica);
    await this.#save({ store, replica: rebuilt.replica }, row.version, [rebuilt.snapshot]);
  }

  // A snapshot is only a cache, so failing to store one fails no one's call.
  #save({ store, replica }: Stored, version: number, snapshot: Uint8Array[]): Promise<void> {
    const { name, context } = this.#live;
    return saveSnapshot(store, { id: replica.id, name, version }, snapshot).catch(context.onError);
  }
}
