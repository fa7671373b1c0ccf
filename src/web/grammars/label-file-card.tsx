import { useState } from "preact/hooks";
import type { LabelFileReport } from "../api/client.ts";
import { useAction } from "../hooks/use-action.ts";
import { useCollection } from "../hooks/use-collection.ts";
import { BadRows } from "../ui/bad-rows.tsx";
import { Card } from "../ui/card.tsx";
import { FileButton } from "../ui/file-button.tsx";
import { number } from "../ui/format.ts";
import { Loading } from "../ui/loaded.tsx";
import { Problem } from "../ui/problem.tsx";
import { Stats } from "../ui/stats.tsx";

export function LabelFileCard() {
  const { api, canWrite, refresh } = useCollection();
  const [report, setReport] = useState<LabelFileReport>();
  const { run, busy, error } = useAction();

  async function teach(file: File) {
    setReport(undefined);
    setReport(await api.teachFile(file).finally(refresh));
  }

  return (
    <Card title="Teach a file of labels">
      <p class="muted">From spaCy, Prodigy, doccano, Label Studio or parserator, or in CoNLL.</p>
      <FileButton disabled={busy || !canWrite} onFile={(file) => run(() => teach(file))}>
        Choose a file
      </FileButton>
      {busy && <Loading>Teaching…</Loading>}
      <Problem error={error} />
      {report && (
        <>
          <Stats
            figures={{
              Added: number(report.added),
              Replaced: number(report.replaced),
              Known: number(report.unchanged),
            }}
          />
          {report.notes.map((note) => (
            <p key={note} class="notice">
              {note}
            </p>
          ))}
          <BadRows total={report.unused} rows={report.rows} />
        </>
      )}
    </Card>
  );
}
