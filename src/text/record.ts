/** A labelled stretch of a text. Offsets are Unicode code points, and `end` is exclusive. */
export interface Span {
  start: number;
  end: number;
  label: string;
}

/** A text with all of its spans, outer before inner and in text order. No spans means "nothing here". */
export interface Example {
  text: string;
  spans: Span[];
}

/** A span as people send it: with offsets, or with only the `text` to locate. */
export interface SpanInput {
  start?: number;
  end?: number;
  text?: string;
  label: string;
}

/** An example as people send it. `type` makes the whole text one fragment, with `spans` as its fields. */
export interface ExampleInput {
  text: string;
  type?: string;
  spans?: SpanInput[];
  id?: unknown;
  meta?: unknown;
}

/** One step from a string to the closest rule. */
export interface Edit {
  operation: "insert" | "delete" | "substitute";
  /** The words deleted or substituted. */
  text?: string;
  /** The element that the rule wanted there. */
  expected?: string;
  cost: number;
}

/** Why a span has its membership. */
export interface Explanation {
  terminals: { text: string; terminal: string; membership: number }[];
  /** The closest rule, or null while the type has none. */
  rule: string | null;
  edits: Edit[];
  /** The other labels that the chart weighed for these words, likeliest first. */
  alternatives: { start: number; end: number; text: string; label: string; confidence: number }[];
}

export interface TaggedSpan extends Span {
  text: string;
  /** How well the span fits its type's grammar, from 0 to 1. */
  membership: number;
  /** The probability that the span's edges and label are right. */
  confidence: number;
  /** The index in `spans` of the fragment that this span is a field of. */
  parent?: number;
  explain?: Explanation;
}

export interface TaggedRecord {
  text: string;
  /** The probability that the whole tagging is right. */
  confidence: number;
  spans: TaggedSpan[];
  id?: unknown;
  meta?: unknown;
}
