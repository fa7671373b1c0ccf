import type { IncomingMessage } from "node:http";
import { FragtagError } from "../errors.ts";
import { parseJson } from "../formats/json.ts";
import { SERVER_LIMITS } from "./limits.ts";

export const NDJSON = "application/x-ndjson";

const utf8 = new TextDecoder("utf-8", { fatal: true });

export function isNdjson({ headers }: IncomingMessage): boolean {
  return /^application\/(?:x-)?(?:ndjson|jsonl)/i.test(headers["content-type"] ?? "");
}

function tooLarge(limit: number): FragtagError {
  const message = `The body is over the limit of ${limit} bytes. Send many records as ${NDJSON}, or use the command line.`;
  return new FragtagError("too-large", message);
}

const cutOff = () => new FragtagError("invalid", "The connection closed before the body was complete.");

/** The body as it arrives. Stopping early leaves the connection open for the reply. */
export async function* bodyChunks(incoming: IncomingMessage, limit = Number.POSITIVE_INFINITY): AsyncGenerator<Buffer> {
  if (Number(incoming.headers["content-length"]) > limit) throw tooLarge(limit);
  let size = 0;
  try {
    for await (const chunk of incoming.iterator({ destroyOnReturn: false })) {
      size += chunk.length;
      if (size > limit) break;
      yield chunk;
    }
  } catch {
    throw cutOff();
  }
  if (size > limit) throw tooLarge(limit);
}

/** The body as JSON, whatever type it claims, or `{}` if there is none. It uses events, which cost less than iterating. */
export async function readJson(incoming: IncomingMessage): Promise<unknown> {
  const limit = SERVER_LIMITS.jsonBytes;
  if (Number(incoming.headers["content-length"]) > limit) throw tooLarge(limit);
  const bytes = await new Promise<Buffer>((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    incoming.on("data", (chunk: Buffer) => {
      size += chunk.length;
      if (size > limit) reject(tooLarge(limit));
      else chunks.push(chunk);
    });
    incoming.on("end", () => resolve(chunks.length === 1 ? chunks[0] : Buffer.concat(chunks)));
    incoming.on("error", () => reject(cutOff()));
  });
  if (bytes.length === 0) return {};
  let source: string;
  try {
    source = utf8.decode(bytes);
  } catch {
    throw new FragtagError("invalid", "The body is not valid UTF-8.");
  }
  try {
    return parseJson(source);
  } catch (error) {
    if (!/\}\r?\n\{/.test(source)) throw error;
    throw new FragtagError("invalid", `The body holds several JSON lines. Send it with "Content-Type: ${NDJSON}".`);
  }
}
