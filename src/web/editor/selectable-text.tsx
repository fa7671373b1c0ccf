import type { ComponentChild, RefObject } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { indexAt, MarkedText } from "../spans/marked-text.tsx";
import { contains, type Range } from "../spans/words.ts";
import { selectWord, wordsOf } from "./selection.ts";
import type { Editor } from "./use-editor.ts";

interface Props {
  editor: Editor;
  element: RefObject<HTMLDivElement | null>;
}

/** The text, with words to drag over or tap, and labels to click. */
export function SelectableText({ editor, element }: Props) {
  const { record, spans, words, selection, span, range, select } = editor;
  const picked = wordsOf(selection);
  const pointer = useRef({ isTouch: false, isDragging: false });

  useEffect(() => {
    element.current?.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  }, [span, picked]);

  function drawStretch(stretch: Range): ComponentChild[] {
    const parts: ComponentChild[] = [];
    let drawnTo = stretch.start;
    const draw = (end: number, word?: number) => {
      const part = { start: drawnTo, end: Math.min(end, stretch.end) };
      if (part.start >= part.end) return;
      const isPicked = picked && range && contains(range, part);
      const isHead = word !== undefined && word === picked?.head;
      parts.push(
        <span class={isPicked ? "picked" : undefined} data-word={word} aria-current={isHead || undefined}>
          {words.textOf(part)}
        </span>,
      );
      drawnTo = part.end;
    };
    const { first, last } = words.touching(stretch);
    for (let word = first; word <= last; word++) {
      draw(words.all[word].start);
      draw(words.all[word].end, word);
    }
    draw(stretch.end);
    return parts;
  }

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
      <MarkedText text={record.text} active={span && spans.indexOf(span)} {...{ spans, words, drawStretch }} />
    </div>
  );
}
