import {
  AckPolicy,
  DiscardPolicy,
  JetStreamApiCodes,
  JetStreamApiError,
  type JetStreamManager,
  RetentionPolicy,
  type StreamConfig,
} from "@nats-io/jetstream";
import { nanos } from "@nats-io/transport-node";
import { CONSUMERS, HEADER_ROOM, STREAMS, subjectOf } from "./protocol.ts";

const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;

/** After this long without a word from its worker, a request goes to another. */
export const ACK_WAIT_MS = 10_000;

/** Creates what is missing. What exists is left as it is, so an operator's replicas and limits stand. */
export async function createStreams(manager: JetStreamManager, maxPayload: number): Promise<void> {
  const queue = { retention: RetentionPolicy.Workqueue };
  const configs: Record<keyof typeof STREAMS, Partial<StreamConfig>> = {
    // A request must still fit when it becomes a dead letter, with more headers.
    requests: { ...queue, discard: DiscardPolicy.New, max_msg_size: maxPayload - HEADER_ROOM / 2 },
    // Not a queue: after a restart, NATS knows a duplicate only by the messages that it still holds.
    results: { discard: DiscardPolicy.New, max_age: nanos(DAY) },
    dead: { max_age: nanos(7 * DAY) },
    // The review queue is a sample, so a writer that is away or behind must not fill the disk.
    review: { ...queue, max_age: nanos(DAY), max_bytes: 64 * 2 ** 20 },
  };
  for (const stream of Object.keys(STREAMS) as (keyof typeof STREAMS)[]) {
    const name = STREAMS[stream];
    const config = { name, subjects: [subjectOf(stream, "*")], duplicate_window: nanos(10 * MINUTE) };
    if (await isMissing(manager.streams.info(name))) await manager.streams.add({ ...config, ...configs[stream] });
  }
  for (const stream of Object.keys(CONSUMERS) as (keyof typeof CONSUMERS)[]) {
    if (!(await isMissing(manager.consumers.info(STREAMS[stream], CONSUMERS[stream])))) continue;
    await manager.consumers.add(STREAMS[stream], {
      durable_name: CONSUMERS[stream],
      ack_policy: AckPolicy.Explicit,
      ack_wait: nanos(ACK_WAIT_MS),
      // NATS's defaults would be used up by about 30 workers.
      max_ack_pending: 20_000,
      max_waiting: 5_000,
    });
  }
}

async function isMissing(lookUp: Promise<unknown>): Promise<boolean> {
  try {
    await lookUp;
    return false;
  } catch (error) {
    const missing: number[] = [JetStreamApiCodes.StreamNotFound, JetStreamApiCodes.ConsumerNotFound];
    if (error instanceof JetStreamApiError && missing.includes(error.code)) return true;
    throw error;
  }
}
