import { execFileSync } from "node:child_process";
import { chmodSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import Sqlite from "better-sqlite3";
import { expect, test } from "vitest";
import { FORMAT_VERSION } from "../../src/store/connection.ts";
import { address, addresses, PROBES } from "../support/addresses.ts";
import { newDatabasePath } from "../support/folder.ts";
import { PLACES, startServer } from "../support/server.ts";
import { answersOf, learnedAfresh, openWorkspace, taughtCollection } from "../support/workspace.ts";

async function closedDatabase(examples: number): Promise<string> {
  const db = newDatabasePath();
  const workspace = openWorkspace(db);
  await taughtCollection(workspace, examples);
  await workspace.close();
  return db;
}

function runSql(db: string, statement: string) {
  const sqlite = new Sqlite(db);
  const result = sqlite.prepare(statement).run();
  sqlite.close();
  return result;
}

test("when the disk takes no more, the reply says so and memory does not run ahead", async () => {
  const server = await startServer({ db: await closedDatabase(3), before: "ulimit -f 1000" });
  let taught = 3;
  let reply = await server.send("POST", `${PLACES}/examples`, address(taught));
  while (reply.status === 200) reply = await server.send("POST", `${PLACES}/examples`, address(++taught));
  expect(reply.body).toMatchObject({ status: 507, detail: expect.stringContaining("free space") });
  const bulk = await server.lines(`${PLACES}/examples`, addresses(50, taught));
  expect(bulk).toMatchObject([{ status: 507, fatal: true }]);

  const fresh = learnedAfresh(addresses(taught));
  const texts = [...PROBES, address(taught).text];
  expect(await server.lines(`${PLACES}/tag`, texts)).toEqual(texts.map((text) => fresh.tag(text)));
  expect(await server.ok("GET", `${PLACES}/grammars`)).toEqual({ grammars: fresh.grammars() });
  await server.stop("SIGKILL");
  expect(await (await openWorkspace(server.db).collection("places")).info()).toMatchObject({ examples: taught });
});

test("a locked database refuses a write after a wait, and goes on tagging meanwhile", async () => {
  const server = await startServer({ db: await closedDatabase(3) });
  const other = new Sqlite(server.db).exec("BEGIN IMMEDIATE");
  let waiting = true;
  const write = server.send("POST", `${PLACES}/examples`, { text: "zz", type: "new" }).finally(() => (waiting = false));
  for (const text of PROBES) await server.ok("POST", `${PLACES}/tag`, { text });
  expect(waiting).toBe(true);
  expect((await write).body).toMatchObject({ status: 503, detail: expect.stringContaining("locked") });
  expect((await server.ok("POST", `${PLACES}/tag`, { text: "zz" })).spans).not.toMatchObject([{ label: "new" }]);
  other.close();
  await server.ok("POST", `${PLACES}/examples`, { text: "zz", type: "new" });
});

test("a read-only database tags, and refuses a write", async () => {
  const db = await closedDatabase(3);
  chmodSync(dirname(db), 0o777);
  chmodSync(db, 0o444);
  // File modes do not bind root, so the script gives that up once it has loaded the package.
  const script = `const { Workspace } = await import(${JSON.stringify(new URL("../../dist/index.js", import.meta.url))});
    await (await new Workspace(${JSON.stringify(`${db}.other`)}).create("first")).tag("x");
    if (process.getuid() === 0) process.setuid(65534);
    const places = await new Workspace(${JSON.stringify(db)}).collection("places");
    await places.learn({ text: "zz", type: "new" }).catch((error) => console.log(error.kind, error.message));
    console.log((await places.info()).types.some(({ type }) => type === "new"), (await places.tag("2 Church Road")).text);`;
  const output = execFileSync(process.execPath, ["--input-type=module", "-e", script], { encoding: "utf8" });
  expect(output).toMatch(/^storage .*read-only.*\nfalse 2 Church Road\n$/);
});

test("a restart gives the same answers from its snapshot, and a damaged one is rebuilt", async () => {
  const db = await closedDatabase(200);
  const expected = await answersOf(learnedAfresh(addresses(200)));
  const reopened = async () => {
    const workspace = openWorkspace(db);
    const answers = await answersOf(await workspace.collection("places"));
    await workspace.close();
    return answers;
  };
  expect(runSql(db, "UPDATE snapshot_parts SET bytes = substr(bytes, 1, length(bytes) - 9)").changes).toBeGreaterThan(
    0,
  );
  expect(await reopened()).toEqual(expected);
  // With the examples' spans gone, only the snapshot that was stored again can give these answers.
  runSql(db, "UPDATE examples SET spans = '[]'");
  expect(await reopened()).toEqual(expected);
});

test("a newer database, another program's, or no database at all is refused, untouched", async () => {
  const newer = await closedDatabase(1);
  runSql(newer, `PRAGMA user_version = ${FORMAT_VERSION + 1}`);
  const foreign = newDatabasePath();
  runSql(foreign, "CREATE TABLE notes (note)");
  const sheet = newDatabasePath();
  writeFileSync(sheet, "name,town\n".repeat(100));
  for (const [db, cause] of [
    [newer, "newer fragtag"],
    [foreign, "another program's database"],
    [sheet, "not a SQLite database"],
  ]) {
    const before = readFileSync(db);
    await expect(openWorkspace(db).create("x")).rejects.toThrow(cause);
    expect(readFileSync(db).equals(before)).toBe(true);
  }
  await expect(startServer({ db: newer })).rejects.toThrow("newer fragtag");
});
