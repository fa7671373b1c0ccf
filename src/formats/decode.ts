import { FragtagError } from "../errors.ts";
import type { Bytes } from "./rows.ts";

/** Large buffers are cut to this size, so that a batch is always a short piece of work. */
const CHUNK_BYTES = 65_536;
const LONGEST_BOM = 3;

/** Bytes as text. A byte-order mark decides, then the named encoding, then UTF-8. Invalid bytes throw; nothing is guessed. */
export async function* decode(source: Bytes, named?: string): AsyncGenerator<string> {
  // Loaded here, since it takes 20 ms, which a server would otherwise add to its start.
  const { getBOMEncoding, normalizeEncoding, TextDecoder } = await import("@exodus/bytes/encoding.js");
  const encoding = named ?? "utf-8";
  if ((normalizeEncoding(encoding) ?? "replacement") === "replacement") {
    throw new FragtagError("invalid", `Unknown encoding "${encoding}". Try utf-8, windows-1252 or utf-16le.`);
  }
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let line = 1;
  let checkOpening = named === undefined || normalizeEncoding(named) !== "utf-8";

  function read(bytes: Uint8Array, stream: boolean): string {
    decoder ??= new TextDecoder(getBOMEncoding(bytes) ?? encoding, { fatal: true });
    let text: string;
    try {
      text = decoder.decode(bytes, { stream });
    } catch {
      const loose = new TextDecoder(decoder.encoding).decode(bytes).replace(/^\uFFFD+/, "");
      throw undecodable(line + countLineFeeds(loose.split("\uFFFD", 1)[0]), `is not valid ${decoder.encoding}`);
    }
    if (checkOpening && text !== "") {
      // UTF-16 without its mark is often valid UTF-8, but has a NUL in its first line or in that line's end.
      const end = line > 1 ? 1 : text.includes("\n") ? text.indexOf("\n") + 2 : text.length + 1;
      if (text.slice(0, end).includes("\0")) throw undecodable(1, "holds a NUL byte");
      checkOpening = end > text.length;
    }
    line += countLineFeeds(text);
    return text;
  }

  let start = new Uint8Array();
  for await (const chunk of source) {
    const bytes = decoder ? chunk : Buffer.concat([start, chunk]);
    if (!decoder && bytes.length < LONGEST_BOM) {
      start = Uint8Array.from(bytes);
      continue;
    }
    for (let at = 0; at < bytes.length; at += CHUNK_BYTES) yield read(bytes.subarray(at, at + CHUNK_BYTES), true);
  }
  yield read(decoder ? new Uint8Array() : start, false);
}

function undecodable(line: number, fault: string): FragtagError {
  return new FragtagError(
    "invalid",
    `Line ${line} ${fault}. Name the file's encoding, as in --encoding windows-1252 (Excel's CSV) or ` +
      "--encoding utf-16le. If it is a workbook, save it as CSV first.",
  );
}

export function countLineFeeds(text: string): number {
  let count = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count++;
  return count;
}
