import { writeFileSync } from "node:fs";
import Sqlite from "better-sqlite3";
import { expect, test } from "vitest";
import { address, addresses, fromNdjson, PROBES, toNdjson } from "../support/addresses.ts";
import { PLACES, runCli, startServer } from "../support/server.ts";
import { learnedAfresh, openWorkspace } from "../support/workspace.ts";

test("the command line and a server write at once, and each sees all of it", async () => {
  const server = await startServer();
  await server.teach([]);
  writeFileSync(`${server.db}.jsonl`, toNdjson(addresses(400, 10_000)));
  let running = true;
  const cli = runCli(server.db, "learn", `${server.db}.jsonl`, "-c", "places").finally(() => (running = false));
  let taught = 0;
  while (running) await server.ok("POST", `${PLACES}/examples`, address(taught++));
  await cli;

  const stored = fromNdjson(await server.ok("GET", `${PLACES}/export?format=jsonl`));
  expect(stored).toHaveLength(400 + taught);
  const fresh = learnedAfresh(stored);
  expect(await server.lines(`${PLACES}/tag`, PROBES)).toEqual(PROBES.map((text) => fresh.tag(text)));
  const { stdout } = await runCli(server.db, "tag", "-c", "places", "--text", PROBES[0]);
  expect(JSON.parse(stdout)).toEqual(fresh.tag(PROBES[0]));
});

test("the server's next answer shows what another process has forgotten or deleted", async () => {
  const server = await startServer();
  const [{ id }] = await server.teach([{ text: "zz", type: "odd" }, ...addresses(3)]);
  const other = openWorkspace(server.db);
  await (await other.collection("places")).forget(id);
  expect((await server.ok("GET", PLACES)).types.map(({ type }) => type)).not.toContain("odd");
  await other.delete("places");
  await other.create("places");
  expect(await server.ok("GET", PLACES)).toMatchObject({ examples: 0, types: [] });
});

test("the next tag request shows what another process has taught", async () => {
  const server = await startServer();
  await server.teach(addresses(3));
  const places = await openWorkspace(server.db).collection("places");
  for (const type of ["odd", "even", "prime"]) {
    await places.learn({ text: "zz top", type });
    expect((await server.ok("POST", `${PLACES}/tag`, { text: "zz top" })).spans).toMatchObject([{ label: type }]);
  }
});

test("a backup made during a bulk load is whole and consistent", async () => {
  const server = await startServer();
  let taught = (await server.teach(addresses(20))).length;
  const copy = `${server.db}.copy`;
  let running = true;
  const backup = runCli(server.db, "backup", copy).finally(() => (running = false));
  while (running) taught += (await server.teach(addresses(20, taught))).length;
  await backup;

  const sqlite = new Sqlite(copy);
  expect(sqlite.pragma("integrity_check", { simple: true })).toBe("ok");
  sqlite.close();
  const places = await openWorkspace(copy).collection("places");
  const { examples, version } = await places.info();
  expect(examples).toBeGreaterThanOrEqual(20);
  expect(version).toBe(examples);
  expect((await places.export()).examples).toMatchObject(addresses(examples));
  await expect(openWorkspace(server.db).backup(copy)).rejects.toThrow("already exists");
});
