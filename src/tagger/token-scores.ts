import { grown } from "../buffers.ts";
import type { NamedFit } from "../terminals/fits.ts";
import type { Word } from "../terminals/word.ts";
import { mix } from "../text/hash.ts";
import type { EvidenceSink } from "./evidence.ts";
import { classFeatures, classOf, phraseFeatures, settingFeatures, spellingFeatures } from "./features.ts";
import { boundaryOf } from "./layout.ts";
import type { Parameters } from "./parameters.ts";
import { PlacedFeatures } from "./placed-features.ts";
import { sheet } from "./sheet.ts";
import { WindowCache } from "./window-cache.ts";

// What a cache key is for, where it has no second hash.
const CLASS = -1;
const PHRASE = -2;

/**
 * Scores tokens with the averaged weights. The sum over all of a word's features (or a setting's, or a phrase's) is
 * cached as one window, so a familiar token costs a few vector additions.
 */
export class TokenScores implements EvidenceSink {
  private readonly parameters: Parameters;
  private readonly cache: WindowCache;
  private tokens = 0;
  // Where each token's windows are in the cache, after an empty one for the edge of the text.
  private words = new Int32Array(0);
  private settings = new Int32Array(0);
  /** The features that are in no window, each placed where its weights go. */
  private readonly singles = new PlacedFeatures();

  constructor(parameters: Parameters) {
    this.parameters = parameters;
    this.cache = new WindowCache(parameters);
  }

  /** Evidence from now until `finish` is added to `sheet.scores`. */
  begin(tokens: number): this {
    this.cache.prepare();
    this.tokens = tokens;
    this.singles.clear();
    if (this.words.length < tokens + 2) {
      this.words = grown(this.words, tokens + 2);
      this.settings = grown(this.settings, tokens + 2);
    }
    const { words, settings } = this;
    words[0] = words[tokens + 1] = settings[0] = settings[tokens + 1] = this.cache.empty;
    return this;
  }

  word(token: number, word: Word): void {
    const { cache } = this;
    if (word.windowRound !== cache.shelf.round) {
      const window = cache.find(word.rawHash, word.rawCheck);
      word.window = window >= 0 ? window : this.fillWord(word);
      word.windowRound = cache.shelf.round;
    }
    this.words[token + 1] = word.window;
  }

  context(token: number, shape: number, shapeBefore: number, setting: number): void {
    const { cache } = this;
    const hash = mix(shape + setting, shapeBefore);
    let window = cache.find(hash, setting);
    if (window < 0) window = cache.fill(hash, setting, settingFeatures(shape, shapeBefore, setting));
    this.settings[token + 1] = window;
  }

  phrase(token: number, fit: NamedFit, part: number): void {
    const { cache } = this;
    const { width } = this.parameters;
    const hash = mix(fit.hash, part);
    let window = cache.find(hash, PHRASE);
    if (window < 0) window = cache.fill(hash, PHRASE, phraseFeatures(fit, part));
    const { scores, sums: windows } = sheet;
    const base = boundaryOf(token, width);
    for (let at = 0; at < 2 * width; at++) scores[base + at] += windows[window + at];
  }

  single(token: number, feature: number): void {
    this.singles.add(feature, boundaryOf(token - 1, this.parameters.width));
  }

  /** Gives each boundary the halves of the windows on its two sides, in one pass. */
  finish(): void {
    const { words, settings } = this;
    const { scores, sums: windows } = sheet;
    const { width } = this.parameters;
    this.cache.add(this.singles, scores);
    for (let boundary = 0; boundary <= this.tokens; boundary++) {
      const wordBefore = words[boundary] + width;
      const wordAfter = words[boundary + 1];
      const settingBefore = settings[boundary] + width;
      const settingAfter = settings[boundary + 1];
      const base = boundaryOf(boundary, width);
      for (let column = 0; column < width; column++) {
        scores[base + column] +=
          windows[wordBefore + column] +
          windows[wordAfter + column] +
          (windows[settingBefore + column] + windows[settingAfter + column]);
      }
    }
  }

  private fillWord(word: Word): number {
    const { cache } = this;
    const hash = classOf(word);
    let shared = cache.find(hash, CLASS);
    if (shared < 0) shared = cache.fill(hash, CLASS, classFeatures(word));
    const features = spellingFeatures(word);
    // A number or a sign that was never taught needs no window of its own.
    if (features.length === 1 && this.parameters.tokens.find(features[0]) === 0) return shared;
    return cache.fill(word.rawHash, word.rawCheck, features, shared);
  }
}
