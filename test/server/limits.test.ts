import { once } from "node:events";
import { expect, test } from "vitest";
import { COLLECTION_LIMITS } from "../../src/collection/limits.ts";
import { SERVER_LIMITS } from "../../src/server/limits.ts";
import { TEXT_LIMITS } from "../../src/text/limits.ts";
import { addresses, fromNdjson } from "../support/addresses.ts";
import { NDJSON, PLACES, startServer, type TestServer } from "../support/server.ts";

const startCapped = () => startServer({ env: { NODE_OPTIONS: "--max-old-space-size=128" } });
const MEGABYTE = Buffer.alloc(1e6, "x");

/** Sends up to so many megabytes with no length declared, and stops early if the server closes the connection. */
async function flood(server: TestServer, path: string, megabytes: number, headers = {}, last = "") {
  const { request, response } = server.open("POST", path, { connection: "keep-alive", ...headers });
  const reply = response.then(async (message) => fromNdjson(Buffer.concat(await message.toArray()).toString()));
  for (let sent = 0; sent < megabytes; sent++) {
    if (!request.write(MEGABYTE) && (await Promise.race([once(request, "drain").then(() => false), reply]))) break;
  }
  request.end(last);
  return reply;
}

test("input past a limit is refused with its cause, under a memory cap", async () => {
  const server = await startCapped();
  await server.teach(addresses(5));
  const nested = Array.from({ length: TEXT_LIMITS.nesting + 1 }, (_, start) => ({ start, end: 20, label: "a" }));
  const types = Array.from({ length: TEXT_LIMITS.types }, (_, start) => ({
    start,
    end: start + 1,
    label: `t${start}`,
  }));
  const cases: [string, string, unknown, string][] = [
    ["POST", "tag", { text: "a".repeat(TEXT_LIMITS.textLength + 1) }, "limit is 100000"],
    ["POST", "tag", `{"text": "a", "meta": ${"[".repeat(200_000)}${"]".repeat(200_000)}}`, "nest at most"],
    ["POST", "examples", { text: "a".repeat(20), spans: nested }, "nested more than"],
    ["POST", "examples", { text: "a".repeat(500), spans: types }, "500 types"],
    ["POST", "examples", { text: "a", meta: "m".repeat(COLLECTION_LIMITS.carriedLength) }, "are stored with a text"],
    ["POST", "examples", `{"text": "a", "spans": [${"0,".repeat(1_900_000)}0]}`, "spans[0]"],
    ["PUT", "terminals/big", `{"words": [${"0,".repeat(1_900_000)}0]}`, "words[0]"],
    ["PUT", "rules", { rules: `a ::= ${"word ".repeat(500_000)}` }, "longer than"],
    ["GET", "examples?limit=1001", undefined, "1000"],
  ];
  for (const [method, path, body, cause] of cases) {
    const reply = await server.send(method, `${PLACES}/${path}`, body);
    expect(reply.body.detail, path).toContain(cause);
    expect([400, 413]).toContain(reply.status);
  }

  const declared = server.open("POST", `${PLACES}/import`, { "content-length": SERVER_LIMITS.fileBytes + 1 });
  declared.request.flushHeaders();
  expect((await declared.response).statusCode).toBe(413);
  expect(await flood(server, `${PLACES}/tag`, 20)).toMatchObject([{ status: 413 }]);
  expect(await flood(server, `${PLACES}/tag`, 200, NDJSON, '\n{"text": "next"}')).toMatchObject([
    { line: 1, error: expect.stringContaining("longer than the limit") },
    { text: "next" },
  ]);
  expect(await server.ok("GET", PLACES)).toMatchObject({ examples: 5, version: 5 });
});

test("a catastrophic pattern, a cycle or an exponential grammar cannot hang the server", async () => {
  const server = await startCapped();
  await server.teach(addresses(5));
  const text = `${"a".repeat(5_000)}! ${"a ".repeat(200)}`;
  await server.ok("PUT", `${PLACES}/terminals/slow`, { pattern: "(a+)+b" });
  const doubling = (prefix: string) =>
    Array.from({ length: 40 }, (_, n) => `${prefix}${n + 1} ::= ${prefix}${n} [${prefix}${n}]`).join("\n");
  const grammars = [
    "a ::= b\nb ::= a | word",
    `_h0 ::= word\n${doubling("_h")}\ntop ::= _h40`,
    `t0 ::= word\n${doubling("t")}`,
    `wide ::= ${"(word|number|slow) ".repeat(60)}`,
  ];
  for (const rules of grammars) {
    const replies = [
      await server.send("PUT", `${PLACES}/rules`, { rules }),
      await server.send("POST", `${PLACES}/tag`, { text }),
      await server.send("POST", `${PLACES}/membership`, { text }),
      await server.send("POST", `${PLACES}/overlap`, {
        source: rules.split("\n").at(-1)?.split(" ")[0],
        target: "address",
      }),
    ];
    for (const { status } of replies) expect(status).toBeLessThan(500);
    expect(replies[1].status).toBe(200);
  }
});

test("streams past the limit are turned away until one ends", async () => {
  const server = await startCapped();
  await server.teach([]);
  const streams = Array.from({ length: SERVER_LIMITS.streams }, () => server.open("POST", `${PLACES}/tag`, NDJSON));
  for (const { request } of streams) request.flushHeaders();
  await Promise.all(streams.map(({ response }) => response));
  const another = async () => (await server.send("POST", `${PLACES}/tag`, '"x"', NDJSON)).status;
  expect(await another()).toBe(503);
  await server.ok("POST", `${PLACES}/tag`, { text: "x" });
  streams[0].request.destroy();
  await expect.poll(another, { timeout: 30_000 }).toBe(200);
});
