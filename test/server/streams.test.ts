import { once } from "node:events";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { address, addresses, fromNdjson, toNdjson } from "../support/addresses.ts";
import { NDJSON, PLACES, startServer, until } from "../support/server.ts";

test("each line is answered before the next is sent, and a bad one in its place", async () => {
  const server = await startServer();
  await server.teach(addresses(10));
  const { request, response } = server.open("POST", `${PLACES}/tag`, NDJSON);
  request.flushHeaders();
  const replies = createInterface(await response)[Symbol.asyncIterator]();
  const ask = async (line: string) => {
    request.write(`${line}\n`);
    return JSON.parse((await replies.next()).value);
  };
  expect(await ask(JSON.stringify({ text: address(1).text, id: 1 }))).toMatchObject({ id: 1, spans: address(1).spans });
  expect(await ask("{nope")).toEqual({ line: 2, error: expect.stringContaining("JSON") });
  await server.ok("POST", `${PLACES}/examples`, { text: address(1).text, spans: [] });
  expect(await ask(JSON.stringify({ text: address(1).text }))).toMatchObject({ spans: [] });
  request.end();
  expect((await replies.next()).done).toBe(true);
});

test("a stream that cannot go on says so in its last line", async () => {
  const server = await startServer();
  await server.teach([]);
  const { request, response } = server.open("POST", `${PLACES}/tag`, NDJSON);
  request.write('{"text": "one"}\n');
  const message = await response;
  await once(message, "readable");
  await server.ok("DELETE", PLACES);
  request.end('{"text": "two"}\n');
  expect(fromNdjson(Buffer.concat(await message.toArray()).toString())).toMatchObject([
    { text: "one" },
    { fatal: true, status: 404 },
  ]);
});

test("a client that does not read is held back, and one that vanishes leaves no trace", async () => {
  const server = await startServer();
  await server.teach(addresses(10));
  const chunk = toNdjson(Array.from({ length: 20 }, () => ({ text: address(1).text, meta: "m".repeat(5_000) })));
  const { request, response } = server.open("POST", `${PLACES}/tag`, NDJSON);
  request.write(chunk);
  (await response).pause();
  let sent = 0;
  while (sent < 400e6) {
    sent += chunk.length;
    if (!request.write(chunk) && !(await Promise.race([once(request, "drain"), sleep(700, false)]))) break;
  }
  expect(sent).toBeLessThan(100e6);
  request.destroy();
  await until(async () => /_count\{route="POST [^"]*tag"/.test(await server.ok("GET", "/metrics")));
  expect(await server.stop()).toBe(0);
  expect(fromNdjson(server.log).filter(({ level }) => level > 30)).toEqual([]);
});

test("single requests are answered while a bulk load runs", async () => {
  const server = await startServer();
  await server.teach([]);
  let loading = true;
  const load = server.teach(addresses(600)).finally(() => (loading = false));
  const seen = new Set<number>();
  while (loading) seen.add((await server.ok("GET", PLACES)).examples);
  expect(await load).toHaveLength(600);
  expect(seen.size).toBeGreaterThan(4);
});

test("SIGTERM lets a request under way finish, and takes no new one", async () => {
  const server = await startServer();
  await server.teach([]);
  const { request, response } = server.open("POST", `${PLACES}/examples`, NDJSON);
  request.write(toNdjson(addresses(2)));
  const message = await response;
  const exited = server.stop("SIGTERM");
  await until(() => server.log.includes("draining"));
  await expect(server.send("GET", "/healthz")).rejects.toThrow("ECONNREFUSED");
  request.end(toNdjson(addresses(2, 2)));
  expect(fromNdjson(Buffer.concat(await message.toArray()).toString()).map(({ id }) => id)).toEqual([1, 2, 3, 4]);
  expect(await exited).toBe(0);
});
