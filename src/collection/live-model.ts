import { setTimeout as sleep } from "node:timers/promises";
import { createModel, STARTERS } from "../bundled/models.ts";
import { FragtagError } from "../errors.ts";
import type { Model } from "../model/model.ts";
import type { CollectionRow } from "../store/collections.ts";
import type { Store } from "../store/store.ts";
import type { Context } from "./context.ts";
import { Replica } from "./replica.ts";
import { giveWay } from "./slices.ts";
import { Upkeep } from "./upkeep.ts";

/** How long after each batch a bulk load is still taken to be under way. */
const LOADING_MS = 1_000;
/** This many changes behind, restoring another process's snapshot is quicker than learning them. */
const FAR_BEHIND = 50;

export interface Stored {
  store: Store;
  replica: Replica;
}

/** A collection as it stands. An untaught starter has a model and nothing stored. */
export type Current = { model: Model; version: number; stored?: Stored };

/** Keeps one collection's model in step with the database, whichever process writes to it. */
export class LiveModel {
  readonly name: string;
  readonly context: Context;
  readonly upkeep: Upkeep;
  #stored?: Stored;
  #starter?: Model;
  /** The database's stamp when this was last up to date. */
  #seen = Number.NaN;
  /** The replica that has caught up at least once. A half-loaded one never answers. */
  #complete?: Replica;
  #discards = 0;
  #loading = false;
  #slice?: Promise<void>;
  #following?: Promise<void>;

  constructor(name: string, context: Context) {
    this.name = name;
    this.context = context;
    this.upkeep = new Upkeep(this);
  }

  /** What is in memory, without looking at the database. */
  get loaded(): Stored | undefined {
    return this.#stored?.replica === this.#complete ? this.#stored : undefined;
  }

