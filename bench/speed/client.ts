import { once } from "node:events";
import { type IncomingMessage, request } from "node:http";
import { connect } from "node:net";
import { Readable } from "node:stream";
import { json, text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import type { RegexJob } from "../../src/index.ts";

const LINE_FEED = 10;
const POLL_MS = 20;

type Chunks = Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>;

/** One collection over HTTP. Any reply but a success throws, so that a failure is never timed as work. */
export class Client {
  readonly #url: string;

  constructor(server: { url: string }, collection: string) {
    this.#url = `${server.url}/v1/collections/${collection}`;
  }

  async call<Reply>(method: string, path: string, body?: unknown): Promise<Reply> {
    return (await json(await send(method, this.#url + path, JSON.stringify(body)))) as Reply;
  }

  tag(text: string): Promise<unknown> {
    return this.call("POST", "/tag", { text });
  }

  /** Sends NDJSON while it reads the reply, and counts the reply's lines. */
  async stream(method: string, path: string, chunks?: Chunks): Promise<number> {
    let lines = 0;
    for await (const chunk of await send(method, this.#url + path, chunks && Readable.from(chunks))) {
      for (let at = chunk.indexOf(LINE_FEED); at >= 0; at = chunk.indexOf(LINE_FEED, at + 1)) lines++;
    }
    return lines;
  }

  async learnRegex(type: string): Promise<void> {
    let job = await this.call<RegexJob>("POST", `/types/${type}/regex`, {});
    while (job.status !== "done") {
      if (job.error) throw new Error(job.error);
      await sleep(POLL_MS);
      job = (await json(await send("GET", new URL(`/v1/jobs/${job.id}`, this.#url).href))) as RegexJob;
    }
  }

  async settle(): Promise<void> {
    while ((await this.call<{ rebuilding: boolean }>("GET", "")).rebuilding) await sleep(POLL_MS);
  }

  /** Tags each text in a request of its own. It uses bare sockets, since Node's client is slower than the server. */
  async flood(texts: string[], connections = 1): Promise<void> {
    const { hostname, port, host, pathname } = new URL(`${this.#url}/tag`);
    const head = `POST ${pathname} HTTP/1.1\r\nhost: ${host}\r\ncontent-type: application/json\r\ncontent-length: `;
    const waiting = texts.values();
    const converse = (resolve: () => void, reject: (error: Error) => void) => {
      const socket = connect({ host: hostname, port: Number(port), noDelay: true }).setEncoding("latin1");
      let reply = "";
      const sendNext = () => {
        const { value: text, done } = waiting.next();
        if (done) return socket.end();
        const body = JSON.stringify({ text });
        reply = "";
        socket.write(`${head}${Buffer.byteLength(body)}\r\n\r\n${body}`);
      };
      socket.on("connect", sendNext).on("error", reject).on("close", resolve);
      socket.on("data", (chunk) => {
        reply += chunk;
        if (!reply.startsWith("HTTP/1.1 200")) socket.destroy(new Error(reply));
        else if (reply.endsWith("]}")) sendNext();
      });
    };
    await Promise.all(Array.from({ length: connections }, () => new Promise<void>(converse)));
  }
}

async function send(method: string, url: string, body?: string | Readable): Promise<IncomingMessage> {
  const type = body instanceof Readable ? "application/x-ndjson" : "application/json";
  const outgoing = request(url, { method, headers: { "content-type": type } });
  if (body instanceof Readable) body.pipe(outgoing);
  else outgoing.end(body);
  const [reply] = (await once(outgoing, "response")) as [IncomingMessage];
  if (Number(reply.statusCode) >= 300) throw new Error(`${method} ${url} failed: ${await text(reply)}`);
  return reply;
}
