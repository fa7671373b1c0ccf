import { existsSync } from "node:fs";
import { join } from "node:path";
import { Objm } from "@nats-io/obj";
import { afterAll, beforeAll, expect, test } from "vitest";
import { addresses, fromNdjson, PROBES, toNdjson } from "../support/addresses.ts";
import { BIN, Rig, until } from "./rig.ts";
import { startCluster } from "./support.ts";

const PLACES = { "Fragtag-Collection": "places" };
const rig = new Rig();
let cluster: Awaited<ReturnType<typeof startCluster>>;

// A small limit on messages, so that small inputs reach it.
beforeAll(async () => {
  cluster = await startCluster(rig, 1, "max_payload: 65536");
  // The writer would erase an object that is not its own along with its replaced snapshots, so those go first.
  await cluster.client.snapshots(1);
  const store = await new Objm(cluster.client.connection).open("fragtag-snapshots");
  const metadata = { collection: "damaged", version: "3", types: "[]" };
  await store.putBlob({ name: "damaged/3/x", metadata }, Buffer.from("not a snapshot"));
});
afterAll(() => rig.close());

const deadLetters = async (job: string) =>
  (await cluster.client.stored("FRAGTAG_DEAD", `fragtag.dead.${job}`)).map((letter) => ({
    body: letter.string(),
    cause: letter.header.get("Fragtag-Error"),
  }));

/** Runs `fragtag tag` locally and on the workers, and expects the same of both. */
async function expectSameAsLocal(...args: string[]) {
  const [local, remote] = await Promise.all([
    rig.finish("tag", ...args),
    rig.finish("tag", ...args, "--db", "absent.db", "--nats", rig.url),
  ]);
  expect(remote).toEqual(local);
  expect(local.output).not.toBe("");
  return remote;
}

test("a result carries the request's id, the record's id and meta, and the collection's version", async () => {
  const input = { text: "7 Mill Lane 🙂 Hull", id: "a-1", meta: { source: "shop" } };
  const { job, header, records } = await cluster.client.ask(JSON.stringify(input), PLACES);
  expect(records).toEqual([await cluster.writer.send("POST", "places/tag", input)]);
  expect(records[0]).toMatchObject(input);
  const headers = ["Nats-Msg-Id", "Fragtag-Collection", "Fragtag-Version"].map(header);
  expect(headers).toEqual([job, "places", `${cluster.version}`]);
});

test("requests with no message id each get a result", async () => {
  for (const body of ['"Hull"', '"Hull"']) await cluster.client.publish("plain", body, PLACES);
  await until("two results", async () => (await cluster.client.stored("FRAGTAG_RESULTS", "fragtag.results.plain"))[1]);
});

test("a bad record gets an error in its place and a dead letter, and the rest of its batch is tagged", async () => {
  const { job, header, records } = await cluster.client.ask('{"text":"Hull"}\n\n{"text":\n{"id":4}\n"Bath"', PLACES);
  expect(records).toMatchObject([{ text: "Hull" }, { line: 3 }, { line: 4 }, { text: "Bath" }]);
  expect(header("Fragtag-Failed")).toBe("2");
  expect(await deadLetters(job)).toEqual([
    { body: '{"text":', cause: expect.stringContaining("Not valid JSON") },
    { body: '{"id":4}', cause: expect.stringContaining('a string under "text"') },
  ]);
});

test.concurrent.for([
  ["no collection", {}, /Name a collection/],
  ["an unknown collection", { "Fragtag-Collection": "__proto__" }, /No collection named "__proto__"/],
  ["a version yet to come", { ...PLACES, "Fragtag-Min-Version": "9999" }, /Version 9999/],
  ["a flag that is neither true nor false", { ...PLACES, "Fragtag-Review": "yes" }, /true or false/],
  ["a snapshot that cannot be loaded", { "Fragtag-Collection": "damaged" }, /cannot load version 3/],
] as const)("a request with %s becomes a dead letter with its cause", async ([, fields, cause], { expect }) => {
  const { job, header } = await cluster.client.ask('"Hull"', fields);
  expect(header("Fragtag-Error")).toMatch(cause);
  expect(await deadLetters(job)).toEqual([{ body: '"Hull"', cause: header("Fragtag-Error") }]);
});

