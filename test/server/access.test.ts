import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { addresses, fromNdjson } from "../support/addresses.ts";
import { newDatabasePath } from "../support/folder.ts";
import { NDJSON, PLACES, runCli, startServer } from "../support/server.ts";

const TOKENS = { FRAGTAG_TOKEN: "writer-0123456789abcdef", FRAGTAG_READ_TOKEN: "reader-0123456789abcdef" };
const writer = { authorization: `Bearer ${TOKENS.FRAGTAG_TOKEN}` };
const reader = { authorization: `Bearer ${TOKENS.FRAGTAG_READ_TOKEN}` };

test("another site's page can neither read nor write", async () => {
  const server = await startServer();
  await server.teach(addresses(1));
  const { port } = new URL(server.url);
  const foreign = [
    { origin: "https://other.example" },
    { origin: "null" },
    { origin: "http://127.0.0.1:1" },
    { "sec-fetch-site": "cross-site" },
    { host: `other.example:${port}`, origin: `http://other.example:${port}`, "sec-fetch-site": "same-origin" },
    { host: "localhost.other.example" },
  ];
  for (const headers of foreign) {
    expect((await server.send("GET", `${PLACES}/examples`, undefined, headers)).status).toBe(403);
    const simple = { ...headers, "content-type": "text/plain" };
    expect((await server.send("POST", `${PLACES}/examples`, { text: "x" }, simple)).status).toBe(403);
  }
  const preflight = await server.send("OPTIONS", `${PLACES}/examples`, undefined, foreign[0]);
  expect(preflight.headers["access-control-allow-origin"]).toBeUndefined();

  const own = { host: `localhost:${port}`, origin: `http://localhost:${port}`, "sec-fetch-site": "same-origin" };
  expect(await server.ok("GET", PLACES, undefined, own)).toMatchObject({ examples: 1 });
  const page = await server.send("GET", "/", undefined, { "sec-fetch-site": "cross-site" });
  expect(page.status).not.toBe(403);
  expect(page.headers["content-security-policy"]).toMatch(/default-src 'self'.*frame-ancestors 'none'/);
});

test("a URL that has been tagged at before is guarded and checked as the first time", async () => {
  const server = await startServer();
  await server.teach(addresses(1));
  const status = async (method, body, headers?) => (await server.send(method, `${PLACES}/tag`, body, headers)).status;
  const cases = [
    [403, "POST", { text: "x" }, { origin: "https://other.example" }],
    [403, "POST", { text: "x" }, { host: "other.example" }],
    [400, "POST", { text: "x" }, { host: "a b" }],
    [400, "POST", { text: 1 }],
    [400, "POST", undefined],
    [405, "PUT", { text: "x" }],
  ] as const;
  for (const [expected, method, body, headers] of cases) {
    expect(await status("POST", { text: "x" })).toBe(200);
    expect([await status(method, body, headers), await status(method, body, headers)]).toEqual([expected, expected]);
  }
  await server.ok("DELETE", PLACES);
  expect(await status("POST", { text: "x" })).toBe(404);
});

test("an address other than loopback, or a weak token, refuses to start", async () => {
  const db = newDatabasePath();
  await expect(runCli(db, "serve", "--port", "0", "--host", "0.0.0.0")).rejects.toThrow("needs a token");
  await expect(runCli(db, "serve", "--port", "0", "--token", "")).rejects.toThrow("at least 16");
  expect(existsSync(db)).toBe(false);
});

test("every route wants a token, and a read-only one stores nothing", async () => {
  const server = await startServer({ env: TOKENS });
  await server.ok("PUT", PLACES, undefined, writer);
  await server.ok("POST", `${PLACES}/examples`, addresses(1)[0], writer);
  const before = await server.ok("GET", `${PLACES}/export`, undefined, reader);
  const { paths } = await server.ok("GET", "/openapi.json");
  const readingPosts = /\/(tag|tag\/file|membership|overlap|evaluate|grammars\/examples)$/;
  for (const [pattern, operations] of Object.entries<object>(paths)) {
    if (["/healthz", "/openapi.json"].includes(pattern)) continue;
    const path = pattern.replace("{name}", "places").replace(/\{\w+\}/, "1");
    for (const method of Object.keys(operations)) {
      const status = async (headers) => (await server.send(method, path, { text: "x" }, headers)).status;
      expect(await status({}), path).toBe(401);
      expect(await status({ authorization: `${writer.authorization}0` }), path).toBe(401);
      expect((await status(reader)) === 403, `${method} ${path}`).toBe(method !== "get" && !readingPosts.test(path));
    }
  }
  for (const path of ["tag?learn=all", "tag?review=true", "tag/file?learn=confident"]) {
    for (const headers of [reader, { ...reader, ...NDJSON }]) {
      expect((await server.send("POST", `${PLACES}/${path}`, { text: "x" }, headers)).status).toBe(403);
    }
  }
  expect(await server.ok("GET", `${PLACES}/export`, undefined, reader)).toBe(before);

  const proxied = { ...reader, origin: "https://tags.example", "sec-fetch-site": "same-origin" };
  expect(await server.ok("GET", "/v1/access", undefined, proxied)).toEqual({ access: "read" });
  expect((await server.send("GET", "/v1/access", undefined, { ...writer, origin: proxied.origin })).status).toBe(403);
});

test("texts and tokens stay out of the logs and the metrics", async () => {
  const server = await startServer({ env: { ...TOKENS, FRAGTAG_LOG_LEVEL: "debug" } });
  await server.ok("PUT", PLACES, undefined, writer);
  const requests: [string, string, unknown][] = [
    ["POST", `${PLACES}/examples`, { text: "Quixotry", type: "word" }],
    ["POST", `${PLACES}/examples`, { text: "x", spans: [{ text: "Quixotry", label: "a" }] }],
    ["POST", `${PLACES}/tag?review`, { text: "Quixotry too" }],
    ["POST", `${PLACES}/tag`, "Quixotry"],
    ["GET", `${PLACES}/examples?search=Quixotry`, undefined],
    ["GET", `/Quixotry?token=${TOKENS.FRAGTAG_TOKEN}`, undefined],
  ];
  for (const [method, path, body] of requests) await server.send(method, path, body, writer);
  await server.send("GET", PLACES, undefined, { authorization: "Bearer Quixotry" });
  const metrics = await server.ok("GET", "/metrics", undefined, reader);
  await server.stop();
  expect(fromNdjson(server.log).filter(({ msg }) => msg === "request")).toHaveLength(requests.length + 3);
  expect(server.log + metrics).not.toMatch(/Quixotry|0123456789abcdef/);
});
