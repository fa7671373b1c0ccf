import { useState } from "preact/hooks";
import { collectionApi } from "../api/client.ts";
import type { CollectionSummary } from "../api/types.ts";
import { useAction } from "../hooks/use-action.ts";
import { goTo } from "../hooks/use-route.ts";
import { Dialog } from "../ui/dialog.tsx";
import { SelectField, TextField } from "../ui/field.tsx";
import { Form } from "../ui/form.tsx";
import { Problem } from "../ui/problem.tsx";

interface Props {
  collections: CollectionSummary[];
  onClose(): void;
}

export function NewCollectionDialog({ collections, onClose }: Props) {
  const [typed, setTyped] = useState("");
  const [from, setFrom] = useState("");
  const { run, busy, error } = useAction();
  const name = typed.trim();
  const starters = collections
    .filter((each) => each.name === each.starter)
    .map((starter): [string, string] => [starter.name, `The ${starter.name} starter`]);

  async function create() {
    if (collections.some((each) => each.name === name))
      throw new Error(`“${name}” exists already. Choose another name.`);
    await collectionApi(name).create(from || undefined);
    goTo(name, "try");
    onClose();
  }

  return (
    <Dialog title="New collection" onClose={onClose}>
      <Form onSubmit={() => run(create)}>
        <p class="muted">A collection holds your examples, and the grammars that they teach.</p>
        <TextField label="Name" placeholder="invoices" required autofocus value={typed} onChange={setTyped} />
        <SelectField
          label="Start from"
          options={[["", "Nothing: I will teach my own types"], ...starters]}
          value={from}
          onChange={setFrom}
        />
        <Problem error={error} />
        <button type="submit" class="primary" disabled={busy || name === ""}>
          Create
        </button>
      </Form>
    </Dialog>
  );
}
