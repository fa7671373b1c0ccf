import fc from "fast-check";
import { expect, test } from "vitest";
import { address, addresses } from "../support/addresses.ts";
import { NDJSON, startServer } from "../support/server.ts";

// At length: FUZZ_RUNS=30000 FUZZ_SEED=2 npx vitest run --project unit test/server/fuzz
const numRuns = Number(process.env.FUZZ_RUNS ?? 400);
const seed = Number(process.env.FUZZ_SEED ?? 1);

const mostly = <T>(usual: fc.Arbitrary<T>, odd: fc.Arbitrary<unknown>) =>
  fc.oneof({ arbitrary: usual, weight: 9 }, { arbitrary: odd, weight: 1 });
const word = fc.constantFrom(
  "__proto__",
  "constructor",
  "address",
  "city",
  "word",
  "number",
  "",
  " ",
  "😀",
  "\ud800",
  "\0",
);
const notation = fc
  .array(fc.oneof(word, fc.constantFrom("::=", "(", ")", "[", "]", "|", "+", "*", "\n", '"', "<", ">", "_h")))
  .map((parts) => parts.join(" "));
const anyString = fc.oneof(
  word,
  notation,
  fc.string({ unit: "binary" }),
  fc.nat(60).map((n) => address(n).text),
);
const anyNumber = fc.oneof(fc.integer({ min: -1, max: 12 }), fc.nat(300), fc.constantFrom(0.5, 2 ** 53, -1e308));

/** Values that mostly fit a schema of the OpenAPI document, so that they get past validation. */
function valuesOf(schema, components): fc.Arbitrary<unknown> {
  if (schema.$ref) return valuesOf(components[schema.$ref.split("/").at(-1)], components);
  const fitting = () => {
    if (schema.enum) return fc.constantFrom(...schema.enum);
    if (schema.type === "string") return anyString;
    if (schema.type === "boolean") return fc.boolean();
    if ([schema.type].flat().some((type) => type === "integer" || type === "number")) return anyNumber;
    if (schema.items) return fc.array(valuesOf(schema.items, components), { maxLength: 3 });
    if (!schema.properties) return fc.jsonValue();
    const fields = Object.entries(schema.properties).map(([key, each]) => [key, valuesOf(each, components)]);
    return fc.record(Object.fromEntries(fields), { requiredKeys: schema.required ?? [] });
  };
  return mostly(fitting(), fc.jsonValue({ maxDepth: 2 }));
}

function requestsTo(pattern: string, method: string, operation, components, exported: string) {
  const schema = operation.requestBody?.content["application/json"]?.schema ?? components.Example;
  const json = valuesOf(schema, components).map((value) => JSON.stringify(value));
  const damagedExport = fc
    .tuple(fc.nat(exported.length), fc.nat(3), fc.oneof(word, fc.json()))
    .map(([at, length, insert]) => exported.slice(0, at) + insert + exported.slice(at + length));
  const file = fc.oneof(
    fc.array(fc.oneof(json, anyString)).map((lines) => lines.join("\n")),
    damagedExport,
    fc.uint8Array(),
  );
  const isUpload = operation.requestBody?.content["application/octet-stream"];
  const queries = (operation.parameters ?? [])
    .filter((parameter) => parameter.in === "query")
    .map(({ name, schema }) => [name, fc.option(valuesOf(schema, components), { freq: 2 })]);
  const encode = (value: unknown) => encodeURIComponent(`${JSON.stringify(value)}`.replace(/^"|"$/g, ""));
  return fc
    .record({
      name: mostly(fc.constantFrom("places", "places", "__proto__"), anyString),
      other: fc.oneof(word, fc.nat(40)),
      query: fc.record(Object.fromEntries(queries), { requiredKeys: [] }),
      body: isUpload ? file : mostly(json, file),
      headers: mostly(fc.constant({}), fc.constant(NDJSON)),
    })
    .map(({ name, other, query, body, headers }) => {
      const given = Object.entries(query).filter(([, value]) => value !== null);
      const search = given.map(([key, value]) => `${key}=${encode(value)}`).join("&");
      const path = pattern.replace("{name}", encode(name)).replace(/\{\w+\}/, encode(other));
      return { method, path: `${path}?${search}`, body, headers };
    });
}

test("no request gets a 500 or stops the server", { timeout: 60_000 + numRuns * 200 }, async () => {
  const server = await startServer();
  await server.teach(addresses(8));
  const exported = await server.ok("GET", "/v1/collections/places/export");
  const { paths, components } = await server.ok("GET", "/openapi.json");
  const requests = Object.entries<object>(paths).flatMap(([pattern, operations]) =>
    Object.entries(operations).map(([method, each]) => requestsTo(pattern, method, each, components.schemas, exported)),
  );
  let succeeded = 0;
  const property = fc.asyncProperty(fc.oneof(...requests), async ({ method, path, body, headers }) => {
    const reply = await server.send(method, path, body, headers);
    expect(reply.status < 500 || reply.status === 503, server.log.slice(-2_000)).toBe(true);
    if (reply.status < 300) succeeded++;
    else expect(reply.headers["content-type"]).toBe("application/problem+json");
    if (reply.body?.deleted === "places") await server.teach(addresses(8));
  });
  await fc.assert(property, { seed, numRuns, endOnFailure: true });
  expect(succeeded).toBeGreaterThan(numRuns / 5);
  expect(await server.stop()).toBe(0);
  expect(server.log.split("\n").filter((line) => /"level":50/.test(line) && !/"status":503/.test(line))).toEqual([]);
});
