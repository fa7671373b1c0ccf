import { mix } from "../text/hash.ts";
import type { Knowledge } from "./knowledge.ts";
import type { Parameters } from "./parameters.ts";
import { isLeaf, type TokenSpan } from "./reading.ts";
import { often } from "./segment-scores.ts";

// The chart sees two neighbouring segments at a time. These features see all the fields of a fragment at once, and
// all the outermost spans of a text, so they can prefer a reading that a fragment-level rule accepts.

/** Past this many spans a text is prose, and their order says little. */
export const MOST_ARRANGED = 24;

/** Stands for what holds the outermost spans, both as an index and as a type. */
const TEXT = -1;
const CACHED_ORDERS = 1 << 14;

/** The text, and the index of each span that has fields. */
function holdersOf(spans: readonly TokenSpan[]): number[] {
  const holders = [TEXT];
  for (let index = 0; index < spans.length; index++) if (!isLeaf(spans, index)) holders.push(index);
  return holders;
}

/** A holder's type, then the types of the spans directly inside it. */
function groupOf(spans: readonly TokenSpan[], holder: number): number[] {
  const group = [holder === TEXT ? TEXT : spans[holder].type];
  for (let index = holder + 1; index < spans.length && spans[index].parent >= holder; index++)
    if (spans[index].parent === holder) group.push(spans[index].type);
  return group;
}

function orderOf(group: readonly number[]): number {
  let hash = 1;
  for (let at = 0; at < group.length; at++) hash = mix(hash, group[at]);
  return hash;
}

/** A hash of each fragment-level rule in a reading. */
export const ordersOf = (spans: readonly TokenSpan[]) =>
  holdersOf(spans).map((holder) => orderOf(groupOf(spans, holder)));

/** Scores readings by their arrangements. `ownOrders` are those of the example being practised, which are not evidence. */
export class Arrangements {
  private readonly parameters: Parameters;
  private readonly knowledge: Knowledge;
  // The score of each order met since the last change.
  private readonly orders = new Int32Array(CACHED_ORDERS);
  private readonly rounds = new Int32Array(CACHED_ORDERS);
  private readonly scores = new Float64Array(CACHED_ORDERS);
  private round = 0;
  private version = 0;
  private lag = 0;
  private ownOrders: readonly number[] = [];

  constructor(parameters: Parameters, knowledge: Knowledge) {
    this.parameters = parameters;
    this.knowledge = knowledge;
  }

  /** `lag` is as for `Weights`. */
  begin(lag: number, ownOrders: readonly number[]): this {
    const { version } = this.parameters;
    if (version !== this.version || lag !== this.lag || ownOrders !== this.ownOrders) this.round++;
    this.version = version;
    this.lag = lag;
    this.ownOrders = ownOrders;
    return this;
  }

  score(spans: readonly TokenSpan[]): number {
    let score = this.scoreGroup(groupOf(spans, TEXT));
    for (let index = 0; index < spans.length; index++)
      if (!isLeaf(spans, index)) score += this.scoreGroup(groupOf(spans, index));
    return score;
  }

  features(spans: readonly TokenSpan[]): number[] {
    const features: number[] = [];
    for (const holder of holdersOf(spans)) this.addFeatures(groupOf(spans, holder), features);
    return features;
  }

  private scoreGroup(group: readonly number[]): number {
    const order = orderOf(group);
    const slot = order & (CACHED_ORDERS - 1);
    if (this.orders[slot] !== order || this.rounds[slot] !== this.round) {
      const weights = this.parameters.arrangements;
      let score = 0;
      for (const feature of this.addFeatures(group, []))
        score += weights.sharedAndOwn(weights.find(feature), 0, this.lag);
      this.orders[slot] = order;
      this.rounds[slot] = this.round;
      this.scores[slot] = score;
    }
    return this.scores[slot];
  }

  private addFeatures(group: readonly number[], features: number[]): number[] {
    const holder = group[0];
    const order = orderOf(group);
    const support = often(this.knowledge.counts.ofOrder(order) - (this.ownOrders.includes(order) ? 1 : 0));
    // Features that every reading shares come in several copies, which makes them learn faster than the rest.
    for (let level = support > 0 ? -1 : 1; level <= support; level++) features.push(mix(mix(1, holder), level));
    for (let at = 1; at < group.length; at++) {
      const type = group[at];
      features.push(mix(mix(mix(2, group[at - 1]), type), at + 1 < group.length ? group[at + 1] : TEXT));
      if (group.indexOf(type, 1) < at) {
        features.push(mix(mix(3, holder), 0), mix(mix(3, holder), 1), mix(mix(4, type), 0));
        continue;
      }
      features.push(mix(mix(5, type), 0));
      for (let before = 1; before < at; before++) features.push(mix(mix(6, group[before]), type));
    }
    return features;
  }
}
