import type { ReviewOutcome } from "../api/types.ts";
import { useCollection } from "../hooks/use-collection.ts";
import { Card } from "../ui/card.tsx";
import { ConfirmButton } from "../ui/confirm-button.tsx";
import { count, number, percent } from "../ui/format.ts";
import { Stats } from "../ui/stats.tsx";
import { acceptedShares, WINDOW } from "./acceptance.ts";
import { AcceptanceChart } from "./acceptance-chart.tsx";

const GOOD_ENOUGH = 0.9;

interface Props {
  total: number;
  doubtful: number;
  history: ReviewOutcome[];
  onEmpty(): void;
}

export function ProgressCard({ total, doubtful, history, onEmpty }: Props) {
  const { canWrite } = useCollection();
  const shares = acceptedShares(history);
  const latest = shares.at(-1);
  const mayStop = shares.length >= WINDOW && (latest ?? 0) >= GOOD_ENOUGH;
  const emptyButton = total > 0 && (
    <ConfirmButton question={`Remove ${count(total, "text")}?`} disabled={!canWrite} onConfirm={onEmpty}>
      Empty the queue
    </ConfirmButton>
  );
  return (
    <Card title="Progress" extra={emptyButton}>
      <Stats
        figures={{
          Queued: number(total),
          Doubtful: number(doubtful),
          Accepted: latest === undefined ? "–" : percent(latest),
        }}
      />
      {latest !== undefined && <AcceptanceChart shares={shares} />}
      {mayStop ? (
        <p class="notice success">You accept nearly all of the hardest texts unchanged. This is a good time to stop.</p>
      ) : (
        <p class="muted">
          The share of the last {WINDOW} texts that you accepted unchanged
          {latest === undefined && " will be plotted here"}. Stop when it stays high.
        </p>
      )}
    </Card>
  );
}
