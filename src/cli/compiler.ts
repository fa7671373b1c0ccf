import { setFlagsFromString } from "node:v8";

// Optimising is about a sixth of the CPU time to tag 200,000 addresses, or to learn 5,000. These settings hold for the
// whole process, so the library leaves them alone.

/** V8 compiles each loop's first round separately, which gains nothing on loops as short as the tagger's. */
export function compileLoopsOnce(): void {
  setFlagsFromString("--no-turbo-loop-peeling");
}

/** V8's own limit is 920 bytes, and these jobs are over too soon to repay that. */
const INLINED_BYTES = { learning: 320, regex: 100 };

export function limitInlining(job: keyof typeof INLINED_BYTES): void {
  setFlagsFromString(`--max-inlined-bytecode-size-cumulative=${INLINED_BYTES[job]}`);
}
