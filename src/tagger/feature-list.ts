import type { NamedFit } from "../terminals/fits.ts";
import type { Word } from "../terminals/word.ts";
import type { Random } from "../text/random.ts";
import type { EvidenceSink } from "./evidence.ts";
import {
  classFeatures,
  KIND_RATES,
  kindOf,
  namesWord,
  phraseFeatures,
  reachOf,
  settingFeatures,
  spellingFeatures,
} from "./features.ts";
import { addSlots } from "./lanes.ts";
import { lanesFor, REACH_SLOTS, sizeFor, WINDOW_SLOTS, windowOf } from "./layout.ts";
import type { Parameters } from "./parameters.ts";
import { PlacedFeatures } from "./placed-features.ts";
import { makeRoom, sheet } from "./sheet.ts";
import { ADMITTED_SLOPE, type Step } from "./weights.ts";

/** The shares of features, and of whole words, that a rehearsal hides, so that the rest learn to do without them. */
const HIDDEN_FEATURES = 0.3;
const HIDDEN_WORDS = 0.15;
/** By slot. What a token says of its neighbours is mostly chance, so it is learned slowly. */
const SLOT_RATES = [0.4, 0.3, 0.3, 1, 1, 1, 1, 1, 0.3, 0.3, 0.4];
/** The column that all types share has the most examples behind it. */
const SHARED_RATE = 1.5;
const SLIGHTEST_SLOPE = 0.05;

/** The token features of one example, listed so that their weights can be read and then moved. */
export class FeatureList implements EvidenceSink {
  private readonly parameters: Parameters;
  private random: Random | undefined;
  private hiddenWord = -1;
  /** Each is placed at its token. */
  private readonly listed = new PlacedFeatures();
  private pace = new Float32Array(0);

  constructor(parameters: Parameters) {
    this.parameters = parameters;
  }

  /** With a source of chance, some of the evidence that follows is hidden. */
  begin(random?: Random): this {
    this.random = random;
    this.hiddenWord = -1;
    this.listed.clear();
    return this;
  }

  word(token: number, word: Word): void {
    if (this.random?.chance(HIDDEN_WORDS)) this.hiddenWord = token;
    word.features ??= classFeatures(word).concat(spellingFeatures(word));
    this.all(token, word.features);
  }

  context(token: number, shape: number, shapeBefore: number, setting: number): void {
    this.all(token, settingFeatures(shape, shapeBefore, setting));
  }

  phrase(token: number, fit: NamedFit, part: number): void {
    this.all(token, phraseFeatures(fit, part));
  }

  single(token: number, feature: number): void {
    if ((token === this.hiddenWord && namesWord(feature)) || this.random?.chance(HIDDEN_FEATURES)) return;
    this.listed.add(feature, token);
  }

  /** Drops all but the features that name a word. */
  keepWords(): void {
    const { features, places, count } = this.listed;
    this.listed.clear();
    for (let at = 0; at < count; at++) if (namesWord(features[at])) this.listed.add(features[at], places[at]);
  }

  /** The features that are left speak up for the hidden ones, so that the sums are the size that tagging will see. */
  addScores(tokens: number, lag: number): void {
    const { tokens: weights, width } = this.parameters;
    const { features, places, count } = this.listed;
    const size = sizeFor(tokens, width);
    makeRoom("slots", size);
    sheet.slots.fill(0, 0, size);
    const rows = weights.findAll(features, count);
    for (let at = 0; at < count; at++) {
      const window = windowOf(places[at], width);
      if (lag === 0) weights.addToSlots(rows[at], window);
      else weights.addTo(rows[at], sheet.slots, window, lag);
    }
    addSlots(this.random ? 1 / (1 - HIDDEN_FEATURES) : 1, lanesFor(tokens, width), width);
  }

  /** Moves each feature's weights along the slopes of its token's window, and returns the steepest slope. */
  apply(slopes: Float32Array, tokens: number, step: Step): number {
    const { tokens: weights, width } = this.parameters;
    const { features, places, count } = this.listed;
    const steep: number[] = [];
    let steepest = 0;
    for (let at = 0, size = sizeFor(tokens, width); at < size; at++) {
      const slope = Math.abs(slopes[at]);
      if (slope < SLIGHTEST_SLOPE) slopes[at] = 0;
      else if (slope >= ADMITTED_SLOPE) steep.push(at);
      if (slope > steepest) steepest = slope;
    }
    const columns = steepColumns(steep, tokens, width);
    const steps = KIND_RATES.map((rate) => ({ rate: rate * step.rate, age: step.age, lasting: step.lasting }));
    const pace = this.paceFor(width);
    for (let at = 0; at < count; at++) {
      const token = places[at];
      const feature = features[at];
      const admitted = columns[token * REACH_SLOTS.length + reachOf(feature)];
      if (admitted.length > 0)
        weights.update(feature, slopes, windowOf(token, width), admitted, steps[kindOf(feature)], pace);
    }
    return steepest;
  }

  private all(token: number, features: readonly number[]): void {
    for (const feature of features) this.single(token, feature);
  }

  private paceFor(width: number): Float32Array {
    if (this.pace.length !== WINDOW_SLOTS * width) {
      const rateOf = (column: number) =>
        SLOT_RATES[Math.floor(column / width)] * (column % width === 0 ? SHARED_RATE : 1);
      this.pace = Float32Array.from({ length: WINDOW_SLOTS * width }, (_, column) => rateOf(column));
    }
    return this.pace;
  }
}

/** For each token and each reach, the columns of its window that have a steep slope. */
function steepColumns(steep: readonly number[], tokens: number, width: number): number[][] {
  const lists: number[][] = [];
  for (let token = 0, first = 0; token < tokens; token++) {
    const window = windowOf(token, width);
    while (first < steep.length && steep[first] < window) first++;
    for (const slots of REACH_SLOTS) {
      const columns: number[] = [];
      for (let at = first; at < steep.length && steep[at] < window + slots.end * width; at++) {
        if (steep[at] >= window + slots.first * width) columns.push(steep[at] - window);
      }
      lists.push(columns);
    }
  }
  return lists;
}
