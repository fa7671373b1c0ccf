import { setMaxListeners } from "node:events";
import type { JsMsg } from "@nats-io/jetstream";
import { InvalidArgumentError } from "@nats-io/transport-node";
import type { Logger } from "pino";
import { FragtagError } from "../errors.ts";
import { answer, giveUp } from "./answer.ts";
import { causeOf, type Link, pause, pull, send, stayConnected } from "./link.ts";
import { LinkLog } from "./link-log.ts";
import { Models } from "./models.ts";
import { fieldsOf, type Message } from "./protocol.ts";
import { type NatsSettings, natsServers } from "./settings.ts";
import { ACK_WAIT_MS } from "./streams.ts";

/** Requests fetched ahead, and likewise answers on their way to the disk, so that tagging waits for neither. */
const AHEAD = 16;
/** The waits before each new try at a request whose model is not there. */
const RETRY_MS = [500, 1_000, 2_000, 4_000];
/** A request delivered more often than this, and never answered, is taken to be what ends its workers. */
const MOST_DELIVERIES = 10;
const STORE_RETRY_MS = 1_000;

/** Tags requests until `signal` aborts, and then finishes those that it holds. It outlasts any outage of NATS. */
export async function runWorker(settings: NatsSettings, log: Logger, signal: AbortSignal): Promise<void> {
  const linkLog = new LinkLog(log);
  const onTrouble = (trouble: FragtagError, hasConnected: boolean) => {
    if (trouble.kind === "invalid" && !hasConnected) throw trouble;
    linkLog.trouble(trouble);
  };
  await stayConnected(natsServers(settings), { name: "fragtag worker", signal, onTrouble }, async (link) => {
    const models = new Models(link, log);
    const { ended } = await models.follow();
    linkLog.connected(link);
    await Promise.race([ended, new Shift(link, models, log, signal).run()]);
  });
}

/** A worker's time on one connection. */
class Shift {
  readonly #link: Link;
  readonly #models: Models;
  readonly #log: Logger;
  readonly #stop: AbortSignal;
  readonly #held = new Set<JsMsg>();

  constructor(link: Link, models: Models, log: Logger, stop: AbortSignal) {
    this.#link = link;
    this.#models = models;
    this.#log = log;
    this.#stop = stop;
    setMaxListeners(2 * AHEAD, link.lost);
  }

  async run(): Promise<void> {
    const { connection, lost } = this.#link;
    const stillWorking = setInterval(() => {
      if (!connection.isClosed()) for (const delivery of this.#held) delivery.working();
    }, ACK_WAIT_MS / 4);
    const storing: Promise<void>[] = [];
    try {
      for await (const delivery of await pull(this.#link, "requests", AHEAD, this.#stop)) {
        if (lost.aborted) return;
        this.#held.add(delivery);
        const stored = this.#store(delivery, await this.#answer(delivery)).finally(() => this.#held.delete(delivery));
        stored.catch(() => {}); // it is awaited below, some requests later
        if (storing.push(stored) > AHEAD) await storing.shift();
      }
      await Promise.all(storing);
      await connection.flush();
    } finally {
      clearInterval(stillWorking);
    }
  }

  /** Gives nothing if the request is to be tried again. */
  async #answer(delivery: JsMsg): Promise<Message[] | undefined> {
    const fields = fieldsOf(delivery);
    fields.id ??= `${delivery.seq}@${delivery.timestampNanos}`;
    const request = { subject: delivery.subject, fields, body: delivery.data };
    const { deliveryCount } = delivery.info;
    try {
      if (deliveryCount <= MOST_DELIVERIES) return await answer(request, this.#models, this.#link.room);
      throw new FragtagError("busy", `The request went to a worker ${MOST_DELIVERIES} times, and none finished it.`);
    } catch (caught) {
      const error = caught instanceof FragtagError ? caught : new FragtagError("busy", `${causeOf(caught)}.`);
      if (error.kind !== "invalid" && deliveryCount <= RETRY_MS.length) return undefined;
      this.#log.warn({ sequence: delivery.seq, kind: error.kind }, "request sent to the dead letters");
      return giveUp(request, error);
    }
  }

  /** The result is stored after all else, and the request is acknowledged after the result. */
  async #store(delivery: JsMsg, messages: Message[] | undefined): Promise<void> {
    if (!messages) return delivery.nak(RETRY_MS[delivery.info.deliveryCount - 1]);
    // A full or leaderless stream is not the request's fault, so the request is held and uses up no deliveries.
    for (let tries = 0; !this.#link.lost.aborted; tries++) {
      try {
        await Promise.all(messages.slice(0, -1).map((message) => this.#sendAside(message)));
        await send(this.#link, messages[messages.length - 1]);
        return delivery.ack();
      } catch (error) {
        if (this.#link.connection.isClosed() || this.#stop.aborted) return;
        if (tries % 60 === 0) this.#log.error({ sequence: delivery.seq, cause: causeOf(error) }, "result not stored");
        await pause(STORE_RETRY_MS, this.#link.lost);
      }
    }
  }

  /** If `max_payload` has been lowered since a request came, its dead letter keeps the cause and the body's start. */
  async #sendAside(message: Message): Promise<void> {
    await send(this.#link, message).catch((error) => {
      if (!(error instanceof InvalidArgumentError)) throw error;
      return send(this.#link, { ...message, body: message.body.subarray(0, this.#link.room) });
    });
  }
}
