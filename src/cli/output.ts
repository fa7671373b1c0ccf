import picocolors from "picocolors";
import { FragtagError } from "../errors.ts";

export const ExitCode = { failed: 1, usage: 2, interrupted: 130 } as const;

/** picocolors' own test would colour a pipe wherever `CI` is set. */
function paintFor(stream: NodeJS.WriteStream) {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  const wanted = FORCE_COLOR ? FORCE_COLOR !== "0" : stream.isTTY === true && TERM !== "dumb";
  return picocolors.createColors(wanted && !NO_COLOR);
}

export const paint = paintFor(process.stdout);
const paintNotes = paintFor(process.stderr);

/** The reader has gone, as `head` does when it has enough. The command stops, and that is no failure. */
export class ClosedOutput extends Error {}

// `write` hears of a failure through its callback, and a failed note has nowhere to be told.
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});

/** Resolves once stdout has taken the data, so a slow reader slows the command and nothing piles up. */
export function write(data: string | Uint8Array): Promise<void> {
  return new Promise((resolve, reject) => {
    process.stdout.write(data, (error?: NodeJS.ErrnoException | null) => {
      if (!error) resolve();
      else if (error.code === "EPIPE" || error.code === "ECONNRESET") reject(new ClosedOutput());
      else reject(new FragtagError("storage", `The output could not be written: ${error.message}.`));
    });
  });
}

const WRITE_LENGTH = 65_536;

export async function writeAll(parts: Iterable<string>): Promise<void> {
  let waiting = "";
  for (const part of parts) {
    waiting += part;
    if (waiting.length < WRITE_LENGTH) continue;
    await write(waiting);
    waiting = "";
  }
  await write(waiting);
}

export interface OutputOptions {
  json?: boolean;
  pretty?: boolean;
}

export function isForReading({ json, pretty }: OutputOptions): boolean {
  return pretty ?? (!json && process.stdout.isTTY === true);
}

/** Prints a result: as JSON, or as the lines that `view` gives for reading. */
export function show(options: OutputOptions, result: unknown, view: () => string[]): Promise<void> {
  return showEach(options, [result], view);
}

/** Prints records: as JSON Lines, or as the lines that `view` gives for reading. */
export function showEach(options: OutputOptions, records: readonly unknown[], view: () => string[]): Promise<void> {
  const lines = isForReading(options) ? view() : records.map((record) => JSON.stringify(record));
  return writeAll(lines.map((line) => `${line}\n`));
}

/** Says something on stderr, in place of any progress bar. */
export function note(message: string, colour: "dim" | "yellow" | "red" = "dim"): void {
  const clearLine = drawsProgress() ? "\r\x1b[K" : "";
  process.stderr.write(`${clearLine}${paintNotes[colour](message.split("\n").map(printable).join("\n"))}\n`);
}

export function drawsProgress(): boolean {
  return process.stderr.isTTY === true && process.env.TERM !== "dumb";
}

/** A user's text on one line, with nothing in it that a terminal would obey. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, (char) => {
    if (char === "\n") return "↵";
    return char === "\t" || char === "\r" ? " " : "\uFFFD";
  });
}
