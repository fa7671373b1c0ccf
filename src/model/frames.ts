/**
 * Bytes in frames that can each be checked as they come. A frame is its length (4 bytes), the checksum of all the
 * contents up to its own end (4), and its contents.
 */
import { crc32 } from "node:zlib";

const HEAD_BYTES = 8;

/** The bytes to store, in pieces. The contents are not copied. */
export function* framed(contents: Iterable<Uint8Array>): Generator<Uint8Array> {
  let checksum = 0;
  for (const content of contents) {
    checksum = crc32(content, checksum);
    const head = Buffer.alloc(HEAD_BYTES);
    head.writeUInt32LE(content.length);
    head.writeUInt32LE(checksum, 4);
    yield head;
    yield content;
  }
}

/** Reads frames from bytes that are cut anywhere, and asks for a part only when it gets to it. */
export class FrameReader {
  readonly #parts: Iterator<Uint8Array>;
  #rest: Uint8Array = new Uint8Array();
  #checksum = 0;

  constructor(parts: Iterable<Uint8Array>) {
    this.#parts = parts[Symbol.iterator]();
  }

  /** The next frame's contents, which may be a view of a part. */
  next(): Uint8Array {
    const head = Buffer.from(this.#take(HEAD_BYTES));
    const content = this.#take(head.readUInt32LE());
    this.#checksum = crc32(content, this.#checksum);
    if (this.#checksum !== head.readUInt32LE(4)) throw damaged();
    return content;
  }

  #take(length: number): Uint8Array {
    const pieces: Uint8Array[] = [];
    let missing = length;
    while (this.#rest.length < missing) {
      pieces.push(this.#rest);
      missing -= this.#rest.length;
      const part = this.#parts.next();
      if (part.done) throw damaged();
      this.#rest = part.value;
    }
    const last = this.#rest.subarray(0, missing);
    this.#rest = this.#rest.subarray(missing);
    return missing === length ? last : Buffer.concat([...pieces, last]);
  }
}

const damaged = () => new Error("The snapshot is damaged.");
