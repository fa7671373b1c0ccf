import type { Parameters } from "./parameters.ts";
import { makeRoom, sheet } from "./sheet.ts";

/** When the sums pass this many numbers, all are dropped before the next text. */
const KEPT = 1 << 21;
let used = 0;
let emptied = 0;
let rounds = 0;

/** One cache's share of `sheet.sums`, in which it keeps sums of weights until they change. */
export class Shelf {
  /** Differs from that of every other shelf, and from its own before it was last cleared. */
  round = 0;
  lag = 0;
  private version = 0;
  private emptied = -1;
  private readonly parameters: Parameters;

  constructor(parameters: Parameters) {
    this.parameters = parameters;
  }

  /** Says whether all that was on the shelf is gone. `lag` is as for `Weights`. */
  check(lag: number): boolean {
    const { version } = this.parameters;
    if (this.version === version && this.lag === lag && this.emptied === emptied) return false;
    this.version = version;
    this.lag = lag;
    this.emptied = emptied;
    this.round = rounds = (rounds + 1) | 0;
    return true;
  }

  /** Where `size` more numbers can go. */
  take(size: number): number {
    used += size;
    if (used > sheet.sums.length) makeRoom("sums", used);
    return used - size;
  }
}

/** To be called between texts. */
export function tidyShelves(): void {
  if (used < KEPT) return;
  used = 0;
  emptied++;
}
