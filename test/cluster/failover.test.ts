import { expect, test } from "vitest";
import { address, toNdjson } from "../support/addresses.ts";
import { Client } from "./client.ts";
import { until } from "./rig.ts";
import { labelsOf, newRig, startCluster } from "./support.ts";

const RECORDS = 100_000;
const BATCH = 250;
const records = Array.from({ length: RECORDS }, (_, id) => ({ id, text: address(id).text }));

/** A mismatch names its line, where a diff of 100,000 lines would not end. */
function expectSameLines(actual: string, expected: string) {
  const [lines, wanted] = [actual.split("\n"), expected.split("\n")];
  expect(lines.length).toBe(wanted.length);
  const wrong = lines.findIndex((line, index) => line !== wanted[index]);
  expect(lines[wrong], `line ${wrong + 1}`).toBe(wanted[wrong]);
}

test("with a worker killed and NATS restarted in mid-stream, each of 100,000 records gets one result, equal to local tagging", async () => {
  const { rig, workers, version, client } = await startCluster(newRig(), 2);
  const local = await rig.finish("tag", rig.write("in.jsonl", toNdjson(records)), "-c", "places");
  expect(local.output.match(/^\{"text":/gm)?.length).toBe(RECORDS);

  // The same records go in twice: through the command line, and from another client, whose results stay in NATS.
  const tag = rig.fragtag("tag", "-c", "places", "--nats", rig.url);
  const feed = async (sender: Client, from: number, to: number) => {
    tag.child.stdin.write(toNdjson(records.slice(from, to)));
    for (let at = from; at < to; at += BATCH) {
      const fields = { "Nats-Msg-Id": `batch-${at}`, "Fragtag-Collection": "places" };
      await sender.publish("mine", toNdjson(records.slice(at, at + BATCH)), fields);
    }
  };
  const held = async () => (await client.manager.consumers.info("FRAGTAG_REQUESTS", "workers")).num_ack_pending;

  await feed(client, 0, 20_000);
  await until("the first results", () => tag.lines === 20_000);
  // Frozen first, so that each is sure to hold unfinished requests when the blow comes.
  for (const { child } of workers) child.kill("SIGSTOP");
  await feed(client, 20_000, 60_000);
  await until("both workers to hold requests", async () => (await held()) > 16);
  await workers[0].stop("SIGKILL");
  const before = await client.count("FRAGTAG_RESULTS");
  workers[1].child.kill("SIGCONT");
  await until("more results", async () => (await client.count("FRAGTAG_RESULTS")) > before + 5);
  await rig.nats?.stop("SIGKILL");
  expect(tag.lines).toBeLessThan(60_000);
  await rig.startNats();

  const reconnected = await Client.connect(rig);
  // A sender that cannot tell what was stored sends it again.
  for (let at = 0; at < 60_000; at += 10 * BATCH) {
    const fields = { "Nats-Msg-Id": `batch-${at}`, "Fragtag-Collection": "places" };
    await reconnected.publish("mine", toNdjson(records.slice(at, at + BATCH)), fields);
  }
  await feed(reconnected, 60_000, RECORDS);
  tag.child.stdin.end();
  expect(await tag.exited, tag.log).toBe(0);
  expectSameLines(tag.output, local.output);

  await until("every request to be acknowledged", async () => {
    const queue = await reconnected.manager.consumers.info("FRAGTAG_REQUESTS", "workers");
    return queue.num_pending + queue.num_ack_pending === 0;
  });
  const results = await reconnected.stored("FRAGTAG_RESULTS", "fragtag.results.mine");
  const start = (result: (typeof results)[0]) => Number(result.header.get("Nats-Msg-Id").slice("batch-".length));
  results.sort((a, b) => start(a) - start(b));
  expectSameLines(results.map((result) => result.string()).join(""), local.output);
  expect(new Set(results.map(({ header }) => header.get("Fragtag-Version")))).toEqual(new Set([`${version}`]));
  expect(await reconnected.count("FRAGTAG_DEAD")).toBe(0);
});

test("a correction reaches both workers, and one made while NATS is down follows when it is back", async () => {
  const { rig, writer, workers, client } = await startCluster(newRig(), 2);
  const loaded = (version: number) =>
    workers.map((worker) => worker.logged(new RegExp(`"version":${version},.*loaded`)));
  const text = "Rose Cottage Long Melford";
  await until("both workers to tag", async () => {
    expect(labelsOf((await client.tag("places", text)).record)).not.toContain("house");
    return workers.every(({ log }) => log.includes("snapshot loaded"));
  });

  await writer.send("POST", "places/examples", { text, spans: [{ text: "Rose Cottage", label: "house" }] });
  const version = await writer.published("places");
  await Promise.all(loaded(version));
  const corrected = { version, record: await writer.send("POST", "places/tag", { text }) };
  expect(labelsOf(corrected.record)).toEqual(["house"]);
  // Each must answer alone: one while the other is frozen, and the other once the first has stopped.
  workers[0].child.kill("SIGSTOP");
  const asked = Array.from({ length: 40 }, () => client.tag("places", text));
  await Promise.race(asked);
  expect(await workers[1].stop()).toBe(0);
  workers[0].child.kill("SIGCONT");
  expect(await Promise.all([...asked, client.tag("places", text)])).toEqual(Array(41).fill(corrected));

  await rig.nats?.stop("SIGKILL");
  await writer.send("POST", "places/examples", { text, spans: [{ text: "Long Melford", label: "village" }] });
  await rig.startNats();
  const later = await writer.published("places");
  const fields = { "Fragtag-Collection": "places", "Fragtag-Min-Version": `${later}` };
  const { records } = await (await Client.connect(rig)).ask(JSON.stringify({ text }), fields);
  expect(labelsOf(records[0])).toEqual(["village"]);
});
