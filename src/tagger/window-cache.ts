import { mapLanes } from "./lanes.ts";
import type { Parameters } from "./parameters.ts";
import { PlacedFeatures } from "./placed-features.ts";
import { sheet } from "./sheet.ts";
import { Shelf } from "./shelf.ts";

/** Only features that reach no further than a token's edges are cached, so a window keeps just those two boundaries. */
const BOUNDARIES = 2;
const KEYS = 1 << 16;
// A key is four numbers: two hashes, the round in which it was filled, and where its window starts.
const KEY = 4;
/** All caches on a thread share the keys, and each knows its own by their round. */
const keys = new Int32Array(KEYS * KEY);

const keyOf = (hash: number, round: number) => ((hash + 2 * round) & (KEYS - 1)) * KEY;

/** The features of the window that is being filled. */
const listed = new PlacedFeatures();

/** Sums of averaged weights in `sheet.sums`, by two hashes. A window stays where it is until the next text. */
export class WindowCache {
  /** A window of zeros. */
  empty = 0;
  readonly shelf: Shelf;
  private readonly parameters: Parameters;

  constructor(parameters: Parameters) {
    this.parameters = parameters;
    this.shelf = new Shelf(parameters);
  }

  /** To be called before each text. */
  prepare(): void {
    const { width, lag } = this.parameters;
    mapLanes(width);
    if (!this.shelf.check(lag)) return;
    this.empty = this.shelf.take(BOUNDARIES * width);
    sheet.sums.fill(0, this.empty, this.empty + BOUNDARIES * width);
  }

  /** Where the window starts, or -1. Two keys share each pair of places. */
  find(hash: number, check: number): number {
    const { round } = this.shelf;
    const at = keyOf(hash, round);
    if (keys[at] === hash && keys[at + 1] === check && keys[at + 2] === round) return keys[at + 3];
    const other = at ^ KEY;
    return keys[other] === hash && keys[other + 1] === check && keys[other + 2] === round ? keys[other + 3] : -1;
  }

  /** Adds the weights of some features to some lanes, each to the window that starts at its place. */
  add({ features, places, count }: PlacedFeatures, lanes: Float64Array): void {
    const { tokens } = this.parameters;
    const rows = tokens.findAll(features, count);
    for (let at = 0; at < count; at++)
      if (rows[at] !== 0) tokens.addToLanes(rows[at], lanes, places[at], this.shelf.lag);
  }

  /** Sums some features into a new window, over a copy of the one at `base`. */
  fill(hash: number, check: number, features: readonly number[], base = this.empty): number {
    const { round } = this.shelf;
    const size = BOUNDARIES * this.parameters.width;
    const window = this.shelf.take(size);
    sheet.sums.copyWithin(window, base, base + size);
    listed.clear();
    for (const feature of features) listed.add(feature, window - this.parameters.width);
    this.add(listed, sheet.sums);
    let at = keyOf(hash, round);
    if (keys[at + 2] === round) at ^= KEY;
    keys[at] = hash;
    keys[at + 1] = check;
    keys[at + 2] = round;
    keys[at + 3] = window;
    return window;
  }
}
