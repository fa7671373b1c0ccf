import type { Span } from "../../text/record.ts";
import { contains } from "./words.ts";

export interface SpanNode<S extends Span = Span> {
  span: S;
  /** Its place in the list of spans. */
  index: number;
  fields: SpanNode<S>[];
}

/** Nests spans that are in text order, outer before inner. */
export function toTree<S extends Span>(spans: readonly S[]): SpanNode<S>[] {
  const roots: SpanNode<S>[] = [];
  const open: SpanNode<S>[] = [];
  spans.forEach((span, index) => {
    while (open.length > 0 && !contains(open[open.length - 1].span, span)) open.pop();
    const node = { span, index, fields: [] };
    (open.at(-1)?.fields ?? roots).push(node);
    open.push(node);
  });
  return roots;
}

/** How many levels of spans there are. */
export function heightOf(nodes: readonly SpanNode[]): number {
  return nodes.reduce((most, { fields }) => Math.max(most, 1 + heightOf(fields)), 0);
}
