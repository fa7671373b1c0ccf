import type { ComponentChild } from "preact";
import type { Range, Words } from "../spans/words.ts";

/** An element for each word and each gap. A gap's `data-place` lies halfway between those of its words. */
export function drawWords(words: Words, stretch: Range): ComponentChild[] {
  const parts: ComponentChild[] = [];
  let start = stretch.start;
  function drawUpTo(limit: number, place: number) {
    const end = Math.min(limit, stretch.end);
    if (start >= end) return;
    parts.push(
      <span data-place={place} data-word={Number.isInteger(place) ? place : undefined}>
        {words.textOf({ start, end })}
      </span>,
    );
    start = end;
  }
  const { first, last } = words.touching(stretch);
  for (let word = first; word <= last; word++) {
    drawUpTo(words.all[word].start, word - 0.5);
    drawUpTo(words.all[word].end, word);
  }
  drawUpTo(stretch.end, last + 0.5);
  return parts;
}

/** Marks a span as selected, and gives the function that clears it. */
export function showSpan(text: Element, index: number): () => void {
  const mark = text.querySelector(`[data-span="${index}"]`);
  mark?.setAttribute("aria-current", "true");
  mark?.scrollIntoView({ block: "nearest" });
  return () => mark?.removeAttribute("aria-current");
}

/** The same for words. */
export function showWords(text: Element, { anchor, head }: { anchor: number; head: number }): () => void {
  const picked = [...text.querySelectorAll("[data-place]")].filter((part) => {
    const place = Number(part.getAttribute("data-place"));
    return Math.min(anchor, head) <= place && place <= Math.max(anchor, head);
  });
  for (const part of picked) part.classList.add("picked");
  picked.at(head < anchor ? 0 : -1)?.scrollIntoView({ block: "nearest" });
  return () => {
    for (const part of picked) part.classList.remove("picked");
  };
}
