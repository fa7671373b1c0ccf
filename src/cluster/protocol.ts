/** The names on the wire, which docs/cluster.md describes for other clients. */
import { headers, Match, type MsgHdrs } from "@nats-io/transport-node";

export const STREAMS = {
  requests: "FRAGTAG_REQUESTS",
  results: "FRAGTAG_RESULTS",
  dead: "FRAGTAG_DEAD",
  review: "FRAGTAG_REVIEW",
} as const;

export const CONSUMERS = { requests: "workers", review: "writer" } as const;

export const SNAPSHOT_BUCKET = "fragtag-snapshots";

/** A job is any one token that a sender chooses, to find its own results by. */
export const subjectOf = (stream: keyof typeof STREAMS, job: string): string => `fragtag.${stream}.${job}`;

export const jobOf = (subject: string): string => subject.slice(subject.lastIndexOf(".") + 1);

const HEADERS = {
  id: "Nats-Msg-Id",
  collection: "Fragtag-Collection",
  explain: "Fragtag-Explain",
  review: "Fragtag-Review",
  minVersion: "Fragtag-Min-Version",
  version: "Fragtag-Version",
  failed: "Fragtag-Failed",
  error: "Fragtag-Error",
  errorKind: "Fragtag-Error-Kind",
} as const;

export type Fields = Partial<Record<keyof typeof HEADERS, string>>;

/** Characters in a header's value. */
export const FIELD_LENGTH = 400;
/** Bytes of NATS's payload limit that are kept for headers. */
export const HEADER_ROOM = 8_192;

export interface Message {
  subject: string;
  fields: Fields;
  body: Uint8Array;
}

export function toHeaders(fields: Fields): MsgHdrs {
  const result = headers();
  for (const [field, value] of Object.entries(fields)) {
    if (value) result.set(HEADERS[field as keyof Fields], value.slice(0, FIELD_LENGTH).replace(/[\r\n]/g, " "));
  }
  return result;
}

export function fieldsOf(message: { headers?: MsgHdrs }): Fields {
  const fields: Fields = {};
  for (const [field, name] of Object.entries(HEADERS)) {
    fields[field as keyof Fields] = message.headers?.get(name, Match.IgnoreCase) || undefined;
  }
  return fields;
}
