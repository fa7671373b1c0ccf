import { randomUUID } from "node:crypto";
import { FragtagError } from "../errors.ts";
import type { ExportedExample, ExportedRegex, ImportedCollection } from "../formats/collection-export.ts";
import type { Context } from "./context.ts";
import { LiveModel, type Stored } from "./live-model.ts";
import { examplePages } from "./rebuild.ts";
import { ReviewQueue } from "./review-queue.ts";
import { checkRegexes, checkTerminals } from "./shapes.ts";
import { mapInSlices } from "./slices.ts";
import { checkExample, teach } from "./teaching.ts";
import type { StoredRegex } from "./types.ts";

/** An import is built under a name that no user can choose, and gets its own only when it is whole. */
export const IMPORT_PREFIX = ".import-";

/** The latest regex of each type and flavor, oldest first. */
export function latestRegexes({ store, replica }: Stored): StoredRegex[] {
  const latest = new Map<string, StoredRegex>();
  for (const { type, flavor, result, version, createdAt } of store.jobs.inCollection(replica.id)) {
    if (!result) continue;
    const key = `${flavor} ${type}`;
    latest.delete(key);
    latest.set(key, {
      type,
      ...result,
      stale: version !== replica.version,
      createdAt: new Date(createdAt).toISOString(),
    });
  }
  return [...latest.values()];
}

export async function exportCollection(live: LiveModel): Promise<ImportedCollection> {
  const { name } = live;
  const { stored } = await live.current();
  if (!stored) return { name, starter: name, terminals: [], rules: "", examples: [], review: [], regexes: [] };
  const { store, replica } = stored;
  const { resetVersion } = replica;
  const examples = new Map<number, ExportedExample>();
  for await (const page of examplePages(store, replica.id)) {
    for (const { id, text, spans, automatic, carried } of page) {
      examples.delete(id);
      examples.set(id, { text, spans, ...carried, automatic });
    }
  }
  return store.connection.read(() => {
    const row = store.collections.find(name);
    if (row?.id !== replica.id) throw new FragtagError("not-found", "The collection was deleted during the export.");
    // Finding what was forgotten meanwhile holds the thread, so it is done only if something may have been.
    if (row.resetVersion !== resetVersion) {
      const kept = new Set(store.examples.ids(row.id));
      for (const id of examples.keys()) if (!kept.has(id)) examples.delete(id);
    }
    return {
      name,
      starter: row.starter ?? undefined,
      terminals: row.terminals,
      rules: row.rules,
      examples: [...examples.values()],
      review: store.review.all(row.id).map(({ text, carried }) => ({ text, ...carried })),
      regexes: latestRegexes(stored).map((regex): ExportedRegex => ({ ...regex })),
    };
  });
}

/** Stores an exported collection as `name`, whole or not at all. */
export async function importCollection(context: Context, data: ImportedCollection, name: string, replace: boolean) {
  const terminals = await checkTerminals(data.terminals);
  const regexes = await checkRegexes(data.regexes);
  const examples = await mapInSlices(data.examples, (example) => checkExample(example, example.automatic));
  const store = await context.database.open();
  const checkFree = () => {
    const existing = store.collections.find(name);
    if (!existing || replace) return existing;
    const message = `A collection named ${JSON.stringify(name)} exists. Import under another name, or ask to replace it.`;
    throw new FragtagError("conflict", message);
  };
  const draft = new LiveModel(IMPORT_PREFIX + randomUUID(), { ...context, onChange() {} });
  const { id } = await store.connection.write(() => {
    checkFree();
    const row = store.collections.insert(draft.name, { starter: data.starter ?? null, terminals, rules: data.rules });
    store.collections.update(row.id, { loadingUntil: Date.now() });
    return row;
  });
  try {
    await draft.writeEach(examples, (example, stored) => void teach(stored, example), { loading: true });
    const { model } = await draft.current();
    const tagged = await mapInSlices(data.review, (item) => ({ ...item, confidence: model.tag(item.text).confidence }));
    await new ReviewQueue(draft).add(tagged);
    await draft.upkeep.settle();
    await draft.write((stored) => {
      for (const regex of regexes) storeRegex(stored, regex);
      const existing = checkFree();
      if (existing) store.collections.delete(existing.id);
      store.collections.update(id, { name, loadingUntil: 0 });
    });
  } catch (error) {
    await store.connection.write(() => store.collections.delete(id)).catch(context.onError);
    throw error;
  } finally {
    draft.upkeep.stop();
    context.database.touch();
  }
  if (replace) await context.eraser.erase(store);
}

function storeRegex({ store, replica }: Stored, { type, stale, createdAt, ...result }: StoredRegex): void {
  const { id } = store.jobs.insert({
    id: randomUUID(),
    collectionId: replica.id,
    type,
    flavor: result.flavor,
    status: "done",
    progress: 1,
    version: stale ? -1 : replica.version,
    createdAt: Date.parse(createdAt),
  });
  store.jobs.setResult(id, result);
}
