import { sameSpans } from "../../text/example.ts";
import type { Span, TaggedRecord, TaggedSpan } from "../../text/record.ts";

/** A tagged text, and its spans after each of a person's edits. */
export interface Draft<Record extends TaggedRecord = TaggedRecord> {
  record: Record;
  steps: (readonly Span[])[];
}

export const spansOf = ({ record, steps }: Draft): readonly Span[] => steps.at(-1) ?? record.spans;

export const isEdited = (draft: Draft) => !sameSpans(spansOf(draft), draft.record.spans);

export const withStep = <D extends Draft>(draft: D, spans: readonly Span[]): D => ({
  ...draft,
  steps: [...draft.steps, spans],
});

export const withoutStep = <D extends Draft>(draft: D): D => ({ ...draft, steps: draft.steps.slice(0, -1) });

/** The tagger's own span that a person has selected and left as it was. */
export function asTagged({ record }: Draft, span: Span | undefined): TaggedSpan | undefined {
  return span && record.spans.find((tagged) => sameSpans([tagged], [span]));
}
