import { createHash } from "node:crypto";

/** The key by which a text is found. */
export function digestOf(text: string): Buffer {
  return createHash("sha256").update(text, "utf16le").digest().subarray(0, 16);
}
