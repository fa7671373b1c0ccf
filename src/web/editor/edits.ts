/** Edits to a text's spans. Each keeps them nested, never crossing, and in text order with outer before inner. */
import { withoutRepeats } from "../../text/example.ts";
import type { Span } from "../../text/record.ts";
import { contains, overlaps, type Range, sameRange, type Words } from "../spans/words.ts";
import type { Nesting } from "./nesting.ts";

/** What an existing span is to one that is placed over it. */
type Role = "holder" | "field" | "rival" | "replaced";

/** Puts in a new span. With `alwaysNest`, any span that it lies inside or around stays whole. */
export function addSpan(
  spans: readonly Span[],
  added: Span,
  words: Words,
  nesting: Nesting,
  alwaysNest = false,
): Span[] {
  const isAround = (other: Span) =>
    spans.some((each) => each !== other && contains(other, each) && !sameRange(other, each));

  return place(spans, added, words, (other): Role => {
    if (sameRange(other, added)) {
      if (other.label === added.label) return "replaced";
      if (nesting.holds(added.label, other.label)) return "field";
      return alwaysNest || nesting.holds(other.label, added.label) || isAround(other) ? "holder" : "replaced";
    }
    if (contains(other, added) && (alwaysNest || nesting.mayHold(other.label, added.label))) return "holder";
    if (contains(added, other) && (alwaysNest || nesting.mayHold(added.label, other.label))) return "field";
    if (other.label === added.label) return "replaced";
    if (nesting.holds(other.label, added.label)) return "holder";
    return nesting.holds(added.label, other.label) ? "field" : "rival";
  });
}

/** Gives a span new edges. What holds it grows with it, its fields stay inside it, and its neighbours give way. */
export function resizeSpan(spans: readonly Span[], old: Span, resized: Span, words: Words, nesting: Nesting): Span[] {
  const at = spans.indexOf(old);
  const isField = (other: Span) => spans.indexOf(other) > at && contains(old, other);
  const kept = spans.filter((other) => other !== old && (overlaps(other, resized) || !isField(other)));
  return place(kept, resized, words, (other): Role => {
    if (isField(other)) return "field";
    if (contains(other, old)) return "holder";
    return contains(resized, other) && nesting.holds(resized.label, other.label) ? "field" : "rival";
  });
}

export function relabelSpan(spans: readonly Span[], old: Span, relabelled: Span): Span[] {
  return withoutRepeats(spans.map((other) => (other === old ? relabelled : other)));
}

function place(spans: readonly Span[], placed: Span, words: Words, roleOf: (other: Span) => Role): Span[] {
  const holders: Span[] = [];
  const rest: Span[] = [];
  const keep = (label: string, start: number, end: number) => {
    const left = words.trim({ start, end });
    if (left) rest.push({ ...left, label });
  };
  for (const other of spans) {
    const { label, start, end } = other;
    const role = overlaps(other, placed) ? roleOf(other) : undefined;
    if (role === undefined) {
      rest.push(other);
    } else if (role === "holder") {
      holders.push({ label, start: Math.min(start, placed.start), end: Math.max(end, placed.end) });
    } else if (role === "field") {
      keep(label, Math.max(start, placed.start), Math.min(end, placed.end));
    } else if (role === "rival") {
      keep(label, start, placed.start);
      keep(label, placed.end, end);
    }
  }
  // Two holders from opposite sides may cross once they have grown, and so may a holder and what is left of a rival.
  const settled = holders.filter((holder, at) => !holders.slice(0, at).some((other) => crosses(other, holder)));
  const others = rest.filter((span) => !settled.some((holder) => crosses(holder, span)));
  return withoutRepeats([...settled, placed, ...others]).sort((a, b) => a.start - b.start || b.end - a.end);
}

function crosses(a: Range, b: Range): boolean {
  return overlaps(a, b) && !contains(a, b) && !contains(b, a);
}
