import { useMemo, useState } from "preact/hooks";
import { sameSpans } from "../../text/example.ts";
import type { Span } from "../../text/record.ts";
import { useKept } from "../hooks/use-kept.ts";
import { leastSure } from "../spans/least-sure.ts";
import { sameRange, Words } from "../spans/words.ts";
import { type Draft, spansOf, withStep } from "./draft.ts";
import { addSpan, relabelSpan, resizeSpan } from "./edits.ts";
import { type Selection, type Step, spanOf, wordsOf } from "./selection.ts";
import { useNesting } from "./use-nesting.ts";

export type Editor = ReturnType<typeof useEditor>;

/** A draft's selection, and the edits to it. It opens on the least sure span, so one key can correct that. */
export function useEditor<D extends Draft>(draft: D, onChange: (draft: D) => void) {
  const { record } = draft;
  const spans = spansOf(draft);
  const words = useMemo(() => new Words(record.text), [record.text]);
  const nesting = useNesting();
  useMemo(() => nesting.addSpans(record.spans), [nesting, record]);
  const [alwaysNest, setAlwaysNest] = useKept("always nest", false);
  const [chosen, select] = useState<Selection>(() => {
    const span = leastSure(record.spans);
    return span && { span };
  });

  // After an undo, the chosen span may be gone.
  const wanted = spanOf(chosen);
  const span = wanted && spans.find((each) => sameRange(each, wanted) && each.label === wanted.label);
  const picked = wordsOf(chosen);
  const selection: Selection = span ? { span } : picked;
  const range = span ?? (picked && words.between(picked.anchor, picked.head));

  function commit(next: Span[], selected: Selection) {
    if (!sameSpans(next, spans)) onChange(withStep(draft, next));
    select(selected);
  }

  function label(type: string) {
    if (!range) return;
    const made = { start: range.start, end: range.end, label: type };
    commit(span ? relabelSpan(spans, span, made) : addSpan(spans, made, words, nesting, alwaysNest), { span: made });
  }

  function moveEdge(edge: "first" | "last", step: Step) {
    if (!span) return;
    const edges = words.touching(span);
    edges[edge] += step;
    if (edges.first < 0 || edges.first > edges.last || edges.last >= words.all.length) return;
    const made = { ...words.between(edges.first, edges.last), label: span.label };
    commit(resizeSpan(spans, span, made, words, nesting), { span: made });
  }

  /** Deletes the selected span, but not its fields, and leaves its words selected. */
  function remove() {
    if (!span) return;
    const { first, last } = words.touching(span);
    const others = spans.filter((each) => each !== span);
    commit(others, first <= last ? { anchor: first, head: last } : undefined);
  }

  return { record, spans, words, selection, span, range, select, label, moveEdge, remove, alwaysNest, setAlwaysNest };
}
