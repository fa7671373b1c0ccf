/** The entry point of a thread that tags pieces of a large file. */
import { Piscina } from "piscina";
import { restoreModel } from "../../bundled/models.ts";
import type { Piece } from "../../formats/read-texts.ts";
import { type Rendered, type TagSettings, tagPiece } from "./render.ts";

const { snapshot, settings }: { snapshot: Uint8Array; settings: TagSettings } = Piscina.workerData;
const model = restoreModel(snapshot);

export default function tag(piece: Piece): unknown {
  const rendered: Rendered = tagPiece(model, piece, settings);
  if (typeof rendered.output === "string") return rendered;
  const moved = { [Piscina.transferableSymbol]: [rendered.output.buffer], [Piscina.valueSymbol]: rendered };
  // Its declarations type the two keys as any symbol, so no object can match them.
  return Piscina.move(moved as unknown as ArrayBuffer);
}
