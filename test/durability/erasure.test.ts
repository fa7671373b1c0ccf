import { readdirSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { address, addresses } from "../support/addresses.ts";
import { bytesOnDisk, newDatabasePath } from "../support/folder.ts";
import { PLACES, runCli, startServer, until } from "../support/server.ts";
import { openWorkspace } from "../support/workspace.ts";

test("a forgotten text leaves the database, its log, the snapshots, the queue and the regex results", async () => {
  const server = await startServer();
  const text = "9 Quixotry Lane Hull HU1 2AB";
  await server.teach(addresses(200));
  await server.ok("POST", `${PLACES}/tag`, { text: "Only tagged at Quixotry House" });
  await server.ok("POST", `${PLACES}/tag?review=true`, { text: `${text}?` });
  await server.ok("DELETE", `${PLACES}/review`);
  // Marking only a part of the postcode makes it a miss of any regex.
  const { id } = await server.ok("POST", `${PLACES}/examples`, { text, spans: [{ text: "U1 2", label: "postcode" }] });
  const job = await server.ok("POST", `${PLACES}/types/postcode/regex`, { budget: 200 });
  await until(async () => (await server.ok("GET", `/v1/jobs/${job.id}`)).result);
  expect(JSON.stringify(await server.ok("GET", `/v1/jobs/${job.id}`))).toContain(text);
  await server.stop();
  expect(bytesOnDisk(server.db).split(text).length - 1).toBeGreaterThanOrEqual(3);
  expect(bytesOnDisk(server.db)).not.toContain("Only tagged");

  const again = await startServer({ db: server.db });
  await again.ok("DELETE", `${PLACES}/examples/${id}`);
  expect(bytesOnDisk(server.db)).not.toMatch(/quixotry/i);
  await until(async () => !(await again.ok("GET", PLACES)).rebuilding);
  await again.stop();
  expect(bytesOnDisk(server.db)).not.toMatch(/quixotry/i);
  expect(bytesOnDisk(server.db)).toContain(address(7).text);
});

test("no copy stays behind, however SQLite has moved the rows between pages", async () => {
  const db = newDatabasePath();
  const workspace = openWorkspace(db);
  const notes = await workspace.create("notes");
  const count = Number(process.env.ERASED_TEXTS ?? 1_500);
  const sizes = fc.sample(fc.oneof(fc.nat(60), fc.nat(60), fc.nat(900)), { seed: 1, numRuns: count });
  const texts = sizes.map((size, number) => ({ text: `secret${number}x`, spans: [], meta: "-".repeat(size) }));
  await notes.tagBatch(texts, { review: true });
  const [shuffled] = fc.sample(fc.shuffledSubarray(texts, { minLength: count }), { seed: 2, numRuns: 1 });
  await notes.learnAll(shuffled);
  const { examples } = await notes.examples({ limit: count });
  let [kept] = fc.sample(fc.shuffledSubarray(examples, { minLength: count }), { seed: 3, numRuns: 1 });
  while (kept.length > 0) {
    await notes.forget(kept.slice(0, count / 10).map(({ id }) => id));
    kept = kept.slice(count / 10);
    const onDisk = new Set(bytesOnDisk(db).match(/secret\d+x/g));
    expect([...onDisk].sort()).toEqual(kept.map(({ text }) => text).sort());
  }
});

test("a deleted collection leaves no text", async () => {
  const server = await startServer();
  await server.teach(addresses(200));
  await server.ok("DELETE", PLACES);
  expect(bytesOnDisk(server.db)).not.toContain("Orchard");
});

test("the database, its side files and a backup are for their owner alone", async () => {
  const server = await startServer({ before: "umask 0" });
  await server.teach(addresses(2));
  await runCli(server.db, "backup", `${server.db}.copy`);
  const folder = dirname(server.db);
  const modes = readdirSync(folder).map((file) => [file, statSync(join(folder, file)).mode & 0o777]);
  expect(Object.fromEntries(modes)).toEqual({
    "test.db": 0o600,
    "test.db-shm": 0o600,
    "test.db-wal": 0o600,
    "test.db.copy": 0o600,
  });
});
