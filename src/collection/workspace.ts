import { EventEmitter } from "node:events";
import { resolve } from "node:path";
import { STARTERS } from "../bundled/models.ts";
import { FragtagError } from "../errors.ts";
import type { ImportedCollection } from "../formats/collection-export.ts";
import { checkName } from "./checks.ts";
import { Collection } from "./collection.ts";
import type { Context } from "./context.ts";
import { Database } from "./database.ts";
import { Eraser } from "./eraser.ts";
import { LiveModel } from "./live-model.ts";
import { RegexJobs } from "./regex-jobs.ts";
import { summariseStarter, summariseStored } from "./summary.ts";
import { IMPORT_PREFIX, importCollection } from "./transfer.ts";
import type { CollectionChange, CollectionSummary } from "./types.ts";
import { WorkerPool } from "./worker-pool.ts";

export const DEFAULT_DATABASE = "fragtag.db";
const WATCH_MS = 250;
/** An import that has written nothing for this long was cut off. */
const ABANDONED_IMPORT_MS = 600_000;

export interface WorkspaceOptions {
  /** How long a bulk load works between commits. Longer is faster, and holds the thread for longer. Default: 50. */
  batchMs?: number;
  /** Hears of failures in background work, such as storing a snapshot. No example is lost by one. */
  onError?(error: unknown): void;
}

/** The collections in one database file. The file is opened when first needed, and created by the first write. */
export class Workspace {
  readonly jobs: RegexJobs;
  readonly #context: Context;
  readonly #open = new Map<string, { live: LiveModel; collection: Collection; found?: boolean }>();
  readonly #events = new EventEmitter<{ change: [CollectionChange] }>();
  #watcher?: NodeJS.Timeout;
  #closing?: Promise<void>;

  constructor(path: string = DEFAULT_DATABASE, options: WorkspaceOptions = {}) {
    const { batchMs = 50, onError = (error) => process.emitWarning(error as Error) } = options;
    this.#context = {
      database: new Database(path),
      eraser: new Eraser(),
      rebuilders: new WorkerPool("rebuild-worker", 1),
      batchMs,
      onChange: (name) => this.#events.emit("change", { name }),
      onError: (error) => onError(error),
    };
    this.jobs = new RegexJobs(this.#context, (name) => this.#entry(name).live);
  }

  /** A stored collection or a starter. With `create`, an unknown name gets a new, empty collection. */
  async collection(name: string, options: { create?: boolean; from?: string } = {}): Promise<Collection> {
    if (options.create && (options.from !== undefined || !STARTERS.includes(name))) {
      await this.#insert(name, options.from);
    }
    const entry = this.#entry(name);
    try {
      await entry.live.current();
    } catch (error) {
      // Names that never were collections must not pile up.
      if (!entry.found) this.#open.delete(name);
      throw error;
    }
    if (!entry.found) this.#open.set(name, Object.assign(entry, { found: true }));
    return entry.collection;
  }

  /** @internal One that was found before. It saves a look at the database, which any call on it makes anyway. */
  known(name: string): Collection | undefined {
    const entry = this.#open.get(name);
    return entry?.found ? entry.collection : undefined;
  }

