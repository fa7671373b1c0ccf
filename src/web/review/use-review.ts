import { unlessNotFound } from "../api/request.ts";
import type { ReviewItem } from "../api/types.ts";
import type { Draft } from "../editor/draft.ts";
import { useAction } from "../hooks/use-action.ts";
import { useCollection } from "../hooks/use-collection.ts";
import { useKept } from "../hooks/use-kept.ts";
import { useResource } from "../hooks/use-resource.ts";
import { useLessons } from "../lessons/use-lessons.ts";

/** A text that an undo brought back has no id in the queue that the page knows. */
export type ReviewDraft = Draft<Draft["record"] & Partial<ReviewItem>>;

export type Review = ReturnType<typeof useReview>;

/** The text under review, and the ways on from it. */
export function useReview() {
  const { info, api, canWrite, refresh } = useCollection();
  const lessons = useLessons();
  const action = useAction();
  const queue = useResource(async () => {
    const [page, { history }] = await Promise.all([api.queue(), api.history()]);
    return { ...page, history };
  }, [info.queued > 0]);

  // A text that is being edited stays, whatever happens to the queue.
  const [held, hold] = useKept<ReviewDraft | undefined>("under review", undefined);
  const first = queue.error ? undefined : queue.data?.items[0];
  const draft = held ?? (first && { record: first, steps: [] });

  async function moveOn(next?: ReviewDraft) {
    await refresh();
    await queue.reload();
    hold(next);
  }

  const leaveBy = (request: (reviewId: number) => Promise<unknown>) => () =>
    canWrite &&
    action.run(async () => {
      const { reviewId } = (first?.text === draft?.record.text ? first : draft?.record) ?? {};
      if (reviewId !== undefined) await request(reviewId).catch(unlessNotFound);
      await moveOn();
    });

  async function undoSave() {
    const undone = await lessons.undo();
    await moveOn(undone && { ...undone.draft, record: { ...undone.draft.record, reviewId: undefined } });
  }

  return {
    queue,
    draft,
    action,
    moveOn,
    edit: (next: ReviewDraft) => action.busy || hold(next),
    save: (saved: ReviewDraft) => lessons.teach(saved).then(() => moveOn()),
    skip: leaveBy(api.skip),
    dismiss: leaveBy(api.dismiss),
    empty: () => action.run(() => api.emptyQueue().then(() => moveOn())),
    undoSave: lessons.canUndo ? () => action.run(undoSave) : undefined,
  };
}
