import { mix } from "../text/hash.ts";
import type { Knowledge } from "./knowledge.ts";
import type { TokenSpan } from "./reading.ts";
import { often } from "./segment-scores.ts";

// The chart sees two neighbouring segments at a time. These features see all the fields of a fragment at once, and
// all the outermost spans of a text, so they can prefer a reading that a fragment-level rule accepts.

/** Past this many spans a text is prose, and their order says little. */
export const MOST_ARRANGED = 24;

/** Stands for the type that holds the outermost spans. */
const TEXT = -1;

/** For the text and for each fragment: its type, then the types of the spans directly inside it. */
function groupsOf(spans: readonly TokenSpan[]): number[][] {
  const groups = [[TEXT]];
  const groupOf: number[] = [];
  for (let index = 0; index < spans.length; index++) {
    const { type, parent } = spans[index];
    groups[parent < 0 ? 0 : groupOf[parent]].push(type);
    if (index + 1 < spans.length && spans[index + 1].parent === index) groupOf[index] = groups.push([type]) - 1;
  }
  return groups;
}

function orderOf(group: readonly number[]): number {
  let hash = 1;
  for (const type of group) hash = mix(hash, type);
  return hash;
}

/** A hash of each fragment-level rule in a reading. */
export const ordersOf = (spans: readonly TokenSpan[]) => groupsOf(spans).map(orderOf);

/** `ownOrders` are those of the example being practised, which are not evidence. */
export function arrangementFeatures(
  spans: readonly TokenSpan[],
  { counts }: Knowledge,
  ownOrders: readonly number[],
): number[] {
  const features: number[] = [];
  for (const group of groupsOf(spans)) {
    const holder = group[0];
    const order = orderOf(group);
    const support = often(counts.ofOrder(order) - (ownOrders.includes(order) ? 1 : 0));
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
  }
  return features;
}
