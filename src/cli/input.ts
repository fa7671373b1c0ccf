import { createReadStream, fstatSync, type Stats, statSync } from "node:fs";
import { FragtagError } from "../errors.ts";
import type { BadRow } from "../formats/rows.ts";
import { ExitCode, note } from "./output.ts";

const CAUSES = new Map([
  ["ENOENT", "there is no such file"],
  ["EACCES", "permission is denied"],
  ["EISDIR", "it is a folder"],
]);

/** A file named on the command line, or standard input for `-`. */
export class InputFile implements AsyncIterable<Uint8Array> {
  /** Undefined for standard input. */
  readonly path?: string;
  /** In bytes, unless it is a pipe or a terminal. */
  readonly size?: number;
  #read = 0;

  /** Throws if the file is missing, so that a command fails before it has changed anything. */
  constructor(argument: string) {
    this.path = argument === "-" ? undefined : argument;
    let stats: Stats;
    try {
      stats = this.path === undefined ? fstatSync(0) : statSync(this.path);
    } catch (error) {
      throw this.#about(unreadable(error));
    }
    if (stats.isDirectory()) throw this.#about(unreadable({ code: "EISDIR" }));
    this.size = stats.isFile() ? stats.size : undefined;
  }

  get name(): string {
    return this.path ?? "stdin";
  }

  /** The share that has been read, if the size is known. */
  get done(): number | undefined {
    return this.size ? this.#read / this.size : undefined;
  }

  get bytesRead(): number {
    return this.#read;
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Uint8Array> {
    if (this.path === undefined && process.stdin.isTTY) note("Reading what you type. End with Ctrl-D.");
    try {
      for await (const chunk of this.path === undefined ? process.stdin : createReadStream(this.path)) {
        this.#read += chunk.length;
        yield chunk;
      }
    } catch (error) {
      throw unreadable(error);
    }
  }

  #about(error: unknown): unknown {
    if (!(error instanceof FragtagError)) return error;
    return new FragtagError(error.kind, `${this.name}: ${error.message}`, { cause: error });
  }

  /** A reader's result, with the file's name on any complaint. */
  naming<T>(reading: Promise<T>): Promise<T> {
    return reading.catch((error) => Promise.reject(this.#about(error)));
  }

  /** Likewise for a reader's batches. */
  async *namingEach<T>(reader: AsyncIterable<T>): AsyncGenerator<T> {
    try {
      yield* reader;
    } catch (error) {
      throw this.#about(error);
    }
  }

  /** Reports a row that was not used. Unless the file itself rules the row out, the command will exit as failed. */
  report({ line, error, skipped }: BadRow): void {
    note(`${this.name}:${line}: ${skipped ? "skipped" : "error"}: ${error}`, skipped ? "dim" : "yellow");
    if (!skipped) process.exitCode = ExitCode.failed;
  }
}

function unreadable(error: unknown): FragtagError {
  const { code = "", message } = error as NodeJS.ErrnoException;
  return new FragtagError("invalid", `It cannot be read: ${CAUSES.get(code) ?? message}.`, { cause: error });
}
