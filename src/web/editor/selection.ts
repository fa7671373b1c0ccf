import type { Span } from "../../text/record.ts";
import type { Words } from "../spans/words.ts";

/** Words by their indexes, where `head` is the end that moves; or one whole span. */
export type Selection = { anchor: number; head: number } | { span: Span } | undefined;

export type Step = -1 | 1;

export const spanOf = (selection: Selection) => (selection && "span" in selection ? selection.span : undefined);
export const wordsOf = (selection: Selection) => (selection && "head" in selection ? selection : undefined);

/** Selects one word, or with `extend` all up to it. */
export function selectWord(selection: Selection, words: Words, index: number, extend = false): Selection {
  if (words.all.length === 0) return undefined;
  const head = Math.max(0, Math.min(words.all.length - 1, index));
  return { anchor: (extend ? wordsOf(selection)?.anchor : undefined) ?? head, head };
}

/** From a span, a step lands on its first or last word, as it does from selected text in any editor. */
export function stepWord(selection: Selection, words: Words, step: Step, extend = false): Selection {
  if (selection && "head" in selection) return selectWord(selection, words, selection.head + step, extend);
  if (!selection) return selectWord(selection, words, step > 0 ? 0 : words.all.length);
  const { first, last } = words.touching(selection.span);
  return selectWord(selection, words, step > 0 ? last : first);
}

/** Goes round the spans. From a word, a step lands on the innermost span around it, if there is one. */
export function stepSpan(selection: Selection, words: Words, spans: readonly Span[], step: Step): Selection {
  if (spans.length === 0) return selection;
  const at = (index: number) => ({ span: spans[(index + spans.length) % spans.length] });
  if (!selection) return at(step > 0 ? 0 : -1);
  if ("span" in selection) return at(spans.indexOf(selection.span) + step);
  const { start } = words.all[selection.head];
  const around = spans.findLastIndex((span) => span.start <= start && start < span.end);
  return at(around >= 0 ? around : spans.findLastIndex((span) => span.start < start) + Math.max(0, step));
}
