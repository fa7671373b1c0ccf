import { setFlagsFromString } from "node:v8";

/**
 * Makes V8 spend less on optimising. Compiling the learner is over a fifth of the CPU time that 5,000 examples take,
 * and this saves a tenth of the whole.
 */
export function compileLightly(): void {
  setFlagsFromString("--max-inlined-bytecode-size-cumulative=320");
  setFlagsFromString("--no-turbo-loop-peeling");
}
