import type { TokenSpan } from "../tagger/reading.ts";
import type { WrittenMatch } from "../tagger/written-matches.ts";

const placesOf = ({ from, to, type }: WrittenMatch) =>
  Array.from({ length: to - from }, (_, at) => `${from + at} ${type}`);

/**
 * Adds the matches of written rules that the chart cannot weigh, because no example has shown their type.
 * A match brings its fields with it, replaces the chart's spans of its own type, and gives way to any span that it
 * would cross. `sources` holds each span's index in `found`, or -1 for a match.
 */
export function withWrittenSpans(
  found: readonly TokenSpan[],
  matches: readonly WrittenMatch[],
  isTaught: (type: number) => boolean,
): { spans: TokenSpan[]; sources: number[] } {
  const candidates = found.map(({ from, to, type }, source) => ({ from, to, type, source }));
  const foundKeys = new Set(found.map(({ from, to, type }) => `${from} ${to} ${type}`));
  const startsInside = new Map<number, number>();
  const endsInside = new Map<number, number>();
  // For each boundary strictly inside a found span, the edges of the innermost such span.
  for (const { from, to } of found) {
    for (let at = from + 1; at < to; at++) {
      startsInside.set(at, from);
      endsInside.set(at, to);
    }
  }
  let untaughtUntil = 0;
  const added: typeof candidates = [];
  for (const { from, to, type } of matches) {
    if (isTaught(type) && to > untaughtUntil) continue;
    const crosses = (endsInside.get(from) ?? to) < to || (startsInside.get(to) ?? from) > from;
    if (crosses || foundKeys.has(`${from} ${to} ${type}`)) continue;
    untaughtUntil = Math.max(untaughtUntil, to);
    added.push({ from, to, type, source: -1 });
  }

  const claimed = new Set(added.flatMap(placesOf));
  const kept = candidates.filter((span) => !placesOf(span).some((place) => claimed.has(place)));

  const spans: TokenSpan[] = [];
  const sources: number[] = [];
  const open: number[] = [];
  for (const { from, to, type, source } of [...added, ...kept].sort((a, b) => a.from - b.from || b.to - a.to)) {
    while (open.length > 0 && spans[open[open.length - 1]].to <= from) open.pop();
    const parent = open.at(-1) ?? -1;
    if (parent >= 0 && spans[parent].to < to) continue;
    open.push(spans.push({ from, to, type, parent }) - 1);
    sources.push(source);
  }
  return { spans, sources };
}
