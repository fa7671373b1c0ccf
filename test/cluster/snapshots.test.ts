import { rmSync } from "node:fs";
import { expect, test } from "vitest";
import { addresses, toNdjson } from "../support/addresses.ts";
import { Client } from "./client.ts";
import { until } from "./rig.ts";
import { labelsOf, newRig, startCluster } from "./support.ts";

const SECRET = "Zebediah Quillfeather";
const personal = { text: `${SECRET} 9 Mill Lane`, spans: [{ text: SECRET, label: "name" }] };

test("a forgotten text and a deleted collection leave the store, NATS's disk and the workers", async () => {
  // Small messages, so that each snapshot has several chunks.
  const { rig, writer, client } = await startCluster(newRig(), 1, "max_payload: 32768");
  const { id } = await writer.send("POST", "places/examples", personal);
  await writer.published("places");
  const [taught] = await client.snapshots(1);
  expect(taught.text).toContain(SECRET);
  expect(labelsOf((await client.tag("places", personal.text)).record)).toEqual(["name"]);
  // What an upload that was cut off leaves behind.
  await client.manager.jetstream().publish("$O.fragtag-snapshots.C.cut-off", SECRET);

  await writer.send("DELETE", `places/examples/${id}`);
  await writer.published("places");
  // The weights keep a trace until they are rebuilt, which is published too.
  const forgotten = await until("a store without the text", async () => {
    const [only] = await client.snapshots(1);
    return !/quillfeather/i.test(only.text) && only;
  });
  expect(labelsOf((await client.tag("places", "9 Mill Lane")).record)).toContain("street");

  await writer.send("DELETE", "places");
  await writer.logged(/snapshot withdrawn/);
  const unknown = client.tag("places", "9 Mill Lane");
  // A stop erases at once what would otherwise wait for workers to finish reading it.
  expect(await writer.stop()).toBe(0);
  expect((await client.snapshots(1))[0].stored.length).toBe(0);
  expect((await unknown).record.error).toMatch(/No collection named "places" is published/);

  await rig.nats?.stop();
  const disk = rig.storedBytes();
  for (const { stored } of [taught, forgotten]) {
    const samples = [0.1, 0.3, 0.5, 0.7, 0.9].map((share) => stored.subarray(share * stored.length).subarray(0, 64));
    expect(samples.filter((sample) => disk.includes(sample))).toEqual([]);
  }
});

test("the writer gathers bursts, follows other processes, and puts back what NATS has lost", async () => {
  const { rig, writer, client } = await startCluster(newRig(), 1);
  const publications = () => writer.log.match(/snapshot published/g)?.length ?? 0;
  const before = publications();
  await Promise.all(addresses(50, 100).map((example) => writer.send("POST", "places/examples", example)));
  await writer.published("places");
  expect(publications() - before).toBeLessThan(25);

  // Two collections with the same version, one of which replaces the other.
  const teach = (name: string, label: string) =>
    rig.finish("learn", rig.write(`${label}.txt`, "Hull\n"), "-c", name, "--type", label);
  const tagsAs = (label: string) =>
    until(label, async () => (await client.tag("Città 東京", "Hull")).record.spans?.[0]?.label === label);
  await Promise.all([teach("Città 東京", "town"), teach("other", "port")]);
  await tagsAs("town");
  const exported = rig.write("other.jsonl", (await rig.finish("export", "-c", "other")).output);
  expect((await rig.finish("import", exported, "-c", "Città 東京", "--replace")).code).toBe(0);
  await tagsAs("port");

  await rig.nats?.stop("SIGKILL");
  rmSync(rig.store, { recursive: true });
  await rig.startNats();
  const again = await rig.finish("tag", "-c", "address-uk", "--text", "Hull", "--nats", rig.url);
  expect(again.code, again.log).toBe(0);
  const restored = await (await Client.connect(rig)).snapshots(3);
  expect(restored.map(({ metadata }) => metadata?.collection).sort()).toEqual(["Città 東京", "other", "places"]);
});

test("a server starts and learns with NATS down, and a starter is its own again once deleted", async () => {
  const rig = newRig();
  await rig.startNats();
  await rig.nats?.stop();
  const writer = await rig.startWriter();
  await writer.send("POST", "forum/examples", toNdjson([personal]));
  await writer.logged(/NATS is unavailable/);

  await rig.startNats();
  await Promise.all([rig.startWorker(), writer.published("forum")]);
  const client = await Client.connect(rig);
  expect(await client.tag("forum", personal.text)).toMatchObject({
    version: 1,
    record: { spans: [{ label: "name" }] },
  });
  await writer.send("DELETE", "forum");
  const untaught = await writer.send("POST", "forum/tag", { text: personal.text });
  await until("the untaught starter", async () => (await client.tag("forum", personal.text)).version === 0);
  expect((await client.tag("forum", personal.text)).record).toEqual(untaught);
});
