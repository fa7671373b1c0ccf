import type { IncomingMessage } from "node:http";
import { endOfTurn } from "../collection/slices.ts";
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

/** The rest of a body that is still on its way. It uses events, which cost less than iterating. */
function collect(incoming: IncomingMessage, limit: number): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    if (incoming.destroyed) throw cutOff();
    const chunks: Buffer[] = [];
    let size = 0;
    incoming.on("data", (chunk: Buffer) => {
      size += chunk.length;
      if (size > limit) reject(tooLarge(limit));
      else chunks.push(chunk);
    });
    incoming.on("end", () => resolve(Buffer.concat(chunks)));
    incoming.on("error", () => reject(cutOff()));
  });
}

/** The body as JSON, whatever type it claims, or `{}` if there is none. */
export async function readJson(incoming: IncomingMessage): Promise<unknown> {
  const limit = SERVER_LIMITS.jsonBytes;
  if (Number(incoming.headers["content-length"]) > limit) throw tooLarge(limit);
  // By then a short body is whole, and requests that arrived together go on together. That is quicker than one by
  // one, since a system call between two costs the tagger its CPU cache.
  await endOfTurn();
  const isWhole = incoming.complete && !incoming.destroyed && incoming.readableLength <= limit;
  const bytes: Buffer | null = isWhole ? incoming.read() : await collect(incoming, limit);
  if (!bytes?.length) return {};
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
