import { randomUUID } from "node:crypto";
import { brotliDecompressSync } from "node:zlib";
import { type JetStreamManager, jetstreamManager } from "@nats-io/jetstream";
import { Objm } from "@nats-io/obj";
import { connect, headers, type NatsConnection } from "@nats-io/transport-node";
import { type Rig, until } from "./rig.ts";

/** A NATS client that knows only what docs/cluster.md says, and so shares no code with fragtag's own. */
export class Client {
  readonly connection: NatsConnection;
  readonly manager: JetStreamManager;

  constructor(connection: NatsConnection, manager: JetStreamManager) {
    this.connection = connection;
    this.manager = manager;
  }

  static async connect(rig: Rig): Promise<Client> {
    const connection = await connect({ servers: rig.url, reconnect: false });
    return new Client(connection, await jetstreamManager(connection, { timeout: 60_000 }));
  }

  publish(job: string, body: string | Uint8Array, fields: Record<string, string>) {
    const given = headers();
    for (const [name, value] of Object.entries(fields)) given.set(name, value);
    return this.manager.jetstream().publish(`fragtag.requests.${job}`, body, { headers: given });
  }

  /** Sends one request as a job of its own, and waits for its result. */
  async ask(body: string | Uint8Array, fields: Record<string, string>) {
    const job = randomUUID();
    await this.publish(job, body, { "Nats-Msg-Id": job, ...fields });
    const look = () => this.manager.streams.getMessage("FRAGTAG_RESULTS", { last_by_subj: `fragtag.results.${job}` });
    const result = await until("a result", async () => (await look()) ?? false);
    const records = result.string().trimEnd().split("\n");
    return { job, header: (name: string) => result.header.get(name), records: records.map((line) => JSON.parse(line)) };
  }

  async tag(collection: string, text: string) {
    const { header, records } = await this.ask(JSON.stringify({ text }), { "Fragtag-Collection": collection });
    return { version: Number(header("Fragtag-Version")), record: records[0] };
  }

  /** Every message that a stream holds on a subject. */
  async stored(stream: string, subject: string) {
    const { state } = await this.manager.streams.info(stream);
    const messages = [];
    for (let seq = Math.max(1, state.first_seq); seq <= state.last_seq; seq++) {
      const message = await this.manager.streams.getMessage(stream, { seq });
      if (message?.subject === subject) messages.push(message);
    }
    return messages;
  }

  async count(stream: string): Promise<number> {
    return (await this.manager.streams.info(stream)).state.messages;
  }

  /** Waits until the store holds `count` objects and no other chunks, and gives them. */
  async snapshots(count: number) {
    const store = await new Objm(this.connection).open("fragtag-snapshots");
    const objects = await until(`${count} objects in the store`, async () => {
      const { state } = (await store.status({ subjects_filter: "$O.fragtag-snapshots.M.>" })).streamInfo;
      if (Object.keys(state.subjects ?? {}).length !== count) return false;
      const names = Object.keys(state.subjects ?? {}).map((subject) =>
        Buffer.from(subject.split(".")[3], "base64url").toString(),
      );
      const listed = (await Promise.all(names.map((name) => store.info(name)))).filter((info) => info !== null);
      return listed.reduce((sum, { chunks }) => sum + chunks + 1, 0) === state.messages && listed;
    });
    return Promise.all(
      objects.map(async ({ name, metadata, size }) => {
        const stored = Buffer.from((await store.getBlob(name)) ?? []);
        const text = size === 0 ? "" : brotliDecompressSync(stored).toString("latin1").replaceAll("\0", "");
        return { metadata, stored, text };
      }),
    );
  }
}
