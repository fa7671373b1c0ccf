import type { Span } from "../../text/record.ts";
import { isNotFound } from "../api/request.ts";
import type { Change, Lesson } from "../api/types.ts";
import { type Draft, spansOf } from "../editor/draft.ts";
import { useNesting } from "../editor/use-nesting.ts";
import { useCollection } from "../hooks/use-collection.ts";
import { useKept } from "../hooks/use-kept.ts";

/** One save, with all that it takes to undo it. */
export interface Taught {
  draft: Draft;
  lesson: Lesson;
}

/** What the last save or undo did. */
export interface News {
  text: string;
  spans: readonly Span[];
  changes: Change[];
  changedInQueue?: number;
  outcome: Lesson["outcome"] | "undone";
}

/** The saves made on this page, oldest first. */
export function useSaves() {
  const [saves, setSaves] = useKept<Taught[]>("saves", []);
  const [news, setNews] = useKept<News | undefined>("news", undefined);
  /** A forgotten example leaves the page too. */
  function drop(exampleId: number) {
    setSaves(saves.filter(({ lesson }) => lesson.id !== exampleId));
    setNews(undefined);
  }
  return { saves, setSaves, news, setNews, drop };
}

export function useLessons() {
  const { api } = useCollection();
  const nesting = useNesting();
  const { saves, setSaves, setNews, drop } = useSaves();

  async function teach(draft: Draft): Promise<void> {
    const { text, id, meta } = draft.record;
    const spans = spansOf(draft).map(({ start, end, label }) => ({ start, end, label }));
    const lesson = await api.teach({ text, spans, id, meta });
    nesting.addSpans(spans);
    if (lesson.outcome !== "unchanged") setSaves([...saves, { draft, lesson }]);
    setNews({ ...lesson, text, spans });
  }

  /** Takes back the last save, and gives it. */
  async function undo(): Promise<Taught | undefined> {
    const last = saves.at(-1);
    if (!last) return undefined;
    const { changes } = await api.undo(last.lesson).catch((error) => {
      if (isNotFound(error)) drop(last.lesson.id);
      throw error;
    });
    setSaves(saves.slice(0, -1));
    setNews({ text: last.draft.record.text, spans: [], changes, outcome: "undone" });
    return last;
  }

  return { teach, undo, canUndo: saves.length > 0 };
}
