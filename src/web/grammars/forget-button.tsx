import { useAction } from "../hooks/use-action.ts";
import { useCollection } from "../hooks/use-collection.ts";
import { useSaves } from "../lessons/use-lessons.ts";
import { ConfirmButton } from "../ui/confirm-button.tsx";
import { Problem } from "../ui/problem.tsx";

export function ForgetButton({ id }: { id: number }) {
  const { api, canWrite, refresh } = useCollection();
  const { drop } = useSaves();
  const { run, busy, error } = useAction();

  async function forget() {
    await api.forget(id);
    drop(id);
    await refresh();
  }

  return (
    <>
      <Problem error={error} />
      <ConfirmButton question="Forget for good?" disabled={busy || !canWrite} onConfirm={() => run(forget)}>
        Forget
      </ConfirmButton>
    </>
  );
}
