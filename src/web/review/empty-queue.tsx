import { useState } from "preact/hooks";
import { drain } from "../api/replies.ts";
import { useCollection } from "../hooks/use-collection.ts";
import { useKept } from "../hooks/use-kept.ts";
import { useKeys } from "../hooks/use-keys.ts";
import { hrefTo } from "../hooks/use-route.ts";
import { Button } from "../ui/button.tsx";
import { Card } from "../ui/card.tsx";
import { Empty } from "../ui/empty.tsx";
import { TextField } from "../ui/field.tsx";
import { Form } from "../ui/form.tsx";
import { Problem } from "../ui/problem.tsx";
import type { Review } from "./use-review.ts";

export function EmptyQueue({ review: { action, moveOn, undoSave } }: { review: Review }) {
  const { info, api, canWrite } = useCollection();
  const [lines, setLines] = useKept("texts to queue", "");
  const [wasSure, setWasSure] = useState(false);
  useKeys({ u: undoSave, "Mod+z": undoSave });

  async function add() {
    await drain(await api.tagFile(new File([lines], "pasted.txt"), { input: "lines", review: true }));
    setLines("");
    await moveOn();
    // Had any text joined the queue, this would no longer be shown.
    setWasSure(true);
  }

  return (
    <Card title="Review">
      <Empty title="The queue is empty">
        Texts that the collection is unsure of wait here. Paste some below,{" "}
        <a href={hrefTo(info.name, "try")}>tag a file</a>, or tag with <code>--review</code> from the command line.
      </Empty>
      <Form onSubmit={() => action.run(add)}>
        <TextField label="Texts, one a line" rows={6} value={lines} onChange={setLines} />
        <Problem error={action.error} />
        {wasSure && lines === "" && (
          <p class="notice success" role="status">
            The collection is sure of all of those, so none was queued.
          </p>
        )}
        <div class="row">
          <button type="submit" class="primary" disabled={action.busy || !canWrite || lines.trim() === ""}>
            Queue the doubtful ones
          </button>
          {undoSave && (
            <Button shortcut="U" onClick={undoSave}>
              Undo last save
            </Button>
          )}
        </div>
      </Form>
    </Card>
  );
}
