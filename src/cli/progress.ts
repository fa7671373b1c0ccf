import { createRequire } from "node:module";
import type { SingleBar } from "cli-progress";
import { drawsProgress } from "./output.ts";

/** Work that ends sooner shows no bar, and does not load one. */
const QUIET_MS = 250;
const STEPS = 1_000;

/** A progress bar on stderr, if that is a terminal. */
export class Progress {
  readonly #showFrom = performance.now() + QUIET_MS;
  #bar?: SingleBar;

  /** `done` runs from 0 to 1. Without it, as for a pipe of unknown length, only the status is shown. */
  update(done: number | undefined, status: string): void {
    if (!drawsProgress() || performance.now() < this.#showFrom) return;
    const step = Math.floor(Math.min(1, done ?? 0) * STEPS);
    if (this.#bar) {
      this.#bar.update(step, { status });
      return;
    }
    const { SingleBar, Presets }: typeof import("cli-progress") = createRequire(import.meta.url)("cli-progress");
    const format = done === undefined ? "{status}" : "{bar} {percentage}%  {status}";
    // With `linewrap`, the terminal's settings are left alone, so Ctrl-C has nothing to restore.
    const options = { format, barsize: 24, clearOnComplete: true, linewrap: true, forceRedraw: true };
    this.#bar = new SingleBar(options, Presets.shades_classic);
    this.#bar.start(STEPS, step, { status });
  }

  stop(): void {
    this.#bar?.stop();
  }
}

export async function withProgress<T>(work: (progress: Progress) => Promise<T>): Promise<T> {
  const progress = new Progress();
  try {
    return await work(progress);
  } finally {
    progress.stop();
  }
}
