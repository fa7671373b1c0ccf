import { isDeepStrictEqual } from "node:util";
import { createModel, type ModelSettings } from "../bundled/models.ts";
import type { Model } from "../model/model.ts";
import type { CollectionRow, Settings } from "../store/collections.ts";
import type { Store } from "../store/store.ts";
import type { Carried } from "../store/texts.ts";
import type { Example } from "../text/record.ts";
import { SLICE_MS } from "./slices.ts";
import { restoreSnapshot, storedParts } from "./snapshots.ts";
import type { Change } from "./types.ts";

const PAGE_ROWS = 16;

export function modelSettings({ starter, terminals, rules }: Settings): ModelSettings {
  return { starter: starter ?? undefined, terminals, rules };
}

/**
 * A model in memory, and how far it has followed its collection's rows. Each change moves `version` before it runs
 * any query, so a caller whose transaction fails can tell that the model is ahead and must be thrown away.
 */
export class Replica {
  readonly model: Model;
  readonly id: number;
  version: number;
  resetVersion: number;
  settings: Settings;
  /** Characters learned since the snapshot that this came from, or the last one stored. */
  unsaved = 0;
  readonly #store: Store;

  /** `model` holds the examples up to `version`, and the settings in `row`. */
  constructor(store: Store, row: CollectionRow, model: Model, version: number) {
    this.#store = store;
    this.model = model;
    this.id = row.id;
    this.version = version;
    this.resetVersion = row.resetVersion;
    this.settings = row;
  }

  /**
   * From the snapshot of `version`, or from nothing if there is none, or it is damaged or made by another release.
   * Gives undefined if another process replaced or erased the snapshot while it was being read.
   */
  static async load(store: Store, row: CollectionRow, version: number | undefined): Promise<Replica | undefined> {
    try {
      if (version !== undefined) {
        return new Replica(store, row, await restoreSnapshot(storedParts(store, row.id, version)), version);
      }
    } catch {
      if (store.connection.read(() => store.snapshots.latest(row)) !== version) return undefined;
      // The examples are the truth, and learning them again makes a new snapshot.
    }
    const replica = new Replica(store, row, createModel(modelSettings(row)), 0);
    if (version !== undefined) replica.unsaved = Number.POSITIVE_INFINITY;
    return replica;
  }

  /** Applies one slice of the changes that it has not seen. */
  advance(row: CollectionRow): void {
    if (row.resetVersion > this.resetVersion) this.#followReset(row);
    const sliceEnd = performance.now() + SLICE_MS;
    while (this.version < row.version) {
      const page = this.#store.examples.after(this.id, this.version, PAGE_ROWS);
      for (const { version, text, spans, automatic } of page) {
        // An example that was changed and changed back has moved in the order, which `learn` alone would not notice.
        if (!automatic) this.model.forget(text);
        this.#learn({ text, spans }, automatic);
        this.version = version;
        if (performance.now() > sliceEnd) return;
      }
      if (page.length < PAGE_ROWS) this.version = row.version;
    }
  }

  teach(
    example: Example,
    carried: Carried,
    automatic: boolean,
    replacedId?: number,
  ): { id: number; changes: Change[] } {
    const changes = this.#learn(example, automatic);
    const version = ++this.version;
    const made = changes.filter((change) => change.operation !== "none");
    const row = { ...example, collectionId: this.id, version, automatic, carried, changes: made };
    return { id: this.#store.examples.put(row, replacedId), changes };
  }

  forget(id: number, text: string): Change[] {
    this.resetVersion = ++this.version;
    this.#store.examples.delete(id);
    return this.model.forget(text);
  }

  configure(change: Pick<Settings, "terminals"> | Pick<Settings, "rules">): void {
    const settings = { ...this.settings, ...change };
    if (!this.#applySettings(settings, false)) return;
    this.resetVersion = ++this.version;
    this.#store.collections.update(this.id, change);
  }

  #learn(example: Example, automatic: boolean): Change[] {
    const changes = this.model.learn(example, { automatic });
    this.unsaved += example.text.length;
    return changes;
  }

  /** A forgotten text is nowhere on disk, so it is found as one that only the model still holds. */
  #followReset(row: CollectionRow): void {
    const kept = this.#store.examples.texts(this.id);
    for (const text of [...this.model.ownTexts()]) if (!kept.has(text)) this.model.forget(text);
    // Even a text that was forgotten and then taught just as before has moved in the teaching order.
    this.model.stale = true;
    this.#applySettings(row, true);
    this.resetVersion = row.resetVersion;
  }

  /** Rules that another process has `accepted` may name types whose examples are still to come. */
  #applySettings(settings: Settings, accepted: boolean): boolean {
    const newTerminals = !isDeepStrictEqual(settings.terminals, this.settings.terminals);
    const newRules = settings.rules !== this.settings.rules;
    // The old rules may name a terminal that is about to go.
    if (newTerminals && newRules) this.model.setRules("");
    if (newTerminals) this.model.setTerminals(settings.terminals);
    if (newRules) this.model.setRules(settings.rules, { accepted });
    this.settings = settings;
    return newTerminals || newRules;
  }
}
