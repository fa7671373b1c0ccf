import fc from "fast-check";
import { toExample } from "./example.ts";
import type { Example, Span } from "./record.ts";

const AWKWARD = [
  ...["Elm", "road", "Bury St Edmunds", "IP1 3BX", "12", "Apt5", "O'Neil", "a@b.org", "www.a.org/b", "__proto__"],
  ...[" ", " ", " ", ", ", ";", "\n", "'", ".", "-", "(", '"', "\0", "\u200b", "\u200d", "\u0301", "\ufe0f"],
  ...["é", "İ", "ß", "ﬁ", "½", "北", "𠮷", "ที่", "١٢", "😀", "👍🏽", "🇬", "\ud83d", "\udc00"],
];

/** Short texts that are dense in what trips up offsets and tokens. */
export const awkwardText = fc
  .array(
    fc.oneof(
      { arbitrary: fc.constantFrom(...AWKWARD), weight: 6 },
      { arbitrary: fc.string({ unit: "binary", maxLength: 2 }), weight: 1 },
    ),
    { maxLength: 14, size: "max" },
  )
  .map((pieces) => pieces.join(""));

/** An example from a text marked up as `at [address [number 12] [street Elm Road]]`. */
export function marked(markup: string): Example {
  const spans: Span[] = [];
  const open: Span[] = [];
  let text = "";
  let at = 0;
  for (const [piece, label] of markup.matchAll(/\[(\S+) |\]|[^[\]]+/g)) {
    if (label) open.push(spans[spans.push({ start: at, end: at, label }) - 1]);
    else if (piece === "]") (open.pop() as Span).end = at;
    else {
      text += piece;
      at += [...piece].length;
    }
  }
  return toExample({ text, spans });
}

/** The reverse of `marked`. */
export function markupOf({ text, spans }: Example): string {
  const characters = [...text];
  for (const { start, end, label } of spans.toReversed()) {
    characters[start] = `[${label} ${characters[start]}`;
    characters[end - 1] += "]";
  }
  return characters.join("");
}