  /** Holds all that any process had committed when it was called, except for a bulk load still under way elsewhere. */
  async current(): Promise<Current> {
    const { database } = this.context;
    const stamp = await database.nextStamp();
    if (stamp !== this.#seen) {
      const discards = this.#discards;
      const store = await database.openFor(this.name);
      const row = store && this.#row(store);
      if (store && row && row.loadingUntil > Date.now() && this.loaded?.replica.id === row.id) {
        this.#following ??= this.#catchUp(store)
          .catch(this.context.onError)
          .finally(() => (this.#following = undefined));
      } else {
        if (store) await this.#catchUp(store);
        this.#seen = stamp;
      }
      if (discards !== this.#discards) {
        this.#seen = Number.NaN;
        return this.current();
      }
    }
    const stored = this.#stored;
    if (stored) return { model: stored.replica.model, version: stored.replica.version, stored };
    if (!STARTERS.includes(this.name)) throw this.#notFound();
    this.#starter ??= createModel({ starter: this.name });
    return { model: this.#starter, version: 0 };
  }

  /** Runs queries on the stored collection. An untaught starter gives undefined. */
  async read<T>(query: (stored: Stored) => T): Promise<T | undefined> {
    const { stored } = await this.current();
    return stored?.store.connection.read(() => query(stored));
  }

  /** Commits `change` against the latest state. The first write to a starter stores the user's own copy of it. */
  async write<T>(change: (stored: Stored) => T, options: { loading?: boolean } = {}): Promise<T> {
    const store = await this.context.database.open();
    await this.#catchUp(store);
    let touched: Replica | undefined;
    let before = -1;
    const prepare = async () => {
      if (!this.#row(store)) {
        if (!STARTERS.includes(this.name)) throw this.#notFound();
        store.collections.insert(this.name, { starter: this.name, terminals: [], rules: "" });
      }
      await this.#catchUp(store);
    };
    const body = () => {
      const stored = this.#stored as Stored;
      touched = stored.replica;
      before = touched.version;
      const result = change(stored);
      const { id, version, resetVersion } = touched;
      const loading = options.loading ? { loadingUntil: Date.now() + LOADING_MS } : {};
      if (version !== before || options.loading) store.collections.update(id, { version, resetVersion, ...loading });
      return result;
    };
    const undo = (error: unknown) => {
      this.#seen = Number.NaN;
      // The disk did not take what the model has learned, so the model goes, and the next call loads it again.
      if (touched && (touched.version !== before || !(error instanceof FragtagError))) this.#discard();
    };
    const result = await store.connection.write(body, { prepare, undo });
    if (options.loading) this.#loading = true;
    if (touched?.version !== before) this.#changed();
    return result;
  }

  /** A write that deletes texts, after which no copy of them is left on disk. */
  async erase<T>(change: (stored: Stored) => T): Promise<T> {
    const result = await this.write(change);
    await this.context.eraser.erase(await this.context.database.open());
    return result;
  }

  /** Does `work` for each item, committing every `batchMs` and giving way in between. */
  async writeEach<T, R>(
    items: readonly T[],
    work: (item: T, stored: Stored) => R,
    options: { loading?: boolean; beforeCommit?(stored: Stored): void } = {},
  ): Promise<R[]> {
    const results: R[] = [];
    while (results.length < items.length) {
      // Long enough for another process that is waiting for the lock to get it.
      if (results.length > 0) await Promise.all([sleep(1), giveWay(this.context.batchMs)]);
      await this.write((stored) => {
        const batchEnd = performance.now() + this.context.batchMs;
        do results.push(work(items[results.length], stored));
        while (results.length < items.length && performance.now() < batchEnd);
        options.beforeCommit?.(stored);
      }, options);
    }
    return results;
  }

  /** Whether any process is in the middle of a bulk load. */
  isLoading(): boolean {
    return ((this.#stored && this.#row(this.#stored.store))?.loadingUntil ?? 0) > Date.now();
  }

  /** Tells other processes that this one's bulk load is over, so that their next answers hold all of it. */
  async endLoading(): Promise<void> {
    const stored = this.#loading && this.#stored;
    this.#loading = false;
    if (!stored) return;
    const { store, replica } = stored;
    await store.connection
      .write(() => store.collections.update(replica.id, { loadingUntil: 0 }))
      .catch(this.context.onError);
  }

  /** Puts a rebuilt replica in the place of the one in use, once it has caught up. */
  async adopt(store: Store, replica: Replica): Promise<void> {
    for (; ; await giveWay()) {
      const row = this.#row(store);
      if (row?.id !== replica.id) return;
      const done = store.connection.read(() => {
        const latest = store.collections.find(this.name) ?? row;
        replica.advance(latest);
        return replica.version === latest.version;
      });
      if (done) break;
    }
    this.#stored = { store, replica };
    this.#complete = replica;
    this.#changed();
  }

  #row(store: Store): CollectionRow | undefined {
    return store.connection.read(() => store.collections.find(this.name));
  }

  async #catchUp(store: Store): Promise<void> {
    let target = this.#row(store);
    const { id, version } = this.#complete ?? {};
    const isTarget = () => this.#stored?.replica.id === target?.id;
    for (let steps = 0; !isTarget() || (this.#stored?.replica.version ?? 0) < (target?.version ?? 0); steps++) {
      // Callers that wait together share each slice, so that the thread still gets to other work in between.
      this.#slice ??= (steps === 0 ? this.#step(store) : giveWay().then(() => this.#step(store))).finally(() => {
        this.#slice = undefined;
      });
      await this.#slice;
      if (!isTarget()) target = this.#row(store);
    }
    this.#complete = this.#stored?.replica;
    if (this.#complete?.id !== id || this.#complete?.version !== version) this.#changed();
  }

  async #step(store: Store): Promise<void> {
    try {
      const before = this.#stored?.replica;
      const source = store.connection.read(() => this.#betterSource(store));
      const loaded = source && (await Replica.load(store, source.row, source.snapshot));
      // The old replica answered during the load. If a rebuilt one has taken its place since, that one stays.
      if (loaded && this.#stored?.replica === before) {
        this.#stored = { store, replica: loaded };
        this.#seen = Number.NaN;
        this.#starter = undefined;
      } else if (source) return;
      store.connection.read(() => {
        const row = store.collections.find(this.name);
        if (row && this.#stored?.replica.id === row.id) this.#stored.replica.advance(row);
        else this.#stored = undefined;
      });
    } catch (error) {
      this.#discard();
      throw error;
    }
  }

  /** What to load a new replica from, if there is none of this collection or a snapshot is far ahead of it. */
  #betterSource(store: Store): { row: CollectionRow; snapshot?: number } | undefined {
    const row = store.collections.find(this.name);
    if (!row) return undefined;
    const replica = this.#stored?.replica;
    if (replica?.id !== row.id) return { row, snapshot: store.snapshots.latest(row) };
    // Only a replica that has been in use is dropped for one, or a damaged snapshot would be tried again at each slice.
    if (replica !== this.#complete || row.version - replica.version < FAR_BEHIND) return undefined;
    const snapshot = store.snapshots.latest(row) ?? 0;
    return snapshot - replica.version >= FAR_BEHIND ? { row, snapshot } : undefined;
  }

  #discard(): void {
    this.#stored = undefined;
    this.#complete = undefined;
    this.#seen = Number.NaN;
    this.#discards++;
  }

  #changed(): void {
    this.upkeep.schedule();
    this.context.onChange(this.name);
  }

  #notFound(): FragtagError {
    return new FragtagError(
      "not-found",
      `There is no collection named ${JSON.stringify(this.name)}. Create it, or use a starter: ${STARTERS.join(", ")}.`,
    );
  }
}
