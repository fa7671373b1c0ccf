import type { ComponentChild } from "preact";
import type { Span } from "../../text/record.ts";
import { heightOf, type SpanNode, toTree } from "./tree.ts";
import { useColours } from "./type-tag.tsx";
import { type Range, Words } from "./words.ts";

interface Props {
  text: string;
  spans: readonly Span[];
  /** The index of the span that stands out. */
  active?: number;
  /** Draws a stretch that has no span edge in it. By default it is plain text. */
  drawStretch?(range: Range): ComponentChild;
  /** Saves cutting the text again. */
  words?: Words;
  size?: "large" | "small";
}

/** A text with its nested spans. Each has its label in words, and its index in `data-span`. */
export function MarkedText({ text, spans, active, size = "large", words = new Words(text), drawStretch }: Props) {
  const colourOf = useColours();
  const stretch = (start: number, end: number) =>
    start < end && (drawStretch ? drawStretch({ start, end }) : words.textOf({ start, end }));

  function drawInside({ start, end }: Range, nodes: SpanNode[]): ComponentChild[] {
    const ends = [start, ...nodes.map(({ span }) => span.end)];
    const parts = nodes.flatMap((node, at) => [stretch(ends[at], node.span.start), drawSpan(node)]);
    return [...parts, stretch(ends[nodes.length], end)];
  }

  function drawSpan({ span, index, fields }: SpanNode) {
    const holdsFields = fields.length > 0;
    const label = <span class="span-label">{span.label}</span>;
    return (
      <mark
        class={holdsFields ? "span tinted holder" : "span tinted"}
        style={{ ...colourOf(span.label), "--height": heightOf(fields) }}
        data-span={index}
        aria-current={index === active || undefined}
      >
        {holdsFields && label}
        {drawInside(span, fields)}
        {!holdsFields && label}
      </mark>
    );
  }

  const tree = toTree(spans);
  return (
    <div class={`marked ${size}`} style={{ "--levels": heightOf(tree) }} dir="auto">
      {drawInside({ start: 0, end: words.length }, tree)}
    </div>
  );
}

/** The number in the `data-word` or `data-span` of what an event hit. */
export function indexAt(target: EventTarget | null, kind: "word" | "span"): number | undefined {
  const index = target instanceof Element && target.closest<HTMLElement>(`[data-${kind}]`)?.dataset[kind];
  return index ? Number(index) : undefined;
}