  /** A new collection: empty, or a copy of the starter `from`. */
  async create(name: string, options: { from?: string } = {}): Promise<Collection> {
    if (!(await this.#insert(name, options.from))) {
      throw new FragtagError("conflict", `A collection named ${JSON.stringify(name)} exists already.`);
    }
    return this.collection(name);
  }

  /** The stored collections by name, then the starters that have not been taught. */
  async list(): Promise<CollectionSummary[]> {
    const store = await this.#context.database.openIfExists();
    const stored = store?.connection.read(() =>
      store.collections.all().flatMap((row) => (row.name.startsWith(IMPORT_PREFIX) ? [] : summariseStored(store, row))),
    );
    const untaught = STARTERS.filter((starter) => !stored?.some(({ name }) => name === starter));
    return [...(stored ?? []), ...untaught.map(summariseStarter)];
  }

  /** Erases a collection and all that is in it. A taught starter goes back to how it came. */
  async delete(name: string): Promise<void> {
    const { database, eraser } = this.#context;
    const store = await database.openFor(name);
    const deleted = await store?.connection.write(() => {
      const row = store.collections.find(name);
      if (row) store.collections.delete(row.id);
      return row;
    });
    if (!store || !deleted) {
      if (STARTERS.includes(name)) return;
      throw new FragtagError("not-found", `There is no collection named ${JSON.stringify(name)}.`);
    }
    database.touch();
    await this.#refresh(name);
    await eraser.erase(store);
  }

  /** Stores an export under its own name or `name`, whole or not at all. */
  async import(data: ImportedCollection, options: { name?: string; replace?: boolean } = {}): Promise<Collection> {
    const name = options.name ?? data.name;
    checkName(name);
    checkStarter(data.starter);
    await importCollection(this.#context, data, name, options.replace ?? false);
    return this.collection(name);
  }

  /** Writes a consistent copy of the whole database to a new file. Other processes may go on using it meanwhile. */
  async backup(path: string): Promise<void> {
    const { database } = this.#context;
    const store = await database.openIfExists();
    if (!store) throw new FragtagError("not-found", `There is no database at ${database.path}.`);
    await store.connection.backup(resolve(path));
  }

  /** Calls `listener` after a collection is loaded, changed, rebuilt or deleted. Gives a function that stops it. */
  onChange(listener: (change: CollectionChange) => void): () => void {
    this.#events.on("change", listener);
    return () => this.#events.off("change", listener);
  }

  /**
   * For a long-running process: opens the database, finishes what a crash cut off, and from then on follows other
   * processes' changes and takes over their abandoned jobs without being asked.
   */
  async watch(): Promise<void> {
    const { database, eraser, onError } = this.#context;
    const store = await database.open();
    const cutOff = Date.now() - ABANDONED_IMPORT_MS;
    for (const { id, name, loadingUntil } of store.connection.read(() => store.collections.all())) {
      if (!name.startsWith(IMPORT_PREFIX) || loadingUntil > cutOff) continue;
      await store.connection.write(() => store.collections.delete(id)).catch(onError);
    }
    await eraser.erase(store);
    let seen = database.stamp();
    const look = async () => {
      await this.jobs.resume();
      if (seen === database.stamp()) return;
      seen = database.stamp();
      const stored = store.connection.read(() => store.collections.all()).map(({ name }) => name);
      for (const name of stored) {
        if (!this.#open.has(name) && !name.startsWith(IMPORT_PREFIX)) this.#context.onChange(name);
      }
      for (const name of [...this.#open.keys()]) await this.#refresh(name);
    };
    const schedule = () => {
      if (this.#closing) return;
      this.#watcher = setTimeout(
        () =>
          look()
            .catch((error) => this.#closing ?? onError(error))
            .finally(schedule),
        WATCH_MS,
      ).unref();
    };
    schedule();
  }

  /** Waits for rebuilds, unless `wait` is false, in which case the next process to open the collection does them. */
  close({ wait = true } = {}): Promise<void> {
    this.#closing ??= this.#close(wait);
    return this.#closing;
  }

  async #close(wait: boolean): Promise<void> {
    const { database, eraser, rebuilders, onError } = this.#context;
    clearTimeout(this.#watcher);
    await this.jobs.close();
    for (const { live } of this.#open.values()) {
      await (wait ? live.upkeep.settle() : live.upkeep.saveIfDue()).catch(onError);
      // Only now, so that a server that has fallen behind can restore the snapshot and keep no request waiting.
      await live.endLoading();
      live.upkeep.stop();
    }
    eraser.stop();
    await rebuilders.close();
    await database.close();
  }

  async #insert(name: string, from: string | undefined): Promise<boolean> {
    checkName(name);
    checkStarter(from);
    if (STARTERS.includes(name) && (from ?? name) !== name) {
      throw new FragtagError("conflict", `${JSON.stringify(name)} is another starter's name. Choose a new one.`);
    }
    const starter = from ?? (STARTERS.includes(name) ? name : null);
    const { database } = this.#context;
    const store = await database.open();
    const existing =
      store.connection.read(() => store.collections.find(name)) ??
      (await store.connection.write(() => {
        const row = store.collections.find(name);
        if (!row) store.collections.insert(name, { starter, terminals: [], rules: "" });
        return row;
      }));
    if (existing && from !== undefined && existing.starter !== from) {
      throw new FragtagError(
        "conflict",
        `A collection named ${JSON.stringify(name)} exists, and is not built on ${from}.`,
      );
    }
    database.touch();
    return !existing;
  }

  #entry(name: string) {
    let entry = this.#open.get(name);
    if (!entry) {
      const live = new LiveModel(name, this.#context);
      entry = { live, collection: new Collection(live, this.jobs) };
      this.#open.set(name, entry);
    }
    return entry;
  }

  async #refresh(name: string): Promise<void> {
    await this.collection(name).catch((error) => {
      if (!(error instanceof FragtagError && error.kind === "not-found")) throw error;
    });
  }
}

function checkStarter(name: string | undefined): void {
  if (name === undefined || STARTERS.includes(name)) return;
  throw new FragtagError("invalid", `There is no starter ${JSON.stringify(name)}. Choose from ${STARTERS.join(", ")}.`);
}
