import { Decisions } from "../editor/decisions.tsx";
import { asTagged } from "../editor/draft.ts";
import { SpanEditor } from "../editor/span-editor.tsx";
import { useEditor } from "../editor/use-editor.ts";
import { useCollection } from "../hooks/use-collection.ts";
import { useKeys } from "../hooks/use-keys.ts";
import { Explanation } from "../spans/explanation.tsx";
import { Button } from "../ui/button.tsx";
import { Card } from "../ui/card.tsx";
import { ConfirmButton } from "../ui/confirm-button.tsx";
import { count, shorten } from "../ui/format.ts";
import { Confidence } from "../ui/meter.tsx";
import type { Review, ReviewDraft } from "./use-review.ts";

export function TextUnderReview({ draft, review }: { draft: ReviewDraft; review: Review }) {
  const { canWrite, types } = useCollection();
  const { action, edit, save, skip, dismiss, undoSave } = review;
  const { confidence, similar = 0, similarTexts = [], reviewId } = draft.record;
  const editor = useEditor(draft, edit);
  const explained = asTagged(draft, editor.span);
  useKeys({ s: skip });

  return (
    <>
      <Card title="Is this right?" extra={types.length > 0 && <Confidence value={confidence} />}>
        <SpanEditor editor={editor}>
          <Decisions draft={draft} action={action} onChange={edit} save={save} undoSave={undoSave}>
            <Button shortcut="S" disabled={!canWrite} onClick={skip}>
              Skip
            </Button>
          </Decisions>
        </SpanEditor>
        <footer class="row spread">
          {similar > 0 ? (
            <details>
              <summary>{count(similar, "near-duplicate")}</summary>
              <ul class="texts">
                {similarTexts.map((text) => (
                  <li key={text}>{shorten(text, 200)}</li>
                ))}
              </ul>
            </details>
          ) : (
            <span class="muted">No near-duplicates</span>
          )}
          <ConfirmButton
            question="Remove it, untaught?"
            disabled={!canWrite || reviewId === undefined}
            onConfirm={dismiss}
          >
            Remove from queue
          </ConfirmButton>
        </footer>
      </Card>
      {explained && <Explanation span={explained} />}
    </>
  );
}
