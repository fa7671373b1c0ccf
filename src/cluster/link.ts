import { setTimeout as sleep } from "node:timers/promises";
import { type ConsumerMessages, type JetStreamClient, type JetStreamManager, jetstream } from "@nats-io/jetstream";
import { type ObjectStore, Objm } from "@nats-io/obj";
import { connect, type NatsConnection } from "@nats-io/transport-node";
import { FragtagError } from "../errors.ts";
import { CONSUMERS, HEADER_ROOM, type Message, SNAPSHOT_BUCKET, STREAMS, toHeaders } from "./protocol.ts";
import type { NatsServer } from "./settings.ts";
import { createStreams } from "./streams.ts";

const RETRY_MS = { first: 250, longest: 2_000 };
const CONNECT_MS = 5_000;
const REPLY_MS = 10_000;
const PING_MS = 5_000;
const UNREACHABLE = /^(?:ECONN|EHOST|ENET|EAI_|ENOTFOUND|ETIMEDOUT|EPIPE)/;

/** One connection to NATS, with fragtag's streams in place. */
export interface Link {
  address: string;
  connection: NatsConnection;
  client: JetStreamClient;
  manager: JetStreamManager;
  snapshots: ObjectStore;
  /** The most bytes that a message's body may have. */
  room: number;
  /** Aborts when the connection has gone. */
  lost: AbortSignal;
}

export interface LinkOptions {
  name: string;
  signal: AbortSignal;
  /** Throw to give up. The kind is `invalid` if NATS was reached and the settings seem to be at fault. */
  onTrouble(trouble: FragtagError, hasConnected: boolean): void;
}

/**
 * Runs `session` on a new connection each time that one fails, until `signal` aborts. NATS may come back with less
 * than it had, so each session starts from what it finds there, and nothing is carried across by the client library.
 */
export async function stayConnected(
  servers: readonly NatsServer[],
  { name, signal, onTrouble }: LinkOptions,
  session: (link: Link) => Promise<void>,
): Promise<void> {
  let hasConnected = false;
  for (let wait = RETRY_MS.first; !signal.aborted; wait = Math.min(2 * wait, RETRY_MS.longest)) {
    let link: Link | undefined;
    const started = performance.now();
    try {
      link = await openAny(servers, name);
      hasConnected = true;
      if (!signal.aborted) await session(link);
      if (!signal.aborted) throw new Error("the connection was lost");
    } catch (error) {
      const trouble = link ? troubleAt(link.address, "busy", error) : (error as FragtagError);
      if (!signal.aborted) onTrouble(trouble, hasConnected);
    } finally {
      await link?.connection.close();
    }
    if (link && performance.now() - started > RETRY_MS.longest) wait = RETRY_MS.first;
    await pause(wait, signal);
  }
}

/** Resolves once JetStream has stored the message, or knows it already by its id. */
export async function send({ client }: Link, { subject, fields, body }: Message): Promise<void> {
  await client.publish(subject, body, { headers: toHeaders(fields) });
}

/** The messages of a durable consumer, until `stop` aborts or the connection goes. */
export async function pull(
  link: Link,
  stream: keyof typeof CONSUMERS,
  ahead: number,
  stop: AbortSignal,
): Promise<ConsumerMessages> {
  const consumer = await link.client.consumers.get(STREAMS[stream], CONSUMERS[stream]);
  const messages = await consumer.consume({ max_messages: ahead, expires: REPLY_MS, abort_on_missing_resource: true });
  if (stop.aborted) messages.stop();
  stop.addEventListener("abort", () => messages.stop(), { signal: link.lost });
  return messages;
}

/** Waits, but no longer than until `signal` aborts. */
export function pause(ms: number, signal: AbortSignal): Promise<void> {
  return sleep(ms, undefined, { signal }).catch(() => {});
}

async function openAny(servers: readonly NatsServer[], name: string): Promise<Link> {
  const troubles: FragtagError[] = [];
  // Each process starts at a different server, which spreads them out.
  const first = Math.floor(Math.random() * servers.length);
  for (const server of [...servers.slice(first), ...servers.slice(0, first)]) {
    try {
      return await open(server, name);
    } catch (error) {
      troubles.push(troubleAt(server.address, isPassing(error) ? "busy" : "invalid", error));
    }
  }
  throw troubles.find(({ kind }) => kind === "invalid") ?? troubles[0];
}

async function open({ address, options }: NatsServer, name: string): Promise<Link> {
  const timing = { reconnect: false, timeout: CONNECT_MS, pingInterval: PING_MS, noAsyncTraces: true };
  const connection = await connect({ ...options, ...timing, name });
  const loss = new AbortController();
  connection.closed().then(() => loss.abort());
  try {
    if (!connection.info?.jetstream) throw new FragtagError("invalid", "JetStream is off. Start nats-server with -js");
    const maxPayload = connection.info.max_payload;
    const client = jetstream(connection, { timeout: REPLY_MS });
    const manager = await client.jetstreamManager();
    await createStreams(manager, maxPayload);
    const snapshots = await new Objm(client).create(SNAPSHOT_BUCKET);
    return { address, connection, client, manager, snapshots, room: maxPayload - HEADER_ROOM, lost: loss.signal };
  } catch (error) {
    await connection.close();
    if (error instanceof FragtagError) throw error;
    // The login was accepted, and a JetStream that is starting or choosing a leader fails in many ways.
    throw new FragtagError("busy", causeOf(error));
  }
}

function isPassing(error: unknown): boolean {
  if (error instanceof FragtagError) return error.kind === "busy";
  if (!(error instanceof Error)) return true;
  const { code = "" } = ((error.cause ?? error) as NodeJS.ErrnoException) ?? {};
  return UNREACHABLE.test(code) || /timeout|connection refused|undefined error|closed/i.test(error.message);
}

export function causeOf(error: unknown): string {
  return ((error instanceof Error && error.message) || "the connection failed").trim().replace(/\.$/, "");
}

function troubleAt(address: string, kind: "busy" | "invalid", error: unknown): FragtagError {
  const isLogin = kind === "invalid" && !(error instanceof FragtagError);
  const advice = isLogin ? " Check the credentials and TLS settings." : "";
  return new FragtagError(kind, `NATS at ${address}: ${causeOf(error)}.${advice}`);
}
