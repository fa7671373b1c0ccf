/** What a worker publishes for one request. The result is always the last message. */
import { carriedBy, checkName } from "../collection/checks.ts";
import { isDoubtful } from "../collection/doubt.ts";
import { inBatches, mapInSlices } from "../collection/slices.ts";
import { tagWith } from "../collection/tagging.ts";
import { FragtagError } from "../errors.ts";
import { invalid } from "../formats/json.ts";
import { rowsOf } from "../formats/read-texts.ts";
import { type BadRow, isBadRow, type TextRow } from "../formats/rows.ts";
import { toJsonLines } from "../formats/write-records.ts";
import type { TaggedRecord } from "../text/record.ts";
import { causeOf } from "./link.ts";
import type { Models } from "./models.ts";
import { FIELD_LENGTH, type Fields, jobOf, type Message, subjectOf } from "./protocol.ts";
import { packDoubts } from "./review.ts";

/** It leaves room for a line's number in a dead letter's id. */
const ID_LENGTH = FIELD_LENGTH / 2;
/** Records between looks at the result's size. */
const STEP = 100;

const utf8 = new TextDecoder("utf-8", { fatal: true });

/** Throws a FragtagError if the request as a whole cannot be answered. */
export async function answer(request: Message, models: Pick<Models, "get">, room: number): Promise<Message[]> {
  const { id, collection } = request.fields;
  const { name, minVersion, ...options } = readOptions(request.fields);
  const text = decode(request.body);
  const rows = rowsOf({ format: "jsonl", key: "text", line: 1, text });
  const { model, version } = await models.get(name, minVersion);
  const tagRow = (row: TextRow | BadRow): TaggedRecord | BadRow => {
    try {
      if (isBadRow(row)) return row;
      if (options.review) carriedBy(row);
      return tagWith(model, row, options);
    } catch (error) {
      return { line: row.line, error: `${causeOf(error)}.` };
    }
  };

  const knowsNothing = options.review && model.types().length === 0;
  const parts: Uint8Array[] = [];
  const bad: BadRow[] = [];
  const doubtful: TaggedRecord[] = [];
  let size = 0;
  for await (const step of inBatches(rows, STEP)) {
    const records = await mapInSlices(step, tagRow);
    parts.push(toJsonLines(records));
    size += parts[parts.length - 1].length;
    if (size > room) return tooLarge(request, rows.length, room);
    for (const record of records) {
      if (isBadRow(record)) bad.push(record);
      else if (options.review && isDoubtful(record, knowsNothing)) doubtful.push(record);
    }
  }

  const lines = bad.length > 0 ? text.split("\n") : [];
  const messages = bad.map(({ line, error }) => {
    const fields = { ...request.fields, id: `${id}:${line}` };
    return deadLetter({ ...request, fields, body: Buffer.from(lines[line - 1]) }, invalid(error));
  });
  if (doubtful.length > 0) messages.push(reply(request, "review", { id, collection }, packDoubts(doubtful)));
  const fields = { id, collection, version: String(version), failed: bad.length > 0 ? String(bad.length) : undefined };
  return [...messages, reply(request, "results", fields, Buffer.concat(parts))];
}

/** A dead letter, and a result that tells the sender. */
export function giveUp(request: Message, error: FragtagError): Message[] {
  return [deadLetter(request, error), refusal(request, error)];
}

function tooLarge(request: Message, records: number, room: number): Message[] {
  const fix = records > 1 ? "Send fewer records at once" : "Split the text, or raise max_payload in NATS";
  const error = new FragtagError("too-large", `The result is over the ${room} bytes that a message may hold. ${fix}.`);
  // No record is at fault in a batch that is only too long.
  return records > 1 ? [refusal(request, error)] : giveUp(request, error);
}

function refusal(request: Message, { message, kind }: FragtagError): Message {
  const { id, collection } = request.fields;
  const body = Buffer.from(`${JSON.stringify({ error: message })}\n`);
  return reply(request, "results", { id, collection, error: message, errorKind: kind }, body);
}

function deadLetter(request: Message, { message, kind }: FragtagError): Message {
  const { id, collection, explain, review } = request.fields;
  return reply(request, "dead", { id, collection, explain, review, error: message, errorKind: kind }, request.body);
}

function reply(request: Message, stream: "results" | "dead" | "review", fields: Fields, body: Uint8Array): Message {
  return { subject: subjectOf(stream, jobOf(request.subject)), fields, body };
}

function readOptions({ id = "", collection, explain = "false", review = "false", minVersion = "0" }: Fields) {
  if (id.length > ID_LENGTH) throw invalid(`Nats-Msg-Id may have at most ${ID_LENGTH} characters.`);
  if (collection === undefined) throw invalid("Name a collection in the header Fragtag-Collection.");
  checkName(collection);
  if (![explain, review].every((flag) => /^(?:true|false)$/i.test(flag))) {
    throw invalid("The headers Fragtag-Explain and Fragtag-Review are true or false.");
  }
  if (!/^\d+$/.test(minVersion)) throw invalid("The header Fragtag-Min-Version is a whole number.");
  const isOn = (flag: string) => flag.toLowerCase() === "true";
  return { name: collection, explain: isOn(explain), review: isOn(review), minVersion: Number(minVersion) };
}

function decode(body: Uint8Array): string {
  try {
    return utf8.decode(body);
  } catch {
    throw invalid("The request is not UTF-8.");
  }
}
