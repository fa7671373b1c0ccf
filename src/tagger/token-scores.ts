import { grown } from "../buffers.ts";
import type { NamedFit } from "../terminals/fits.ts";
import type { Word } from "../terminals/word.ts";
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
import { boundaryOf } from "./layout.ts";
import type { Parameters } from "./parameters.ts";
import { SHEET } from "./sheet.ts";
import { WindowCache } from "./window-cache.ts";

const sheet = SHEET;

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
  private tokens = 0;
  // Where each token's windows are in the cache.
  private words = new Int32Array(0);
  private settings = new Int32Array(0);
  private positions = new Int32Array(0);
  // The features that are in no window, and where each one's weights go.
  private singles = new Int32Array(0);
  private singlePlaces = new Int32Array(0);
  private singleCount = 0;

  constructor(parameters: Parameters) {
    this.parameters = parameters;
    this.cache = new WindowCache(parameters);
  }

  /** Evidence from now until `finish` is added to `SHEET.scores`. */
  begin(tokens: number): this {
    this.cache.prepare();
    this.tokens = tokens;
    this.singleCount = 0;
    if (this.words.length < tokens + 2 * PADDING) {
      this.words = grown(this.words, tokens + 2 * PADDING);
      this.settings = grown(this.settings, tokens + 2 * PADDING);
      this.positions = grown(this.positions, tokens + 2 * PADDING);
    }
    const end = PADDING + tokens;
    const { words, settings, positions } = this;
    words[0] = words[1] = words[end] = words[end + 1] = this.cache.empty;
    settings[1] = settings[end] = positions[1] = positions[end] = this.cache.empty;
    return this;
  }

  word(token: number, word: Word): void {
    const { cache } = this;
    if (word.windowRound !== cache.shelf.round) {
      const window = cache.find(word.rawHash, word.rawCheck);
      word.window = window >= 0 ? window : this.fillWord(word);
      word.windowRound = cache.shelf.round;
    }
    this.words[PADDING + token] = word.window;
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
    const { cache } = this;
    const { width } = this.parameters;
    const hash = mix(fit.hash, part);
    let window = cache.find(hash, PHRASE);
    if (window < 0) window = cache.fill(hash, PHRASE, phraseFeatures(fit, part));
    const { scores, sums: windows } = sheet;
    const base = boundaryOf(token, width);
    for (let at = 0; at < 2 * width; at++) scores[base + at] += windows[window + width + at];
  }

  single(token: number, feature: number): void {
    if (this.singleCount === this.singles.length) {
      this.singles = grown(this.singles, this.singleCount + 64);
      this.singlePlaces = grown(this.singlePlaces, this.singleCount + 64);
    }
    this.singles[this.singleCount] = feature;
    this.singlePlaces[this.singleCount++] = boundaryOf(token - 1, this.parameters.width);
  }

  /** Adds up the overlapping windows. Reading all that reaches a boundary in one pass is faster than adding each in turn. */
  finish(): void {
    const { words, settings, positions } = this;
    const { scores, sums: windows } = sheet;
    const { width } = this.parameters;
    this.cache.add(this.singles, this.singlePlaces, this.singleCount, scores);
    for (let token = 0; token <= this.tokens; token++) {
      const at = PADDING + token;
      const farBefore = words[at - 2] + 3 * width;
      const before = words[at - 1] + 2 * width;
      const after = words[at] + width;
      const farAfter = words[at + 1];
      const settingBefore = settings[at - 1] + 2 * width;
      const settingAfter = settings[at] + width;
      const positionBefore = positions[at - 1] + 2 * width;
      const positionAfter = positions[at] + width;
      const base = boundaryOf(token, width);
      for (let column = 0; column < width; column++) {
        scores[base + column] +=
          windows[farBefore + column] +
          windows[before + column] +
          (windows[after + column] + windows[farAfter + column]) +
          (windows[settingBefore + column] + windows[settingAfter + column]) +
          (windows[positionBefore + column] + windows[positionAfter + column]);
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
