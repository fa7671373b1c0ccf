/** Taking, storing and restoring snapshots, all in slices: a large collection's runs to tens of megabytes. */
import { modelFrom, readBuild } from "../bundled/models.ts";
import type { Model, ModelData } from "../model/model.ts";
import { detached, snapshotPieces, unpackingSteps } from "../model/snapshot.ts";
import type { CollectionRow } from "../store/collections.ts";
import type { Store } from "../store/store.ts";
import { finishInSlices, giveWay, mapInSlices } from "./slices.ts";

const PART_BYTES = 1 << 19;

/** The bytes of `model.snapshot()` in pieces, as the model stands at the call. */
export async function takeSnapshot(model: Model): Promise<Uint8Array[]> {
  const data = detached(model.data());
  await giveWay();
  return mapInSlices(snapshotPieces(readBuild(), data), (piece) => piece);
}

export async function joinInSlices(pieces: readonly Uint8Array[]): Promise<Uint8Array> {
  const whole = Buffer.allocUnsafeSlow(pieces.reduce((sum, piece) => sum + piece.length, 0));
  let at = 0;
  await mapInSlices(pieces, (piece) => {
    whole.set(piece, at);
    at += piece.length;
  });
  return whole;
}

/** As `restoreModel`, of a snapshot that is cut anywhere. */
export async function restoreSnapshot(parts: Iterable<Uint8Array>): Promise<Model> {
  const data = (await finishInSlices(unpackingSteps(readBuild(), parts))) as ModelData;
  await giveWay();
  const model = modelFrom(data);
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
  pieces: readonly Uint8Array[],
): Promise<void> {
  const parts = inParts(pieces);
  for (const [part, contents] of parts.entries()) {
    const saved = await store.connection.write(() => {
      const row = store.collections.find(name);
      // Something has been forgotten since, and these bytes still hold it.
      if (row?.id !== id || row.resetVersion > version) return false;
      store.snapshots.putPart({ collectionId: id, version, part, parts: parts.length }, contents);
      return true;
    });
    if (!saved) return;
    await giveWay();
  }
  await dropSnapshotsBefore(store, id, version);
}

/** The same bytes in groups of `PART_BYTES`, without a copy. */
function inParts(pieces: readonly Uint8Array[]): Uint8Array[][] {
  const parts: Uint8Array[][] = [];
  let room = 0;
  for (let rest of pieces) {
    while (rest.length > 0) {
      if (room === 0) {
        parts.push([]);
        room = PART_BYTES;
      }
      const taken = rest.subarray(0, room);
      parts[parts.length - 1].push(taken);
      room -= taken.length;
      rest = rest.subarray(taken.length);
    }
  }
  return parts;
}

export async function dropSnapshotsBefore(store: Store, collectionId: number, version: number): Promise<void> {
  while (store.connection.read(() => store.snapshots.hasPartBefore(collectionId, version))) {
    await store.connection.write(() => store.snapshots.deletePartBefore(collectionId, version));
    await giveWay();
  }
}
