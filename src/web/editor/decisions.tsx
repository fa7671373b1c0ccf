import type { ComponentChildren } from "preact";
import type { Action } from "../hooks/use-action.ts";
import { useCollection } from "../hooks/use-collection.ts";
import { useKeys } from "../hooks/use-keys.ts";
import { Button } from "../ui/button.tsx";
import { Problem } from "../ui/problem.tsx";
import { type Draft, isEdited, withoutStep, withStep } from "./draft.ts";

interface Props<D extends Draft> {
  draft: D;
  action: Action;
  onChange(draft: D): void;
  save(draft: D): Promise<void>;
  /** What Undo does once no edit is left to take back. */
  undoSave?(): void;
  /** The screen's own buttons. */
  children: ComponentChildren;
}

/** Accept, "nothing here" and undo, with their keys. */
export function Decisions<D extends Draft>({ draft, action, onChange, save, undoSave, children }: Props<D>) {
  const { canWrite } = useCollection();
  const saving = (saved: D) => () => canWrite && action.run(() => save(saved));
  const accept = saving(draft);
  const nothingHere = saving(withStep(draft, []));
  const undo = draft.steps.length > 0 ? () => onChange(withoutStep(draft)) : undoSave;
  useKeys({ Enter: accept, a: accept, x: nothingHere, u: undo, "Mod+z": undo });

  return (
    <>
      <Problem error={action.error}>{isEdited(draft) && "Your edit is still here."}</Problem>
      {!canWrite && <p class="notice">Your token is read-only, so nothing can be saved.</p>}
      <div class="decisions" aria-busy={action.busy}>
        <Button kind="primary" shortcut="Enter" disabled={!canWrite} onClick={accept}>
          {isEdited(draft) ? "Save" : "Accept"}
        </Button>
        <Button shortcut="X" disabled={!canWrite} onClick={nothingHere}>
          Nothing here
        </Button>
        {children}
        <Button shortcut="U" disabled={!undo} onClick={() => undo?.()}>
          Undo
        </Button>
      </div>
    </>
  );
}
