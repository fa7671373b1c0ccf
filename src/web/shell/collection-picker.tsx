import { useContext, useState } from "preact/hooks";
import type { CollectionSummary } from "../api/types.ts";
import { CollectionContext } from "../hooks/use-collection.ts";
import { goTo } from "../hooks/use-route.ts";
import { Button } from "../ui/button.tsx";
import { ManageDialog } from "./manage-dialog.tsx";
import { NewCollectionDialog } from "./new-collection-dialog.tsx";

interface Props {
  name: string;
  screen: string;
  collections: CollectionSummary[];
  canWrite: boolean;
  /** One was created or erased. */
  onChange(): Promise<void>;
}

export function CollectionPicker({ name, screen, collections, canWrite, onChange }: Props) {
  const isOpen = useContext(CollectionContext) !== undefined;
  const [dialog, setDialog] = useState<"new" | "manage">();
  const close = () => setDialog(undefined);
  const names = new Set([...collections.map((collection) => collection.name), name]);
  return (
    <div class="picker">
      <select aria-label="Collection" value={name} onChange={(event) => goTo(event.currentTarget.value, screen)}>
        {[...names].map((each) => (
          <option key={each} value={each}>
            {each}
          </option>
        ))}
      </select>
      <Button kind="quiet" disabled={!canWrite} onClick={() => setDialog("new")}>
        New
      </Button>
      <Button kind="quiet" disabled={!isOpen} onClick={() => setDialog("manage")}>
        Manage
      </Button>
      {dialog === "new" && <NewCollectionDialog collections={collections} onClose={close} />}
      {dialog === "manage" && <ManageDialog onErased={onChange} onClose={close} />}
    </div>
  );
}
