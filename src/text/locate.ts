import { FragtagError } from "../errors.ts";
import { codePointOffsets, utf16Offsets } from "./offsets.ts";
import type { Span, SpanInput } from "./record.ts";
import { tokenise } from "./tokenise.ts";

/**
 * Gives offsets to the spans that came with only their text. Of several places, a span takes the first that is whole
 * tokens, is not taken already, and follows the span before it; those wishes are dropped from the last to the first.
 */
export function locateSpans(text: string, spans: readonly SpanInput[]): Span[] {
  const toCodePoints = codePointOffsets(text);
  const toUnits = utf16Offsets(text);
  const taken = new Uint8Array(spans.some((span) => span.start === undefined) ? text.length : 0);
  const tokens = taken.length > 0 ? tokenise(text) : [];
  const insideToken = new Uint8Array(taken.length + 1);
  for (const token of tokens) insideToken.fill(1, token.start + 1, token.end);
  const splitsPair = (at: number) => toUnits(toCodePoints(at)) !== at;
  let after = 0;

  function locate(words: string, label: string): number {
    let best = -1;
    let bestRank = -1;
    for (let at = text.indexOf(words); at >= 0 && bestRank < 7; at = text.indexOf(words, at + 1)) {
      const end = at + words.length;
      if (splitsPair(at) || splitsPair(end)) continue;
      const whole = !insideToken[at] && !insideToken[end];
      const rank = (whole ? 4 : 0) + (taken[at] || taken[end - 1] ? 0 : 2) + (at >= after ? 1 : 0);
      if (rank > bestRank) [best, bestRank] = [at, rank];
    }
    if (best >= 0) return best;
    const quoted = JSON.stringify(words.slice(0, 80));
    throw new FragtagError("invalid", `The text of the span ${JSON.stringify(label)}, ${quoted}, is not in the text.`);
  }

  return spans.map(({ start, end, label, text: words = "" }) => {
    const from = start === undefined ? locate(words, label) : toUnits(start);
    after = end === undefined ? from + words.length : toUnits(end);
    taken.fill(1, from, after);
    return { start: toCodePoints(from), end: toCodePoints(after), label };
  });
}
