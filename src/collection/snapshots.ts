/** Storing and restoring snapshots in slices: a large collection's runs to tens of megabytes. */
import { foundationOf } from "../bundled/models.ts";
import { Model, type ModelData } from "../model/model.ts";
import { unpackingSteps } from "../model/snapshot.ts";
import type { CollectionRow } from "../store/collections.ts";
import type { Store } from "../store/store.ts";
import { finishInSlices, giveWay } from "./slices.ts";

const PART_BYTES = 1 << 19;

/** As `restoreModel`, of a snapshot that is cut anywhere. */
export async function restoreSnapshot(parts: Iterable<Uint8Array>): Promise<Model> {
  const data = (await finishInSlices(unpackingSteps(foundationOf().build, parts))) as ModelData;
  await giveWay();
  const model = new Model(foundationOf(data.starter), data);
  await giveWay();
  return model;
}

/** A stored snapshot's parts, each read when it is asked for. They end early if it is dropped meanwhile. */
export function* storedParts(store: Store, collectionId: number, version: number): Generator<Uint8Array> {
  for (let part = 0; ; part++) {
    const bytes = store.connection.read(() => store.snapshots.readPart(collectionId, version, part));
    if (!bytes) return;
    yield bytes;
  }
}

/** Stores a model's bytes a part at a time, then drops the older snapshots. */
export async function saveSnapshot(
  store: Store,
  { id, name, version }: Pick<CollectionRow, "id" | "name" | "version">,
  snapshot: Uint8Array,
): Promise<void> {
  const whole = Buffer.from(snapshot.buffer, snapshot.byteOffset, snapshot.length);
  const parts = Math.ceil(whole.length / PART_BYTES);
  for (let part = 0; part < parts; part++) {
    const saved = await store.connection.write(() => {
      const row = store.collections.find(name);
      // Something has been forgotten since, and these bytes still hold it.
      if (row?.id !== id || row.resetVersion > version) return false;
      const bytes = whole.subarray(part * PART_BYTES, (part + 1) * PART_BYTES);
      store.snapshots.putPart({ collectionId: id, version, part, parts, bytes });
      return true;
    });
    if (!saved) return;
    await giveWay();
  }
  await dropSnapshotsBefore(store, id, version);
}

export async function dropSnapshotsBefore(store: Store, collectionId: number, version: number): Promise<void> {
  while (store.connection.read(() => store.snapshots.hasPartBefore(collectionId, version))) {
    await store.connection.write(() => store.snapshots.deletePartBefore(collectionId, version));
    await giveWay();
  }
}
