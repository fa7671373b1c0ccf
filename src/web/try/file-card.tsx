import { useState } from "preact/hooks";
import { useListener } from "../hooks/use-listener.ts";
import { Card } from "../ui/card.tsx";
import { FileButton } from "../ui/file-button.tsx";

/** Takes a file that is chosen, or dropped anywhere on the page. */
export function FileCard({ onFile }: { onFile(file: File): void }) {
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
    onFile(dropped);
  });

  return (
    <Card title="Tag a file">
      <div class={isHovering ? "drop-zone hovering" : "drop-zone"}>
        <p class="muted">Drop in a CSV, TSV, JSON Lines or plain text file.</p>
        <FileButton onFile={onFile}>Choose a file</FileButton>
      </div>
    </Card>
  );
}