test("tag --nats gives what local tagging gives, in every layout, for bad rows and for results past a message's size", async () => {
  const texts = [...addresses(300, 500).map(({ text }) => text), ...PROBES, 'say "hi" \\ 🙂', "=1+1"];
  const lines = rig.write("in.txt", texts.join("\n"));
  const rows = texts.map((text, id) => ({ text, id, meta: [id] }));
  const damaged = rig.write("in.jsonl", `${toNdjson(rows)}{"text":\n\n{"text":"","id":12345678901234567890}\n`);
  const table = rig.write(
    "in.csv",
    `shop;address\n${texts
      .map((text, at) => `${at};${text}`)
      .slice(0, 300)
      .join("\n")}`,
  );
  const kept = () => Promise.all(["FRAGTAG_DEAD", "FRAGTAG_RESULTS"].map((stream) => cluster.client.count(stream)));
  const before = await kept();
  await expectSameAsLocal(lines, "-c", "places", "--explain");
  expect((await expectSameAsLocal(damaged, "-c", "places")).code).toBe(1);
  await expectSameAsLocal(table, "-c", "places", "--column", "address", "--output", "csv");
  await expectSameAsLocal("--text", texts[0], "-c", "address-uk", "--output", "tsv");
  expect(["absent.db", "worker.db"].filter((name) => existsSync(join(rig.folder, name)))).toEqual([]);
  expect(await kept()).toEqual(before);
});

test("a record too large for NATS is reported in its place, and the rest go on", async () => {
  const file = rig.write(
    "large.txt",
    ["Hull", "é".repeat(40_000), "4 Mill Lane Hull, ".repeat(2_000), "Bath"].join("\n"),
  );
  const { code, output, log } = await rig.finish("tag", file, "-c", "places", "--nats", rig.url);
  expect(fromNdjson(output)).toMatchObject([
    { text: "Hull" },
    { line: 2, error: expect.stringContaining("max_payload") },
    { line: 3, error: expect.stringContaining("max_payload") },
    { text: "Bath" },
  ]);
  expect([code, log]).toEqual([1, expect.stringContaining("large.txt:2: error")]);
});

test("doubtful texts reach the writer's review queue only when asked", async () => {
  const texts = [addresses(1)[0].text, ...PROBES].map((text, id) => ({ text, id }));
  const file = rig.write("doubts.jsonl", toNdjson(texts));
  expect((await cluster.writer.send("GET", "places/review")).total).toBe(0);
  const { output } = await rig.finish("tag", file, "-c", "places", "--review", "--nats", rig.url);
  const doubtful = fromNdjson(output).filter(({ confidence }) => confidence < 0.95);
  expect(doubtful.length).toBeGreaterThan(0);
  const queue = await until("the review queue", async () => {
    const page = await cluster.writer.send("GET", "places/review");
    return page.total >= doubtful.length && page;
  });
  expect(queue.total).toBe(doubtful.length);
  expect(doubtful).toContainEqual(expect.objectContaining({ text: queue.items[0].text, id: queue.items[0].id }));
});

test("a request is held, not lost or given up, while its result cannot be stored", async () => {
  const { streams } = cluster.client.manager;
  await streams.update("FRAGTAG_RESULTS", { max_msg_size: 10 });
  const asked = cluster.client.tag("places", "Hull");
  await cluster.workers[0].logged(/result not stored/);
  expect(await cluster.client.count("FRAGTAG_REQUESTS")).toBe(1);
  await streams.update("FRAGTAG_RESULTS", { max_msg_size: -1 });
  expect((await asked).record.text).toBe("Hull");
});

test("tag --nats names the cause when it cannot work, and leaves no request behind", async () => {
  const tag = (...args: string[]) => rig.finish("tag", "--text", "Hull", "--nats", rig.url, ...args);
  expect(await cluster.workers[0].stop()).toBe(0);
  const runs = await Promise.all([
    tag("-c", "nowhere"),
    tag("-c", "places", "--learn", "all"),
    tag("-c", "places", "--nats-timeout", "1"),
  ]);
  expect(runs).toEqual(
    [/No collection named "nowhere"/, /Workers cannot learn/, /No result came in 1 s.*fragtag worker/].map((cause) => ({
      code: 1,
      output: "",
      log: expect.stringMatching(cause),
    })),
  );
  expect(await cluster.client.count("FRAGTAG_REQUESTS")).toBe(0);
});

test("a request that no worker ever finishes becomes a dead letter", async () => {
  await cluster.client.publish("fatal", '"Hull"', PLACES);
  const consumer = await cluster.client.manager.jetstream().consumers.get("FRAGTAG_REQUESTS", "workers");
  // As if ten workers had each taken it and died.
  for (let deliveries = 0; deliveries < 10; deliveries++)
    (await until("it", async () => (await consumer.next()) ?? false)).nak();
  await rig.startWorker();
  const letter = await until("a dead letter", async () => (await deadLetters("fatal"))[0]);
  expect(letter).toEqual({ body: '"Hull"', cause: expect.stringContaining("none finished it") });
});

test("without --nats, the NATS client is not loaded", async () => {
  const list = 'process.on("exit", () => console.error(Object.keys(require.cache).join()))';
  const probe = ["--require", `./${rig.write("probe.cjs", list)}`, BIN, "tag", "-c", "places", "--text", "Hull"];
  const runs = [probe, [...probe, "--nats", rig.url]].map((args) => rig.run(process.execPath, args));
  expect(await Promise.all(runs.map(({ exited }) => exited))).toEqual([0, 0]);
  expect(runs.map(({ log }) => log.includes("@nats-io"))).toEqual([false, true]);
});
