import type { ComponentChildren } from "preact";
import type { Action } from "../hooks/use-action.ts";
import { useCollection } from "../hooks/use-collection.ts";
import { Button } from "../ui/button.tsx";

interface Props {
  isEdited: boolean;
  action: Action;
  onDiscard(): void;
  children?: ComponentChildren;
}

/** The foot of a form that changes the collection. */
export function SaveRow({ isEdited, action: { busy, succeeded }, onDiscard, children }: Props) {
  const { canWrite } = useCollection();
  return (
    <div class="row spread">
      <div class="row">
        <button type="submit" class="primary" disabled={!canWrite || !isEdited || busy}>
          Save
        </button>
        {isEdited && !busy && (
          <Button kind="quiet" onClick={onDiscard}>
            Discard changes
          </Button>
        )}
        <span class="muted" role="status">
          {busy && "Saving…"}
          {succeeded && !isEdited && "Saved."}
        </span>
      </div>
      {children}
    </div>
  );
}
