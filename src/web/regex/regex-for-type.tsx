import type { Flavor } from "../../regex/result.ts";
import { service } from "../api/client.ts";
import type { RegexJob } from "../api/types.ts";
import { useAction } from "../hooks/use-action.ts";
import { useCollection } from "../hooks/use-collection.ts";
import { Button } from "../ui/button.tsx";
import { Card } from "../ui/card.tsx";
import { percent } from "../ui/format.ts";
import { Loaded } from "../ui/loaded.tsx";
import { Problem } from "../ui/problem.tsx";
import { Alternatives } from "./alternatives.tsx";
import { Matches } from "./matches.tsx";
import { Misses } from "./misses.tsx";
import { RegexSummary } from "./regex-summary.tsx";
import { isUnderWay, useRegex } from "./use-regex.ts";

export function RegexForType({ type, flavor }: { type: string; flavor: Flavor }) {
  const { api, canWrite } = useCollection();
  const state = useRegex(type, flavor);
  const { run, busy, error } = useAction();
  const { job, regex } = state.data ?? {};
  const running = isUnderWay(job) ? job : undefined;
  const startOrCancel = () =>
    (running ? service.cancelJob(running.id) : api.startRegex(type, flavor)).then(state.reload);

  const button = state.data && (
    <Button kind={running || regex ? undefined : "primary"} disabled={!canWrite} onClick={() => run(startOrCancel)}>
      {running ? "Cancel" : regex ? "Search again" : "Start the search"}
    </Button>
  );
  return (
    <>
      <Card title={`Regex for ${type}`} extra={<span aria-busy={busy}>{button}</span>}>
        <Problem error={error ?? (job?.error ? new Error(job.error) : undefined)} />
        <Loaded resource={state} what="the regex">
          {() => {
            if (running) return <Progress job={running} />;
            if (regex) return <RegexSummary regex={regex} />;
            const news =
              job?.status === "cancelled" ? "The search was cancelled." : "There is none in this flavor yet.";
            return <p class="muted">{news} A search goes on while you work on other screens.</p>;
          }}
        </Loaded>
      </Card>
      {regex && (
        <div class="halves">
          <Matches regex={regex} />
          <Misses regex={regex} />
        </div>
      )}
      {regex && regex.alternatives.length > 0 && <Alternatives alternatives={regex.alternatives} />}
    </>
  );
}

function Progress({ job: { status, progress, best } }: { job: RegexJob }) {
  return (
    <>
      <label class="field">
        {status === "queued" ? "Waiting for its turn…" : `Searching… ${percent(progress)}`}
        <progress value={progress} />
      </label>
      {best && (
        <p>
          <span class="muted">Best so far:</span> <code>{best}</code>
        </p>
      )}
    </>
  );
}
