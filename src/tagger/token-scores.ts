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
import { EDGE_SLOTS, OWN_SLOTS, WINDOW_SLOTS, windowOf } from "./layout.ts";
import type { Parameters } from "./parameters.ts";

const CACHED_NUMBERS = 1 << 22;
const KEYS = 1 << 17;
// A key is four numbers: two hashes, the round in which it was filled, and where its window starts.
const KEY = 4;
// What a key is for, where it has no second hash.
const CLASS = -1;
const POSITION = -2;
const PHRASE = -3;

/**
 * Scores tokens with the averaged weights. The sum over all of a word's features (or a setting's, or a phrase's) is
 * kept, so a familiar token costs a few vector additions. When the cache is full, or the weights change, it empties.
 */
export class TokenScores implements EvidenceSink {
  private readonly parameters: Parameters;
  private readonly keys = new Int32Array(KEYS * KEY);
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
    let from = this.find(word.rawHash, word.rawCheck);
    if (from < 0) from = this.fillWord(word);
    const { scores, windows, width } = this;
    const end = from + WINDOW_SLOTS * width;
    for (let to = windowOf(token, width); from < end; from++) scores[to++] += windows[from];
  }

  context(token: number, shape: number, shapeBefore: number, setting: number, position: number): void {
    const hash = mix(mix(shape, setting), shapeBefore);
    this.makeRoom();
    let window = this.find(hash, setting);
    if (window < 0) window = this.fill(hash, setting, settingFeatures(shape, shapeBefore, setting));
    this.add(token, window, EDGE_SLOTS.first, EDGE_SLOTS.end);
    window = this.find(position, POSITION);
    if (window < 0) window = this.fill(position, POSITION, positionFeatures(position));
    this.add(token, window, OWN_SLOTS.first, OWN_SLOTS.end);
  }

  phrase(token: number, fit: NamedFit, part: number): void {
    const hash = mix(fit.hash, part);
    this.makeRoom();
    let window = this.find(hash, PHRASE);
    if (window < 0) window = this.fill(hash, PHRASE, phraseFeatures(fit, part));
    this.add(token, window, OWN_SLOTS.first, OWN_SLOTS.end);
  }

  single(token: number, feature: number): void {
    const { tokens } = this.parameters;
    tokens.addTo(tokens.find(feature), this.scores, windowOf(token, this.width), this.lag);
  }

  private fillWord(word: Word): number {
    this.makeRoom();
    const hash = classOf(word);
    let shared = this.find(hash, CLASS);
    if (shared < 0) shared = this.fill(hash, CLASS, classFeatures(word));
    return this.fill(word.rawHash, word.rawCheck, spellingFeatures(word), shared);
  }

  /** Two keys share each pair of places. */
  private find(hash: number, check: number): number {
    const { keys, round } = this;
    const at = (hash & (KEYS - 1)) * KEY;
    if (keys[at] === hash && keys[at + 1] === check && keys[at + 2] === round) return keys[at + 3];
    const other = at ^ KEY;
    return keys[other] === hash && keys[other + 1] === check && keys[other + 2] === round ? keys[other + 3] : -1;
  }

  /** Sums some features into a new window, over a copy of the window at `base` if there is one. */
  private fill(hash: number, check: number, features: readonly number[], base = -1): number {
    const { keys, windows, used: window } = this;
    const { tokens } = this.parameters;
    const size = WINDOW_SLOTS * this.width;
    this.used += size;
    if (base < 0) windows.fill(0, window, window + size);
    else windows.copyWithin(window, base, base + size);
    for (const feature of features) tokens.addTo(tokens.find(feature), windows, window, this.lag);
    let at = (hash & (KEYS - 1)) * KEY;
    if (keys[at + 2] === this.round) at ^= KEY;
    keys[at] = hash;
    keys[at + 1] = check;
    keys[at + 2] = this.round;
    keys[at + 3] = window;
    return window;
  }

  private add(token: number, window: number, firstSlot: number, endSlot: number): void {
    const { scores, windows, width } = this;
    const end = window + endSlot * width;
    let to = windowOf(token, width) + firstSlot * width;
    for (let from = window + firstSlot * width; from < end; from++) scores[to++] += windows[from];
  }

  /** No piece of evidence needs more than two new windows. */
  private makeRoom(): void {
    if (this.used + 2 * WINDOW_SLOTS * this.width > CACHED_NUMBERS) this.empty();
  }

  private empty(): void {
    this.round++;
    this.used = 0;
  }
}
