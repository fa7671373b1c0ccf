/** The entry point of a thread that tags pieces of a large file. */
import { Piscina } from "piscina";
import { restoreModel } from "../../bundled/models.ts";
import { type TagSettings, type TagTask, tagPiece } from "./render.ts";

const { snapshot, settings }: { snapshot: Uint8Array; settings: TagSettings } = Piscina.workerData;
const model = restoreModel(snapshot);

export default (task: TagTask) => tagPiece(model, task, settings);
