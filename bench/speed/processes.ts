/** The built CLI and servers as child processes. Their CPU time and memory come from GNU time and /proc. */
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";

const CLI = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));
const TICKS_PER_SECOND = 100;

export interface Usage {
  wall: number;
  cpu: number;
  megabytes: number;
}

/** Runs a program to its end, and throws its output away. */
async function run(command: string[]): Promise<Usage> {
  const started = performance.now();
  const child = spawn("/usr/bin/time", ["-f", "%U %S %M", ...command], { stdio: ["ignore", "ignore", "pipe"] });
  const [log, [code]] = await Promise.all([text(child.stderr), once(child, "close")]);
  const wall = (performance.now() - started) / 1000;
  if (code !== 0) throw new Error(`${command.join(" ")} failed:\n${log}`);
  const [user, system, kilobytes] = log.trim().split(/\s/).slice(-3).map(Number);
  return { wall, cpu: user + system, megabytes: kilobytes / 1024 };
}

export const runNode = (...args: string[]) => run([process.execPath, ...args]);
export const runCli = (...args: string[]) => runNode(CLI, ...args);
/** `cores` is a list such as "0,1". The compiler and the garbage collector are held to them too. */
export const runCliOn = (cores: string, args: string[]) =>
  run(["taskset", "-c", cores, process.execPath, CLI, ...args]);

/** A loopback server that prints `{"url": ...}` once it listens. */
export class Server {
  readonly url: string;
  readonly #child: ChildProcess;

  constructor(child: ChildProcess, url: string) {
    this.#child = child;
    this.url = url;
  }

  cpuSeconds(): number {
    const fields = readFileSync(`/proc/${this.#child.pid}/stat`, "utf8").split(") ")[1].split(" ");
    return (Number(fields[11]) + Number(fields[12])) / TICKS_PER_SECOND;
  }

  /** The most resident memory that it has had. */
  peakMegabytes(): number {
    return Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${this.#child.pid}/status`, "utf8"))?.[1]) / 1024;
  }
}

async function withProcess<Result>(args: string[], work: (server: Server) => Promise<Result>): Promise<Result> {
  const child = spawn(process.execPath, args, { stdio: ["ignore", "pipe", "inherit"] });
  const closed = once(child, "close");
  try {
    for await (const line of createInterface(child.stdout as Readable)) {
      return await work(new Server(child, JSON.parse(line).url));
    }
    throw new Error(`node ${args.join(" ")} ended before it listened.`);
  } finally {
    child.kill();
    await closed;
  }
}

export function withServer<Result>(db: string, work: (server: Server) => Promise<Result>): Promise<Result> {
  return withProcess([CLI, "serve", "--db", db, "--port", "0", "--log-level", "warn"], work);
}

export function withBareServer<Result>(work: (server: Server) => Promise<Result>): Promise<Result> {
  return withProcess(["--import", "tsx", fileURLToPath(new URL("bare-server.ts", import.meta.url))], work);
}
