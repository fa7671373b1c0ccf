import { deserialize, serialize } from "node:v8";
import { crc32 } from "node:zlib";

// A snapshot is: the checksum of all that follows (4 bytes), the length of the build's name (1), the name, the data.

export function packSnapshot(build: string, data: unknown): Uint8Array {
  const name = Buffer.from(build);
  const bytes = Buffer.concat([Buffer.from([0, 0, 0, 0, name.length]), name, serialize(data)]);
  bytes.writeUInt32LE(crc32(bytes.subarray(4)));
  return bytes;
}

/** Throws if the bytes are damaged or from another build. The result shares no memory with them. */
export function unpackSnapshot(build: string | undefined, snapshot: Uint8Array): unknown {
  // Typed arrays come back as views of the bytes, and learning writes to them.
  const bytes = Buffer.from(snapshot);
  if (bytes.length < 5 || bytes.readUInt32LE() !== crc32(bytes.subarray(4)))
    throw new Error("The snapshot is damaged.");
  const end = 5 + bytes[4];
  if (build !== undefined && bytes.toString("utf8", 5, end) !== build) {
    throw new Error("The snapshot was made by another version of fragtag.");
  }
  return deserialize(bytes.subarray(end));
}
