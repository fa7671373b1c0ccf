import type { RefObject } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { indexAt, MarkedText } from "../spans/marked-text.tsx";
import { selectWord, wordsOf } from "./selection.ts";
import type { Editor } from "./use-editor.ts";
import { drawWords, showSpan, showWords } from "./word-elements.tsx";

interface Props {
  editor: Editor;
  element: RefObject<HTMLDivElement | null>;
}

/** The text, with words to drag over or tap, and labels to click. */
export function SelectableText({ editor, element }: Props) {
  const { record, spans, words, selection, span, select } = editor;
  const picked = wordsOf(selection);
  const pointer = useRef({ isTouch: false, isDragging: false });

  // Drawing a long text again on each key would lag, so the selection is put on the elements that are there.
  const drawn = useMemo(
    () => <MarkedText text={record.text} spans={spans} words={words} drawStretch={(part) => drawWords(words, part)} />,
    [spans, words],
  );
  useLayoutEffect(() => {
    const text = element.current;
    if (!text) return;
    if (span) return showSpan(text, spans.indexOf(span));
    if (picked) return showWords(text, picked);
  }, [drawn, span, picked]);

  function selectSpanAt(target: EventTarget | null) {
    const index = indexAt(target, "span");
    select(index === undefined ? undefined : { span: spans[index] });
  }

  /** A finger cannot drag, which scrolls. So a second tap extends from the first, and a third starts again. */
  function press({ target, shiftKey, button, detail: clicks }: MouseEvent) {
    if (button !== 0) return;
    const { isTouch } = pointer.current;
    const word = indexAt(target, "word");
    pointer.current.isDragging = word !== undefined && !isTouch;
    if (word === undefined) return selectSpanAt(target);
    if (clicks === 2 && !isTouch && indexAt(target, "span") !== undefined) return selectSpanAt(target);
    const isSecondTap = isTouch && picked !== undefined && picked.anchor === picked.head;
    select(
      isSecondTap && picked.head === word ? undefined : selectWord(selection, words, word, shiftKey || isSecondTap),
    );
  }

  function drag({ target, buttons }: MouseEvent) {
    const word = indexAt(target, "word");
    if (buttons !== 1) pointer.current.isDragging = false;
    if (!pointer.current.isDragging || word === undefined || !picked || word === picked.head) return;
    select(selectWord(selection, words, word, true));
  }

  return (
    <div
      ref={element}
      class="selectable"
      role="application"
      aria-label="Text to label"
      aria-describedby="selection-status"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys select words in it
      tabIndex={0}
      onPointerDown={({ pointerType }) => {
        pointer.current.isTouch = pointerType === "touch";
      }}
      onMouseDown={press}
      onMouseMove={drag}
    >
      {drawn}
    </div>
  );
}
