import { hash } from "node:crypto";

// Teaching a text looks it up in several tables, one after the other.
let last: { text: string; digest: Buffer } | undefined;

/** The key by which a text is found. */
export function digestOf(text: string): Buffer {
  if (last?.text !== text)
    last = { text, digest: hash("sha256", Buffer.from(text, "utf16le"), "buffer").subarray(0, 16) };
  return last.digest;
}
