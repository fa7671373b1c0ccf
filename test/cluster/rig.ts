/** A real nats-server and real fragtag processes on loopback, for the cluster's tests and its benchmark. */
import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

export const BIN = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));
const PATIENCE_MS = 120_000;

/** Waits for a value that is not false or undefined. */
export async function until<T>(what: string, look: () => Promise<T | false | undefined> | T | false | undefined) {
  for (const end = performance.now() + PATIENCE_MS; performance.now() < end; await sleep(10)) {
    const found = await look();
    if (found !== false && found !== undefined) return found;
  }
  throw new Error(`Gave up waiting for ${what}.`);
}

export class Process {
  log = "";
  /** Lines on stdout so far. */
  lines = 0;
  readonly child: ChildProcessWithoutNullStreams;
  readonly exited: Promise<number | null>;
  readonly #output: Buffer[] = [];
  #ended = false;

  constructor(child: ChildProcessWithoutNullStreams) {
    this.child = child;
    child.stdin.on("error", () => {});
    child.stderr.on("data", (chunk) => (this.log += chunk));
    child.stdout.on("data", (chunk: Buffer) => {
      this.#output.push(chunk);
      for (let at = chunk.indexOf(10); at >= 0; at = chunk.indexOf(10, at + 1)) this.lines++;
    });
    this.exited = once(child, "close")
      .then(([code]) => code)
      .catch((error) => {
        this.log += `${child.spawnfile} cannot be run. Is it installed? ${error}`;
        return null;
      })
      .finally(() => (this.#ended = true));
  }

  get output(): string {
    return Buffer.concat(this.#output).toString();
  }

  logged(pattern: RegExp): Promise<RegExpExecArray> {
    return until(`${pattern} in a log`, () => {
      const match = pattern.exec(this.log);
      if (!match && this.#ended) throw new Error(`A process ended without logging ${pattern}:\n${this.log}`);
      return match ?? false;
    });
  }

  stop(signal: NodeJS.Signals = "SIGTERM"): Promise<number | null> {
    this.child.kill(signal);
    return this.exited;
  }
}

export class Rig {
  readonly folder = mkdtempSync(join(tmpdir(), "fragtag-cluster-"));
  readonly store = join(this.folder, "nats");
  /** It is free when NATS first starts, and the same after a restart. */
  port = -1;
  nats?: Process;
  readonly #processes: Process[] = [];

  get url(): string {
    return `nats://127.0.0.1:${this.port}`;
  }

  async startNats(config = ""): Promise<void> {
    const settings = ["-a", "127.0.0.1", "-p", `${this.port}`, "-js", "-sd", this.store];
    this.nats = this.run("nats-server", [...settings, "-c", this.write("nats.conf", `${config}\n`)]);
    await this.nats.logged(/Server is ready/);
    this.port = Number((await this.nats.logged(/client connections on 127\.0\.0\.1:(\d+)/))[1]);
  }

  /** `fragtag serve --nats`, once it listens. */
  async startWriter(nats = ["--nats", this.url]) {
    const writer = this.fragtag("serve", "--port", "0", ...nats);
    const [, url] = await writer.logged(/"url":"([^"]+)"/);
    const send = async (method: string, path: string, body?: unknown) => {
      const type = typeof body === "string" ? "application/x-ndjson" : "application/json";
      const response = await fetch(`${url}/v1/collections/${path}`, {
        method,
        headers: { "content-type": type, connection: "close" },
        body: typeof body === "string" ? body : JSON.stringify(body),
      });
      const text = await response.text();
      if (!response.ok) throw new Error(`${method} ${path}: ${text}`);
      return text && typeof body !== "string" ? JSON.parse(text) : text;
    };
    /** Waits until the collection's present version is in the object store, and gives that version. */
    const published = async (name: string): Promise<number> => {
      const { version } = await send("GET", name);
      await writer.logged(new RegExp(`"collection":"${name}","version":${version},.*snapshot published`));
      return version;
    };
    return Object.assign(writer, { send, published });
  }

  /** `fragtag worker`, once it is connected. */
  async startWorker(nats = ["--nats", this.url]): Promise<Process> {
    const worker = this.fragtag("worker", "--db", "worker.db", ...nats);
    await worker.logged(/connected to NATS/);
    return worker;
  }

  fragtag(...args: string[]): Process {
    return this.run(process.execPath, [BIN, ...args]);
  }

  /** Runs `fragtag` to its end. */
  async finish(...args: string[]) {
    const command = this.fragtag(...args);
    command.child.stdin.end();
    const code = await command.exited;
    return { code, output: command.output, log: command.log };
  }

  run(program: string, args: string[]): Process {
    // Debian puts nats-server where only root's PATH looks.
    const env = { PATH: [process.env.PATH, "/usr/sbin"].join(delimiter) };
    const started = new Process(spawn(program, args, { cwd: this.folder, env }));
    this.#processes.push(started);
    return started;
  }

  write(name: string, content: string | Uint8Array): string {
    writeFileSync(join(this.folder, name), content);
    return name;
  }

  /** Every byte that NATS has on disk. Stop it first. */
  storedBytes(): Buffer {
    const entries = readdirSync(this.store, { recursive: true, withFileTypes: true });
    const files = entries.filter((entry) => entry.isFile());
    return Buffer.concat(files.map(({ parentPath, name }) => readFileSync(join(parentPath, name))));
  }

  async close(): Promise<void> {
    await Promise.all(this.#processes.map((started) => started.stop("SIGKILL")));
    rmSync(this.folder, { recursive: true, force: true });
  }
}
