import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { address, addresses, fromNdjson, PROBES, toNdjson } from "../support/addresses.ts";
import { PLACES, startServer } from "../support/server.ts";
import { learnedAfresh } from "../support/workspace.ts";

test("teach, tag, score, correct, review, undo and forget", async () => {
  const server = await startServer();
  expect((await server.send("PUT", PLACES)).status).toBe(201);
  expect((await server.send("PUT", PLACES)).status).toBe(200);
  const lessons = await server.teach(addresses(20));
  expect(lessons[0]).toMatchObject({
    id: 1,
    changes: expect.arrayContaining([expect.objectContaining({ operation: "add" })]),
  });

  const library = learnedAfresh(addresses(20));
  const input = { text: `😀 ${address(40).text}`, id: "a", meta: { row: 1 } };
  expect(await server.ok("POST", `${PLACES}/tag`, input)).toEqual(library.tag(input));
  expect(await server.ok("POST", `${PLACES}/tag?explain`, input)).toEqual(library.tag(input, { explain: true }));
  expect(await server.ok("GET", `${PLACES}/grammars`)).toEqual({ grammars: library.grammars() });
  expect(await server.ok("POST", `${PLACES}/overlap`, { source: "city", target: "city" })).toMatchObject({
    overlap: 1,
  });

  const miss = { text: "Rose Cottage Long Melford Road End", type: "address" };
  const membership = async () => (await server.ok("POST", `${PLACES}/membership`, miss)).scores[0].membership;
  expect(await membership()).toBeLessThan(1);
  await server.ok("POST", `${PLACES}/tag?review=true`, miss);
  expect(await server.ok("GET", `${PLACES}/review`)).toMatchObject({ items: [{ text: miss.text }], total: 1 });
  const lesson = await server.ok("POST", `${PLACES}/examples?rescore=true`, miss);
  expect(lesson).toMatchObject({ reviewed: true, changedInQueue: 0 });
  expect(await membership()).toBe(1);
  expect(await server.ok("GET", `${PLACES}/review/history`)).toMatchObject({ history: [{ accepted: false }] });

  await server.ok("POST", `${PLACES}/undo`, lesson);
  expect(await membership()).toBeLessThan(1);
  await server.ok("DELETE", `${PLACES}/examples/1`);
  expect(await server.ok("GET", PLACES)).toMatchObject({ examples: 19, queued: 1 });

  const metrics = await server.ok("GET", "/metrics");
  expect(metrics).toContain('fragtag_review_queue_length{collection="places"} 1');
  expect(metrics).toContain("fragtag_record_confidence_count 3");
  expect(metrics).toContain('fragtag_record_confidence_bucket{le="+Inf"} 3');
  expect(metrics).toContain("fragtag_examples_taught_total 21");
  expect(metrics).toContain('_seconds_count{route="POST /v1/collections/{name}/tag",status="200"} 3');
});

test("a bad request gets a problem document that names the cause, and changes nothing", async () => {
  const server = await startServer();
  await server.teach(addresses(2));
  const before = await server.ok("GET", `${PLACES}/export`);
  const crossing = [
    { start: 0, end: 3, label: "a" },
    { start: 2, end: 5, label: "b" },
  ];
  const cases: [string, string, unknown, number, string][] = [
    ["POST", `${PLACES}/tag`, "{oops", 400, "Not valid JSON"],
    ["POST", `${PLACES}/tag`, toNdjson(addresses(2)), 400, "application/x-ndjson"],
    ["POST", `${PLACES}/tag`, undefined, 400, '"text": expected string'],
    ["POST", `${PLACES}/tag`, Buffer.from([0x22, 0xff, 0x22]), 400, "UTF-8"],
    ["POST", `${PLACES}/tag?learn=maybe`, { text: "x" }, 400, "confident"],
    ["POST", "/v1/collections/nowhere/tag", { text: "x" }, 404, '"nowhere"'],
    ["POST", `${PLACES}/examples`, { text: "abcde", spans: crossing }, 400, "cross"],
    ["POST", `${PLACES}/examples`, { text: "abc", spans: [{ start: 0, end: 1 }] }, 400, "spans[0].label"],
    ["POST", `${PLACES}/examples`, { text: "abc", entities: [[0, 1, "a"]] }, 400, "unknown keys"],
    ["DELETE", `${PLACES}/examples/77`, undefined, 404, "no example 77"],
    ["DELETE", `${PLACES}/examples`, undefined, 400, "automatic=true"],
    ["POST", `${PLACES}/membership`, { text: "x", type: "moon" }, 404, "moon"],
    ["PUT", `${PLACES}/terminals/fruit`, { wrods: ["fig"] }, 400, "wrods"],
    ["PUT", `${PLACES}/rules`, { rules: "a ::= word\nb ::= (" }, 400, "Line 2"],
    ["PUT", PLACES, { from: "forum" }, 409, "not built on forum"],
    ["PUT", "/v1/collections/new", { from: "moon" }, 400, "no starter"],
    ["PUT", "/v1/collections/a%2Fb", undefined, 400, "name"],
    ["POST", `${PLACES}/types/moon/regex`, undefined, 404, "Teach a few"],
    ["POST", `${PLACES}/types/unit/regex`, { flavor: "sed" }, 400, "flavor"],
    ["GET", `${PLACES}/types/city/regex`, undefined, 404, "No regex"],
    ["POST", `${PLACES}/import?replace`, "{}", 400, "not a collection export"],
    ["GET", "/v1/jobs/none", undefined, 404, "no job"],
    ["GET", `${PLACES}/tag`, undefined, 405, "POST"],
    ["GET", "/v2", undefined, 404, "no such route"],
  ];
  for (const [method, path, body, status, cause] of cases) {
    const reply = await server.send(method, path, body);
    expect(reply.body, `${method} ${path}`).toMatchObject({ status, detail: expect.stringContaining(cause) });
    expect([reply.status, reply.headers["content-type"]]).toEqual([status, "application/problem+json"]);
  }
  expect(await server.ok("GET", `${PLACES}/export`)).toBe(before);
  expect((await server.ok("GET", "/v1/collections")).collections.filter(({ stored }) => stored)).toHaveLength(1);
});

