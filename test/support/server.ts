import { type ChildProcess, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { request as httpRequest, type IncomingMessage, type OutgoingHttpHeaders } from "node:http";
import { text as readText } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect, onTestFinished } from "vitest";
import { fromNdjson, toNdjson } from "./addresses.ts";
import { newDatabasePath } from "./folder.ts";

const BIN = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));
const CLEAN_ENV = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("FRAGTAG_")));

export const PLACES = "/v1/collections/places";
export const NDJSON = { "content-type": "application/x-ndjson" };

export function runCli(db: string, ...args: string[]) {
  return promisify(execFile)(process.execPath, [BIN, ...args, "--db", db], { env: CLEAN_ENV, maxBuffer: 1 << 28 });
}

interface StartOptions {
  db?: string;
  env?: Record<string, string>;
  /** A shell command to run first, such as `ulimit`. */
  before?: string;
}

/** `fragtag serve` from dist/ on a free loopback port. It is killed when the test ends. */
export async function startServer({ db = newDatabasePath(), env, before = ":" }: StartOptions = {}) {
  const command = [process.execPath, BIN, "serve", "--port", "0", "--db", db];
  const child = spawn("sh", ["-c", `${before}; exec "$@"`, "sh", ...command], { env: { ...CLEAN_ENV, ...env } });
  const server = new TestServer(child, db);
  onTestFinished(() => server.stop("SIGKILL").then(() => {}));
  const started = once(child.stdout, "data").then(([line]) => JSON.parse(line).url as string);
  const url = await Promise.race([started, server.exited.then(() => undefined)]);
  if (!url) throw new Error(`The server did not start: ${server.log}`);
  server.url = url;
  return server;
}

export class TestServer {
  url = "";
  log = "";
  readonly child: ChildProcess;
  readonly db: string;
  readonly exited: Promise<number | null>;

  constructor(child: ChildProcess, db: string) {
    this.child = child;
    this.db = db;
    child.stderr?.on("data", (chunk) => (this.log += chunk));
    this.exited = once(child, "close").then(([code]) => code);
  }

  stop(signal: NodeJS.Signals = "SIGTERM"): Promise<number | null> {
    this.child.kill(signal);
    return this.exited;
  }

  /** A request left open, for tests that write and read at their own pace. */
  open(method: string, path: string, headers: OutgoingHttpHeaders = {}) {
    const request = httpRequest(this.url, { method, path, headers, agent: false });
    const response = once(request, "response").then(([message]) => message as IncomingMessage);
    request.on("error", () => {});
    response.catch(() => {});
    return { request, response };
  }

  /** A string or bytes are sent as they are, and anything else as JSON. */
  async send(method: string, path: string, body?: unknown, headers: OutgoingHttpHeaders = {}) {
    const isRaw = typeof body === "string" || body instanceof Uint8Array;
    const bytes = Buffer.from(isRaw ? (body as string) : (JSON.stringify(body) ?? ""));
    const { request, response } = this.open(method, path, { "content-length": bytes.length, ...headers });
    request.end(bytes);
    const message = await response;
    const text = await readText(message);
    const isJson = /[/+]json/.test(message.headers["content-type"] ?? "");
    return { status: message.statusCode as number, headers: message.headers, text, body: isJson && JSON.parse(text) };
  }

  /** The body of a request that must succeed. */
  async ok(method: string, path: string, body?: unknown, headers?: OutgoingHttpHeaders) {
    const reply = await this.send(method, path, body, headers);
    expect(reply.status, reply.text).toBeLessThan(300);
    return reply.body || reply.text;
  }

  async lines(path: string, items: readonly unknown[]) {
    return fromNdjson(await this.ok("POST", path, toNdjson(items), NDJSON));
  }

  async teach(examples: readonly unknown[]) {
    await this.ok("PUT", PLACES);
    return this.lines(`${PLACES}/examples`, examples);
  }

  /** The resident memory, in megabytes. */
  async memory(): Promise<number> {
    return Number(/^process_resident_memory_bytes (\d+)/m.exec(await this.ok("GET", "/metrics"))?.[1]) / 1e6;
  }
}

/** Waits for a value that is not false or undefined. */
export async function until<T>(look: () => Promise<T | false | undefined> | T | false | undefined): Promise<T> {
  let found: T | false | undefined;
  await expect.poll(async () => (found = await look()), { timeout: 60_000, interval: 25 }).toBeTruthy();
  return found as T;
}
