import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useKeys } from "../hooks/use-keys.ts";
import { useListener } from "../hooks/use-listener.ts";
import { Palette } from "./palette.tsx";
import { SelectableText } from "./selectable-text.tsx";
import { type Step, selectWord, stepSpan, stepWord } from "./selection.ts";
import { SelectionBar } from "./selection-bar.tsx";
import type { Editor } from "./use-editor.ts";

interface Props {
  editor: Editor;
  /** The buttons that decide what becomes of the text. */
  children: ComponentChildren;
}

export function SpanEditor({ editor, children }: Props) {
  const { words, spans, selection, span, select, moveEdge, remove } = editor;
  const text = useRef<HTMLDivElement>(null);
  const focusText = () => text.current?.focus({ preventScroll: true });
  useLayoutEffect(focusText, []);

  // The focus goes back to the text, or else Enter would press the last button again instead of saving.
  useListener(document, "click", ({ target }) => {
    if (target instanceof Element && target.closest(".editor button")) focusText();
  });

  const jump = (index: number, extend?: boolean) => () => select(selectWord(selection, words, index, extend));
  const stretch = (step: Step) => () =>
    span ? moveEdge("last", step) : select(stepWord(selection, words, step, true));
  const end = words.all.length;
  useKeys({
    ArrowLeft: () => select(stepWord(selection, words, -1)),
    ArrowRight: () => select(stepWord(selection, words, 1)),
    ArrowUp: () => select(stepSpan(selection, words, spans, -1)),
    ArrowDown: () => select(stepSpan(selection, words, spans, 1)),
    "Shift+ArrowLeft": stretch(-1),
    "Shift+ArrowRight": stretch(1),
    Home: jump(0),
    End: jump(end),
    "Shift+Home": jump(0, true),
    "Shift+End": jump(end, true),
    "Mod+a": () => select(selectWord({ anchor: 0, head: 0 }, words, end, true)),
    Escape: () => select(undefined),
    "[": () => moveEdge("first", -1),
    "]": () => moveEdge("first", 1),
    Delete: remove,
    Backspace: remove,
    k: () => editor.setAlwaysNest(!editor.alwaysNest),
  });

  return (
    <div class="editor">
      <Palette editor={editor} onLeave={focusText} />
      <SelectableText editor={editor} element={text} />
      <SelectionBar editor={editor} />
      {children}
    </div>
  );
}
