import { useState } from "preact/hooks";
import type { Draft } from "../editor/draft.ts";
import { pause } from "../hooks/pause.ts";
import { useAction } from "../hooks/use-action.ts";
import { useCollection } from "../hooks/use-collection.ts";
import { useKept } from "../hooks/use-kept.ts";
import { useKeys } from "../hooks/use-keys.ts";
import { useResource } from "../hooks/use-resource.ts";
import { LessonCard } from "../lessons/lesson-card.tsx";
import { useLessons, useSaves } from "../lessons/use-lessons.ts";
import { Explanation } from "../spans/explanation.tsx";
import { Button } from "../ui/button.tsx";
import { Card } from "../ui/card.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Confidence } from "../ui/meter.tsx";
import { Problem } from "../ui/problem.tsx";
import { Correction } from "./correction.tsx";
import { FileCard } from "./file-card.tsx";
import { samplesFor } from "./samples.ts";
import { TaggedFile } from "./tagged-file.tsx";
import { Tagging } from "./tagging.tsx";
import { TextCard } from "./text-card.tsx";

const TYPING_PAUSE_MS = 60;

export function TryScreen() {
  const { info, api, revision, canWrite, refresh } = useCollection();
  const samples = samplesFor(info.starter);
  const [text, setText] = useKept("text to try", samples[0] ?? "");
  const [draft, setDraft] = useKept<Draft | undefined>("correction", undefined);
  const [{ file, turn }, setFile] = useKept<{ file?: File; turn: number }>("file", { turn: 0 });
  const [chosen, choose] = useState(0);
  const { news } = useSaves();
  const lessons = useLessons();
  const undoing = useAction();
  const tagged = useResource(
    (signal) => pause(TYPING_PAUSE_MS, signal).then(() => api.tag(text, signal)),
    [text, revision],
  );

  const record = tagged.error ? undefined : tagged.data;
  const active = record && chosen < record.spans.length ? chosen : 0;
  const canCorrect = canWrite && !draft && record?.text === text && text.trim() !== "";
  const correct = canCorrect ? () => setDraft({ record, steps: [] }) : undefined;
  const undo = lessons.canUndo && !draft ? () => undoing.run(() => lessons.undo().then(refresh)) : undefined;
  useKeys({ c: correct, u: undo });

  async function save(corrected: Draft) {
    await lessons.teach(corrected);
    await refresh();
    await tagged.reload();
    setDraft(undefined);
  }

  return (
    <div class="columns">
      <div class="stack">
        {file && <TaggedFile key={turn} file={file} onClose={() => setFile({ turn })} />}
        {draft ? (
          <Correction draft={draft} onChange={setDraft} save={save} />
        ) : (
          <>
            <TextCard text={text} samples={samples} onChange={setText} />
            <Card title="Tagged" extra={record?.text.trim() && <Confidence value={record.confidence} />}>
              <Loaded resource={tagged} what="the tags">
                {(shown) => <Tagging record={shown} active={active} onChoose={choose} />}
              </Loaded>
              <Problem error={undoing.error} />
              <div class="row">
                <Button
                  kind="primary"
                  shortcut="C"
                  disabled={!canWrite || text.trim() === ""}
                  onClick={() => correct?.()}
                >
                  Correct
                </Button>
                {undo && (
                  <Button shortcut="U" onClick={undo}>
                    Undo last save
                  </Button>
                )}
              </div>
            </Card>
          </>
        )}
      </div>
      <div class="stack">
        {(news || draft) && <LessonCard />}
        {!draft && record?.spans[active] && <Explanation span={record.spans[active]} />}
        <FileCard onFile={(next) => setFile({ file: next, turn: turn + 1 })} />
      </div>
    </div>
  );
}
