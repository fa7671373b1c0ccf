import { grown } from "../buffers.ts";
import type { NamedFit } from "../terminals/fits.ts";
import type { Word } from "../terminals/vocabulary.ts";
import { mix } from "../text/hash.ts";
import type { EvidenceSink } from "./evidence.ts";
import {
  classFeatures,
  classOf,
  phraseFeatures,
  positionFeatures,
  settingFeatures,
  spellingFeatures,
} from "./features.ts";
import { OWN_SLOTS, START, slotOf, windowOf } from "./layout.ts";
import type { Parameters } from "./parameters.ts";
import { EMPTY_WINDOW, WindowCache } from "./window-cache.ts";

// What a cache key is for, where it has no second hash.
const CLASS = -1;
const POSITION = -2;
const PHRASE = -3;
/** Tokens of padding at each end of the lists of windows. */
const PADDING = 2;

/**
 * Scores tokens with the averaged weights. The sum over all of a word's features (or a setting's, or a phrase's) is
 * cached as one window, so a familiar token costs a few vector additions.
 */
export class TokenScores implements EvidenceSink {
  private readonly parameters: Parameters;
  private readonly cache: WindowCache;
  private scores: Float32Array = new Float32Array(0);
  private tokens = 0;
  // Where each token's windows are in the cache.
  private words = new Int32Array(0);
  private settings = new Int32Array(0);
  private positions = new Int32Array(0);

  constructor(parameters: Parameters) {
    this.parameters = parameters;
    this.cache = new WindowCache(parameters);
  }

  /** Evidence from now until `finish` is added to `scores`. */
  begin(scores: Float32Array, tokens: number): this {
    this.cache.prepare();
    this.scores = scores;
    this.tokens = tokens;
    if (this.words.length < tokens + 2 * PADDING) {
      this.words = grown(this.words, tokens + 2 * PADDING);
      this.settings = grown(this.settings, tokens + 2 * PADDING);
      this.positions = grown(this.positions, tokens + 2 * PADDING);
    }
    const end = PADDING + tokens;
    this.words[end] = this.words[end + 1] = this.settings[end] = EMPTY_WINDOW;
    return this;
  }

  word(token: number, word: Word): void {
    const window = this.cache.find(word.rawHash, word.rawCheck);
    this.words[PADDING + token] = window >= 0 ? window : this.fillWord(word);
  }

  context(token: number, shape: number, shapeBefore: number, setting: number, position: number): void {
    const { cache } = this;
    const hash = mix(shape + setting, shapeBefore);
    let window = cache.find(hash, setting);
    if (window < 0) window = cache.fill(hash, setting, settingFeatures(shape, shapeBefore, setting));
    this.settings[PADDING + token] = window;
    window = cache.find(position, POSITION);
    if (window < 0) window = cache.fill(position, POSITION, positionFeatures(position));
    this.positions[PADDING + token] = window;
  }

  phrase(token: number, fit: NamedFit, part: number): void {
    const { cache, scores } = this;
    const { width } = this.parameters;
    const hash = mix(fit.hash, part);
    let window = cache.find(hash, PHRASE);
    if (window < 0) window = cache.fill(hash, PHRASE, phraseFeatures(fit, part));
    const { windows } = cache;
    const end = window + OWN_SLOTS.end * width;
    let to = slotOf(token, START, width);
    for (let from = window + OWN_SLOTS.first * width; from < end; from++) scores[to++] += windows[from];
  }

  single(token: number, feature: number): void {
    const { tokens, width } = this.parameters;
    tokens.addTo(tokens.find(feature), this.scores, windowOf(token, width), this.cache.lag);
  }

  /**
   * Adds up the overlapping windows of `layout.ts`; the numbers below are its slots. Reading all that reaches a
   * token in one pass takes a third of the time of adding each window in turn.
   */
  finish(): void {
    const { scores, words, settings, positions } = this;
    const { windows } = this.cache;
    const { width } = this.parameters;
    for (let token = 0; token < this.tokens; token++) {
      const at = PADDING + token;
      const farBefore = words[at - 2] + 10 * width;
      const before = words[at - 1] + 7 * width;
      const own = words[at] + 4 * width;
      const after = words[at + 1] + width;
      const farAfter = words[at + 2];
      const settingBefore = settings[at - 1] + 7 * width;
      const setting = settings[at] + 4 * width;
      const settingAfter = settings[at + 1] + 3 * width;
      const position = positions[at] + 4 * width;
      const base = slotOf(token, START, width);
      for (let column = 0; column < width; column++) {
        const inside = column + width;
        const end = inside + width;
        scores[base + column] +=
          windows[before + column] +
          windows[own + column] +
          windows[after + column] +
          windows[setting + column] +
          windows[position + column] +
          windows[farBefore + column] +
          windows[settingBefore + column];
        scores[base + inside] +=
          windows[before + inside] +
          windows[own + inside] +
          windows[after + inside] +
          windows[setting + inside] +
          windows[position + inside];
        scores[base + end] +=
          windows[before + end] +
          windows[own + end] +
          windows[after + end] +
          windows[setting + end] +
          windows[position + end] +
          windows[farAfter + column] +
          windows[settingAfter + column];
      }
    }
  }

  private fillWord(word: Word): number {
    const { cache } = this;
    const hash = classOf(word);
    let shared = cache.find(hash, CLASS);
    if (shared < 0) shared = cache.fill(hash, CLASS, classFeatures(word));
    return cache.fill(word.rawHash, word.rawCheck, spellingFeatures(word), shared);
  }
}
