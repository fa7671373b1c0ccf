import { utf16Offsets } from "../text/offsets.ts";
import type { Example } from "../text/record.ts";
import { tokenise } from "../text/tokenise.ts";

export const EXAMPLE_OUTPUTS = ["jsonl", "conll"] as const;
export type ExampleOutput = (typeof EXAMPLE_OUTPUTS)[number];

/** An example with the `id` and `meta` that it was sent with. */
export type OwnExample = Example & { id?: unknown; meta?: unknown };

/** Examples as span JSON Lines or CoNLL, a string for each. */
export function* writeExamples(examples: Iterable<OwnExample>, format: ExampleOutput): Generator<string> {
  for (const example of examples) yield format === "conll" ? toConll(example) : `${JSON.stringify(toJson(example))}\n`;
}

/** The example with its keys in a fixed order, and nothing else. */
export function toJson({ text, spans, id, meta }: OwnExample): OwnExample {
  return { text, spans: spans.map(({ start, end, label }) => ({ start, end, label })), id, meta };
}

/** IOB2 with a tab. CoNLL cannot nest, so a fragment with fields is written as its fields. */
function toConll({ text, spans }: Example): string {
  const toUtf16 = utf16Offsets(text);
  const innermost = spans
    .filter((span, index) => (spans[index + 1]?.start ?? span.end) >= span.end)
    .map(({ start, end, label }) => ({ start: toUtf16(start), end: toUtf16(end), label: label.replace(/\s/g, "_") }));
  const edges = [...tokenise(text), ...innermost].flatMap(({ start, end }) => [start, end]);
  const cuts = [...new Set([0, text.length, ...edges])].sort((a, b) => a - b);

  let lines = "";
  let next = 0;
  let opened = -1;
  for (const [index, start] of cuts.slice(0, -1).entries()) {
    while (next < innermost.length && innermost[next].end <= start) next++;
    const label = innermost[next]?.start <= start ? innermost[next].label : undefined;
    for (const token of text.slice(start, cuts[index + 1]).match(/\S+/g) ?? []) {
      lines += `${token}\t${label === undefined ? "O" : `${opened === next ? "I" : "B"}-${label}`}\n`;
      if (label !== undefined) opened = next;
    }
  }
  return `${lines}\n`;
}
