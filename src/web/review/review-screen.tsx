import { LessonCard } from "../lessons/lesson-card.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { EmptyQueue } from "./empty-queue.tsx";
import { ProgressCard } from "./progress-card.tsx";
import { TextUnderReview } from "./text-under-review.tsx";
import { useReview } from "./use-review.ts";

export function ReviewScreen() {
  const review = useReview();
  const { draft, queue } = review;
  return (
    <div class="columns">
      <div class="stack">
        {draft ? (
          <TextUnderReview key={draft.record.text} draft={draft} review={review} />
        ) : (
          <Loaded resource={queue} what="the queue">
            {() => <EmptyQueue review={review} />}
          </Loaded>
        )}
      </div>
      <div class="stack">
        <LessonCard />
        {queue.data && <ProgressCard {...queue.data} onEmpty={review.empty} />}
      </div>
    </div>
  );
}
