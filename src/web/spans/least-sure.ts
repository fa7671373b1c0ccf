import type { TaggedSpan } from "../../text/record.ts";

/** The likeliest mistake. A fragment is never surer than its fields, so only spans without fields count. */
export function leastSure(spans: readonly TaggedSpan[]): TaggedSpan | undefined {
  const holders = new Set(spans.map(({ parent }) => parent));
  return spans.filter((_, index) => !holders.has(index)).sort((a, b) => a.confidence - b.confidence)[0];
}
