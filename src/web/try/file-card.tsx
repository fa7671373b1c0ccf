import { useState } from "preact/hooks";
import { useKept } from "../hooks/use-kept.ts";
import { useListener } from "../hooks/use-listener.ts";
import { Card } from "../ui/card.tsx";
import { FileButton } from "../ui/file-button.tsx";
import { TaggedFile } from "./tagged-file.tsx";

/** Takes a file that is chosen, or dropped anywhere on the page. */
export function FileCard() {
  const [{ file, turn }, setChosen] = useKept<{ file?: File; turn: number }>("file", { turn: 0 });
  const choose = (next: File) => setChosen({ file: next, turn: turn + 1 });
  const [isHovering, setIsHovering] = useState(false);

  useListener(document, "dragover", (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    setIsHovering(true);
  });
  useListener(document, "dragleave", () => setIsHovering(false));
  useListener(document, "drop", (event: DragEvent) => {
    const dropped = event.dataTransfer?.files[0];
    setIsHovering(false);
    if (!dropped) return;
    event.preventDefault();
    choose(dropped);
  });

  return (
    <Card title="Tag a file">
      {file && <TaggedFile key={turn} file={file} />}
      <div class={isHovering ? "drop-zone hovering" : "drop-zone"}>
        <p class="muted">Drop in a CSV, TSV, JSON Lines or plain text file.</p>
        <FileButton onFile={choose}>Choose a file</FileButton>
      </div>
    </Card>
  );
}
