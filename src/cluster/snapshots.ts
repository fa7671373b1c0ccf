/**
 * Collections' snapshots in the object store. Each publication is an object of its own, and a collection's newest
 * is the one in force. Putting over one name would let NATS drop the old chunks without overwriting them on its disk.
 */
import { randomUUID } from "node:crypto";
import { promisify } from "node:util";
import { brotliCompress, brotliDecompress, constants } from "node:zlib";
import type { ObjectInfo } from "@nats-io/obj";
import type { Link } from "./link.ts";
import { SNAPSHOT_BUCKET } from "./protocol.ts";

// The object store's layout in its stream: a subject for each object's description, and one for its chunks.
const STREAM = `OBJ_${SNAPSHOT_BUCKET}`;
const DESCRIPTIONS = `$O.${SNAPSHOT_BUCKET}.M.`;
const CHUNKS = `$O.${SNAPSHOT_BUCKET}.C.`;

const CHUNK_BYTES = 512 * 1024;
const STALL_MS = 10_000;
/** The fastest level already saves more than half, and it runs off the main thread. */
const COMPRESSION = { chunkSize: CHUNK_BYTES, params: { [constants.BROTLI_PARAM_QUALITY]: 0 } };

export interface Snapshot {
  version: number;
  types: string[];
  bytes: Uint8Array;
  /** Of `bytes`, to tell whether they are published already. */
  digest: string;
}

export interface Publication {
  collection: string;
  version: number;
  types: string[];
  /** The collection has been deleted, or is a starter that is untaught again. */
  withdrawn: boolean;
  object: ObjectInfo;
}

export function toPublication(object: ObjectInfo): Publication | undefined {
  const { collection, version, types } = object.metadata ?? {};
  if (object.deleted || !collection || !types) return undefined;
  return { collection, version: Number(version), types: JSON.parse(types), withdrawn: object.size === 0, object };
}

/** The newest publication of each collection. */
export async function listPublications(link: Link): Promise<Map<string, Publication>> {
  const newest = new Map<string, Publication>();
  for (const subject of await subjectsUnder(link, DESCRIPTIONS)) {
    const object = await link.snapshots.info(objectNameIn(subject));
    const found = object && toPublication(object);
    if (found && object.revision > (newest.get(found.collection)?.object.revision ?? 0)) {
      newest.set(found.collection, found);
    }
  }
  return newest;
}

/** With no snapshot, it withdraws the collection. */
export async function publish(link: Link, collection: string, snapshot?: Snapshot): Promise<Publication> {
  const { version = 0, types = [], digest = "" } = snapshot ?? {};
  const bytes = snapshot ? await promisify(brotliCompress)(snapshot.bytes, COMPRESSION) : null;
  const metadata = { collection, version: String(version), types: JSON.stringify(types), digest };
  const options = { max_chunk_size: Math.min(CHUNK_BYTES, link.room) };
  // The client library takes only ASCII in an object's name.
  const name = `${encodeURIComponent(collection)}/${version}/${randomUUID()}`;
  const object = await link.snapshots.putBlob({ name, metadata, options }, bytes);
  return { collection, version, types, withdrawn: !snapshot, object };
}

export function isPublished(snapshot: Snapshot | undefined, publication: Publication | undefined): boolean {
  if (!snapshot || !publication) return !snapshot && (publication?.withdrawn ?? true);
  return publication.version === snapshot.version && publication.object.metadata?.digest === snapshot.digest;
}

export async function download(link: Link, { object }: Publication): Promise<Uint8Array> {
  const found = await link.snapshots.get(object.name);
  if (!found) throw new Error("it has been replaced");
  found.error.catch(() => {}); // `data` fails too
  // The client waits for ever on chunks that were erased while it was reading.
  const stall = new AbortController();
  const timer = setTimeout(() => stall.abort(new Error("its download stalled")), STALL_MS);
  link.lost.addEventListener("abort", () => stall.abort(), { signal: stall.signal });
  const chunks: Uint8Array[] = [];
  const write = (chunk: Uint8Array) => {
    chunks.push(chunk);
    timer.refresh();
  };
  try {
    await found.data.pipeTo(new WritableStream({ write }), { signal: stall.signal });
    return await promisify(brotliDecompress)(Buffer.concat(chunks), { chunkSize: CHUNK_BYTES });
  } finally {
    clearTimeout(timer);
    stall.abort();
  }
}

/** Overwrites and deletes all else in the store: replaced snapshots, and the chunks of uploads that were cut off. */
export async function eraseAllBut(link: Link, kept: readonly Publication[]): Promise<void> {
  const names = new Set(kept.map(({ object }) => object.name));
  const chunks = new Set(kept.map(({ object }) => CHUNKS + object.nuid));
  const unwanted = [
    ...(await subjectsUnder(link, DESCRIPTIONS)).filter((subject) => !names.has(objectNameIn(subject))),
    ...(await subjectsUnder(link, CHUNKS)).filter((subject) => !chunks.has(subject)),
  ];
  for (const subject of unwanted) {
    for (const sequence of await sequencesOn(link, subject)) {
      await link.manager.streams.deleteMessage(STREAM, sequence, true);
    }
  }
}

/** Listed whole before any is deleted, as nats-server 2.9 loses track of a subject once its last message has gone. */
async function sequencesOn({ manager }: Link, subject: string): Promise<number[]> {
  const sequences: number[] = [];
  for (;;) {
    const query = { seq: (sequences.at(-1) ?? 0) + 1, next_by_subj: subject };
    const message = await manager.streams.getMessage(STREAM, query);
    if (!message) return sequences;
    sequences.push(message.seq);
  }
}

async function subjectsUnder({ manager }: Link, prefix: string): Promise<string[]> {
  const { state } = await manager.streams.info(STREAM, { subjects_filter: `${prefix}>` });
  return Object.keys(state.subjects ?? {});
}

const objectNameIn = (subject: string) => Buffer.from(subject.slice(DESCRIPTIONS.length), "base64url").toString();
