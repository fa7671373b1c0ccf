import type { Grammars } from "../grammar/grammars.ts";
import type { Lesson } from "../tagger/practice.ts";
import type { TokenSpan } from "../tagger/reading.ts";
import type { Scan } from "../terminals/scan.ts";
import { parentsOf } from "../text/example.ts";
import { utf16Offsets } from "../text/offsets.ts";
import type { Span } from "../text/record.ts";

/** The first token that starts at or after a UTF-16 offset. */
export function tokenFrom({ starts }: Scan, offset: number): number {
  let low = 0;
  for (let high = starts.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (starts[middle] < offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Counts an example's spans in tokens. A span with no token in it is left out. */
export function toLesson(scan: Scan, spans: readonly Span[], grammars: Grammars): Lesson {
  const toUnits = utf16Offsets(scan.text);
  const parents = parentsOf(spans);
  const kept: TokenSpan[] = [];
  const places: number[] = [];
  spans.forEach(({ start, end, label }, index) => {
    const [from, to] = [tokenFrom(scan, toUnits(start)), tokenFrom(scan, toUnits(end))];
    if (from < to)
      places[index] = kept.push({ from, to, type: grammars.typeId(label), parent: places[parents[index]] ?? -1 }) - 1;
  });
  return { scan, spans: kept };
}
