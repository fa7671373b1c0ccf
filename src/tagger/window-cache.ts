import { grown } from "../buffers.ts";
import { WINDOW_SLOTS } from "./layout.ts";
import type { Parameters } from "./parameters.ts";

const CACHED_NUMBERS = 1 << 22;
const KEYS = 1 << 17;
// A key is four numbers: two hashes, the round in which it was filled, and where its window starts.
const KEY = 4;

/** The first window is all zeros. */
export const EMPTY_WINDOW = 0;

/** Sums of averaged weights, by two hashes. It empties between texts, when it is full or the weights have changed. */
export class WindowCache {
  windows = new Float32Array(0);
  lag = 0;
  private readonly parameters: Parameters;
  private readonly keys = new Int32Array(KEYS * KEY);
  private used = 0;
  private round = 0;
  private version = 0;

  constructor(parameters: Parameters) {
    this.parameters = parameters;
  }

  /** To be called before each text. A window stays where it is until the next call. */
  prepare(): void {
    const { parameters } = this;
    if (this.version === parameters.version && this.used < CACHED_NUMBERS) return;
    this.version = parameters.version;
    this.lag = parameters.lag;
    this.round++;
    this.used = WINDOW_SLOTS * parameters.width;
    // One text can need more than the usual room, but does not get to keep it.
    const room = CACHED_NUMBERS * 1.125;
    if (this.windows.length !== room) this.windows = new Float32Array(room);
    this.windows.fill(0, EMPTY_WINDOW, this.used);
  }

  /** Where the window starts, or -1. Two keys share each pair of places. */
  find(hash: number, check: number): number {
    const { keys, round } = this;
    const at = (hash & (KEYS - 1)) * KEY;
    if (keys[at] === hash && keys[at + 1] === check && keys[at + 2] === round) return keys[at + 3];
    const other = at ^ KEY;
    return keys[other] === hash && keys[other + 1] === check && keys[other + 2] === round ? keys[other + 3] : -1;
  }

  /** Sums some features into a new window, over a copy of the one at `base`. */
  fill(hash: number, check: number, features: readonly number[], base = EMPTY_WINDOW): number {
    const { keys, used: window } = this;
    const { tokens, width } = this.parameters;
    const size = WINDOW_SLOTS * width;
    this.used += size;
    if (this.used > this.windows.length) this.windows = grown(this.windows, this.used);
    const windows = this.windows.copyWithin(window, base, base + size);
    for (const feature of features) tokens.addTo(tokens.find(feature), windows, window, this.lag);
    let at = (hash & (KEYS - 1)) * KEY;
    if (keys[at + 2] === this.round) at ^= KEY;
    keys[at] = hash;
    keys[at + 1] = check;
    keys[at + 2] = this.round;
    keys[at + 3] = window;
    return window;
  }
}
