/** Doubtful texts on their way from the workers to the writer's review queue. */
import type { Logger } from "pino";
import type { Workspace } from "../collection/workspace.ts";
import { FragtagError } from "../errors.ts";
import { invalid, isObject, parseJson } from "../formats/json.ts";
import { checkText } from "../text/example.ts";
import type { TaggedRecord } from "../text/record.ts";
import { type Link, pull } from "./link.ts";
import { fieldsOf } from "./protocol.ts";

const AHEAD = 4;
const RETRY_MS = 5_000;

type Doubt = Omit<TaggedRecord, "spans">;

export function packDoubts(records: readonly TaggedRecord[]): Uint8Array {
  return Buffer.from(records.map(({ spans, ...doubt }) => `${JSON.stringify(doubt)}\n`).join(""));
}

export async function takeDoubts(link: Link, workspace: Workspace, log: Logger, stop: AbortSignal): Promise<void> {
  for await (const message of await pull(link, "review", AHEAD, stop)) {
    const { collection = "" } = fieldsOf(message);
    try {
      const doubts = message.string().trimEnd().split("\n").map(toDoubt);
      await (await workspace.collection(collection)).review.add(doubts);
      message.ack();
    } catch (error) {
      if (!(error instanceof FragtagError)) throw error;
      const mayPass = error.kind === "busy" || error.kind === "storage";
      log.warn({ collection, kind: error.kind }, mayPass ? "doubtful texts put off" : "doubtful texts dropped");
      if (mayPass) message.nak(RETRY_MS);
      else message.ack();
    }
  }
}

function toDoubt(line: string): Doubt {
  const value = parseJson(line);
  if (!isObject(value) || typeof value.confidence !== "number") throw invalid("Expected a record with a confidence.");
  const text = value.text as string;
  checkText(text);
  return { text, confidence: value.confidence, id: value.id, meta: value.meta };
}
