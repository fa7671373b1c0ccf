import type { NamedFit } from "../terminals/fits.ts";
import type { Word } from "../terminals/vocabulary.ts";
import { mix } from "../text/hash.ts";
import type { EvidenceSink } from "./evidence.ts";
import { phraseFeatures, placeFeatures, Reach, wordFeatures } from "./features.ts";
import { REACH_SLOTS, WINDOW_SLOTS, windowOf } from "./layout.ts";
import type { Parameters } from "./parameters.ts";

const CACHED_NUMBERS = 1 << 22;
const SLOTS = 1 << 16;
// A slot is four numbers: two hashes, the round in which it was filled, and where its window starts.
const SLOT = 4;

/**
 * Scores tokens with the averaged weights. The sum over all of a word's features (or a place's, or a phrase's) is
 * kept, so a familiar token costs a few vector additions. When the cache is full, or the weights change, it empties.
 */
export class TokenScores implements EvidenceSink {
  private readonly parameters: Parameters;
  private readonly slots = new Int32Array(SLOTS * SLOT);
  private readonly windows = new Float32Array(CACHED_NUMBERS);
  private used = 0;
  private round = 0;
  private version = 0;
  private width = 0;
  private lag = 0;
  private scores: Float32Array = new Float32Array(0);

  constructor(parameters: Parameters) {
    this.parameters = parameters;
  }

  /** Evidence from now on is added to `scores`. */
  into(scores: Float32Array): this {
    const { parameters } = this;
    if (this.version !== parameters.version) {
      this.version = parameters.version;
      this.width = parameters.width;
      this.lag = parameters.lag;
      this.empty();
    }
    this.scores = scores;
    return this;
  }

  word(token: number, word: Word): void {
    let window = this.find(word.rawHash, word.rawCheck);
    if (window < 0) window = this.fill(word.rawHash, word.rawCheck, word.features ?? wordFeatures(word));
    this.add(token, window, Reach.wide);
  }

  place(token: number, shape: number, shapeBefore: number, place: number): void {
    const hash = mix(mix(shape, place), shapeBefore);
    let window = this.find(hash, place);
    if (window < 0) window = this.fill(hash, place, placeFeatures(shape, shapeBefore, place));
    this.add(token, window, Reach.neighbours);
  }

  phrase(token: number, fit: NamedFit, part: number): void {
    const hash = mix(fit.hash, part);
    let window = this.find(hash, ~part);
    if (window < 0) window = this.fill(hash, ~part, phraseFeatures(fit, part));
    this.add(token, window, Reach.own);
  }

  single(token: number, feature: number): void {
    const { tokens } = this.parameters;
    tokens.addTo(tokens.find(feature), this.scores, windowOf(token, this.width), this.lag);
  }

  private find(hash: number, check: number): number {
    const { slots } = this;
    const at = (hash & (SLOTS - 1)) * SLOT;
    return slots[at] === hash && slots[at + 1] === check && slots[at + 2] === this.round ? slots[at + 3] : -1;
  }

  private fill(hash: number, check: number, features: readonly number[]): number {
    const size = WINDOW_SLOTS * this.width;
    if (this.used + size > CACHED_NUMBERS) this.empty();
    const { slots, windows, used: window } = this;
    const { tokens } = this.parameters;
    this.used += size;
    windows.fill(0, window, this.used);
    for (const feature of features) tokens.addTo(tokens.find(feature), windows, window, this.lag);
    const at = (hash & (SLOTS - 1)) * SLOT;
    slots[at] = hash;
    slots[at + 1] = check;
    slots[at + 2] = this.round;
    slots[at + 3] = window;
    return window;
  }

  private add(token: number, window: number, reach: number): void {
    const { scores, windows, width } = this;
    const slots = REACH_SLOTS[reach];
    const end = window + slots[1] * width;
    let to = windowOf(token, width) + slots[0] * width;
    for (let from = window + slots[0] * width; from < end; from++) scores[to++] += windows[from];
  }

  private empty(): void {
    this.round++;
    this.used = 0;
  }
}
