import { useEffect, useState } from "preact/hooks";
import { download, drain } from "../api/replies.ts";
import { useAction } from "../hooks/use-action.ts";
import { useCollection } from "../hooks/use-collection.ts";
import { useResource } from "../hooks/use-resource.ts";
import { goTo } from "../hooks/use-route.ts";
import { MarkedText } from "../spans/marked-text.tsx";
import { BadRows } from "../ui/bad-rows.tsx";
import { Button } from "../ui/button.tsx";
import { Card } from "../ui/card.tsx";
import { count, number } from "../ui/format.ts";
import { Loading } from "../ui/loaded.tsx";
import { Problem } from "../ui/problem.tsx";
import { Stats } from "../ui/stats.tsx";
import { FileOptionsForm, NO_OPTIONS } from "./file-options.tsx";
import { surveyFile } from "./survey-file.ts";

/** What was found in a file, and what to do with it. The server tags it again for each, so no result is held. */
export function TaggedFile({ file, onClose }: { file: File; onClose(): void }) {
  const { info, api, types, canWrite, refresh } = useCollection();
  const [options, setOptions] = useState(NO_OPTIONS);
  const [rowsSoFar, setRowsSoFar] = useState(0);
  const { run, busy, error } = useAction();
  const survey = useResource(
    async (signal) => surveyFile(await api.tagFile(file, options, signal), types.length === 0, setRowsSoFar),
    [options],
  );
  const found = survey.loading || survey.error ? undefined : survey.data;

  useEffect(() => void scrollTo({ top: 0 }), []);

  const save = (output: "csv" | "jsonl") => async () =>
    download(await api.tagFile(file, { ...options, output }), `${file.name.replace(/\.\w+$/, "")}.tagged.${output}`);

  async function sendToReview() {
    await drain(await api.tagFile(file, { ...options, review: true }));
    await refresh();
    goTo(info.name, "review");
  }

  return (
    <Card
      title={file.name}
      extra={
        <Button kind="quiet" onClick={onClose}>
          Close
        </Button>
      }
    >
      {survey.loading && <Loading>Tagging… {rowsSoFar > 0 && count(rowsSoFar, "row")}</Loading>}
      <Problem error={survey.error ?? error} />
      {found && (
        <>
          <Stats figures={{ Tagged: number(found.tagged), Doubtful: number(found.doubtful) }} />
          {found.preview.map(({ text, spans }) => (
            <MarkedText size="small" text={text} spans={spans} />
          ))}
          <BadRows total={found.unusable} rows={found.badRows} />
          <div class="row">
            <Button
              kind="primary"
              disabled={busy || !canWrite || found.doubtful === 0}
              onClick={() => run(sendToReview)}
            >
              Send {count(found.doubtful, "doubtful row")} to review
            </Button>
            <Button disabled={busy} onClick={() => run(save("csv"))}>
              Download CSV
            </Button>
            <Button disabled={busy} onClick={() => run(save("jsonl"))}>
              Download JSON Lines
            </Button>
          </div>
        </>
      )}
      {busy && <Loading>Working…</Loading>}
      <FileOptionsForm open={survey.error !== undefined || found?.tagged === 0} onApply={setOptions} />
    </Card>
  );
}