test("files go in and out", async () => {
  const server = await startServer();
  await server.ok("PUT", PLACES);
  const labels = `${toNdjson(addresses(20))}{"text": 5}\n`;
  const report = { unused: 1, rows: [{ line: 21 }] };
  expect(await server.ok("POST", `${PLACES}/examples/file`, labels)).toMatchObject({ added: 20, ...report });
  expect(await server.ok("POST", `${PLACES}/examples/file`, labels)).toMatchObject({ added: 0, unchanged: 20 });
  expect(await server.ok("POST", `${PLACES}/evaluate`, labels)).toMatchObject({ records: 20, exact: 1, ...report });

  const sheet = `Ref;Where\r\n=1+1;${address(1).text}\r\n`;
  expect(await server.ok("POST", `${PLACES}/tag/file?name=a.csv&column=where&output=csv`, sheet)).toMatch(
    /^Ref,Where,address,.*,confidence\n'=1\+1,.*,2,Church Road,Leeds,LS2 1TW,/,
  );
  expect((await server.send("POST", `${PLACES}/tag/file?name=a.csv&column=place`, sheet)).body.detail).toContain(
    "place",
  );

  expect(fromNdjson(await server.ok("GET", `${PLACES}/export?format=jsonl`))).toEqual(addresses(20));
  expect(await server.ok("GET", `${PLACES}/export?format=conll`)).toContain("Mill\tB-street\nLane\tI-street");
  expect(await server.ok("GET", `${PLACES}/export?format=grammar`)).toContain("address ::=");
  await server.ok("POST", "/v1/collections/copy/import", await server.ok("GET", `${PLACES}/export`));
  expect(await server.lines("/v1/collections/copy/tag", PROBES)).toEqual(await server.lines(`${PLACES}/tag`, PROBES));
});

test("a table that takes many slices to tag keeps each row with its own fields", async () => {
  const server = await startServer();
  await server.teach(addresses(20));
  const texts = addresses(3_000).map(({ text }) => text);
  const sheet = `n\ttext\n${texts.map((text, row) => `${row}\t${text}`).join("\n")}`;
  const table = await server.ok("POST", `${PLACES}/tag/file?name=a.tsv&output=csv`, sheet);
  const rows = parse<Record<string, string>>(table, { columns: true });
  expect(rows.map(({ n, text }) => [Number(n), text])).toEqual([...texts.entries()]);
  const library = learnedAfresh(addresses(20));
  expect(rows.map(({ street }) => street)).toEqual(
    texts.map((text) => library.tag(text).spans.find(({ label }) => label === "street")?.text),
  );
});

test("HEAD gives a route's headers, whether its reply is whole or streamed", async () => {
  const server = await startServer();
  await server.teach(addresses(2));
  for (const path of ["/healthz", `${PLACES}/export`, "/v1/collections/none"]) {
    const [head, get] = [await fetch(server.url + path, { method: "HEAD" }), await server.send("GET", path)];
    expect([head.status, head.headers.get("content-type")]).toEqual([get.status, get.headers["content-type"]]);
  }
  await server.stop();
  expect(server.log).not.toContain("Error");
});

test("the OpenAPI document describes the routes, and its references resolve", async () => {
  const document = await (await startServer()).ok("GET", "/openapi.json");
  const tag = document.paths["/v1/collections/{name}/tag"].post;
  expect(tag.parameters.map(({ name }) => name)).toEqual(["name", "explain", "learn", "review"]);
  expect(Object.keys(tag.requestBody.content)).toEqual(["application/json", "application/x-ndjson"]);
  const references = Array.from(
    JSON.stringify(document).matchAll(/#\/components\/schemas\/(\w+)/g),
    ([, name]) => name,
  );
  expect(references).toContain("Record");
  expect(Object.keys(document.components.schemas)).toEqual(expect.arrayContaining(references));
});
