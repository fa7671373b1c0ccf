import { download } from "../api/replies.ts";
import { useAction } from "../hooks/use-action.ts";
import { useCollection } from "../hooks/use-collection.ts";
import { dropKept } from "../hooks/use-kept.ts";
import { goTo } from "../hooks/use-route.ts";
import { Button } from "../ui/button.tsx";
import { ConfirmButton } from "../ui/confirm-button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { count, number } from "../ui/format.ts";
import { Problem } from "../ui/problem.tsx";
import { Stats } from "../ui/stats.tsx";

export function ManageDialog({ onErased, onClose }: { onErased(): Promise<void>; onClose(): void }) {
  const { info, api, canWrite, refresh } = useCollection();
  const { run, busy, error } = useAction();
  const { name, starter, examples, types, queued, stored } = info;
  const isStarter = name === starter;

  async function erase() {
    await api.erase();
    dropKept(name);
    await onErased();
    if (isStarter) await refresh();
    else goTo();
    onClose();
  }

  return (
    <Dialog title={name} onClose={onClose}>
      <Stats
        figures={{ "Your examples": number(examples), Types: number(types.length), "In review": number(queued) }}
      />
      <p class="muted">
        {starter && `It is built on the ${starter} starter. `}
        An export holds all that you have added, and <code>fragtag import</code> reads it.
      </p>
      <Problem error={error} />
      <div class="row spread">
        <Button disabled={busy} onClick={() => run(async () => download(await api.export(), `${name}.fragtag.jsonl`))}>
          Export
        </Button>
        <ConfirmButton
          question={`Erase it and your ${count(examples, "example")}?`}
          disabled={busy || !canWrite || !stored}
          onConfirm={() => run(erase)}
        >
          {isStarter ? "Reset to the starter" : "Delete collection"}
        </ConfirmButton>
      </div>
    </Dialog>
  );
}
