/**
 * A model's data as bytes. They are written and read a frame at a time, so that a server can answer requests in
 * between. The first frame holds the build's name and all of the data but its long arrays, which then follow in turn.
 */
import { deserialize, serialize } from "node:v8";
import { FrameReader, framed } from "./frames.ts";

const LONG_ARRAY = 1_000;
const FRAME_ITEMS = 500;
const FRAME_BYTES = 65_536;

const KINDS = {
  Array,
  Int8Array,
  Uint8Array,
  Int16Array,
  Uint16Array,
  Int32Array,
  Uint32Array,
  Float32Array,
  Float64Array,
};

type Kind = keyof typeof KINDS;
type AnyArray = InstanceType<(typeof KINDS)[Kind]>;
type Tree = Record<string, unknown>;

interface Header {
  build: string;
  /** With null in the place of each long array. */
  data: Tree;
  arrays: { path: string[]; kind: Kind; length: number }[];
}

export function packSnapshot(build: string, data: object): Uint8Array {
  return Buffer.concat([...snapshotPieces(build, data)]);
}

/** Throws if the bytes are damaged or from another build. The result shares no memory with them. */
export function unpackSnapshot(build: string | undefined, snapshot: Uint8Array): unknown {
  const steps = unpackingSteps(build, [snapshot]);
  for (;;) {
    const { done, value } = steps.next();
    if (done) return value;
  }
}

/** `packSnapshot`, a short piece at a time. The data must not change until the last piece has been copied. */
export function snapshotPieces(build: string, data: object): Iterable<Uint8Array> {
  return framed(contentsOf(build, data as Tree));
}

/** `unpackSnapshot`, in short steps, of a snapshot that is cut anywhere. */
export function* unpackingSteps(build: string | undefined, parts: Iterable<Uint8Array>): Generator<void, unknown> {
  const frames = new FrameReader(parts);
  const header = nextValue(frames) as Header;
  if (build !== undefined && header.build !== build) {
    throw new Error("The snapshot was made by another version of fragtag.");
  }
  for (const { path, kind, length } of header.arrays) {
    const array = yield* kind === "Array" ? readList(frames, length) : readNumbers(frames, new KINDS[kind](length));
    const parent = path.slice(0, -1).reduce((tree, key) => tree[key] as Tree, header.data);
    parent[path[path.length - 1]] = array;
  }
  return header.data;
}

/** A copy that later changes to the data leave alone. It is several times quicker than packing, or `structuredClone`. */
export function detached<T>(value: T): T {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map(detached) as T;
  if (isTree(value)) return mapTree(value, detached) as T;
  return kindOf(value) ? ((value as unknown as AnyArray).slice() as T) : structuredClone(value);
}

function* contentsOf(build: string, data: Tree): Generator<Uint8Array> {
  const arrays: Header["arrays"] = [];
  const long: AnyArray[] = [];
  const prune = (value: unknown, path: string[]): unknown => {
    if (isTree(value)) return mapTree(value, (inner, key) => prune(inner, [...path, key]));
    const [kind, array] = [kindOf(value), value as AnyArray];
    if (!kind || array.length < LONG_ARRAY) return value;
    arrays.push({ path, kind, length: array.length });
    long.push(array);
    return null;
  };
  yield serialize({ build, data: prune(data, []) as Tree, arrays } satisfies Header);
  for (const array of long) {
    if (Array.isArray(array)) {
      for (let at = 0; at < array.length; at += FRAME_ITEMS) yield serialize(array.slice(at, at + FRAME_ITEMS));
    } else {
      const bytes = bytesOf(array);
      for (let at = 0; at < bytes.length; at += FRAME_BYTES) yield bytes.subarray(at, at + FRAME_BYTES);
    }
  }
}

function* readList(frames: FrameReader, length: number): Generator<void, unknown> {
  const list: unknown[] = [];
  while (list.length < length) {
    list.push(...(nextValue(frames) as unknown[]));
    yield;
  }
  return list;
}

function* readNumbers(frames: FrameReader, array: ArrayBufferView): Generator<void, unknown> {
  const bytes = bytesOf(array);
  for (let at = 0; at < bytes.length; at += FRAME_BYTES) {
    bytes.set(frames.next(), at);
    yield;
  }
  return array;
}

function nextValue(frames: FrameReader): unknown {
  // From a copy, since short typed arrays come back as views of the bytes, and learning writes to them.
  return deserialize(Buffer.from(frames.next()));
}

function kindOf(value: unknown): Kind | undefined {
  const name = (value as object | undefined)?.constructor?.name ?? "";
  return Object.hasOwn(KINDS, name) ? (name as Kind) : undefined;
}

function isTree(value: unknown): value is Tree {
  return typeof value === "object" && value !== null && Object.getPrototypeOf(value) === Object.prototype;
}

function mapTree(tree: Tree, change: (value: unknown, key: string) => unknown): Tree {
  return Object.fromEntries(Object.entries(tree).map(([key, value]) => [key, change(value, key)]));
}

function bytesOf({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}
