import { Decisions } from "../editor/decisions.tsx";
import type { Draft } from "../editor/draft.ts";
import { SpanEditor } from "../editor/span-editor.tsx";
import { useEditor } from "../editor/use-editor.ts";
import { useAction } from "../hooks/use-action.ts";
import { Button } from "../ui/button.tsx";
import { Card } from "../ui/card.tsx";

interface Props {
  draft: Draft;
  /** With nothing, the person has given up the correction. */
  onChange(draft: Draft | undefined): void;
  save(draft: Draft): Promise<void>;
}

export function Correction({ draft, onChange, save }: Props) {
  const action = useAction();
  const change = (next: Draft | undefined) => action.busy || onChange(next);
  return (
    <Card title="Correct">
      <SpanEditor editor={useEditor(draft, change)}>
        <Decisions draft={draft} action={action} onChange={change} save={save}>
          <Button onClick={() => change(undefined)}>Cancel</Button>
        </Decisions>
      </SpanEditor>
    </Card>
  );
}
