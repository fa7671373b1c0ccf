import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { restoreModel } from "../../src/bundled/models.ts";
import { regexExamples } from "../../src/collection/regex-runner.ts";
import { address, addresses, PROBES } from "../support/addresses.ts";
import { newDatabasePath } from "../support/folder.ts";
import { answersOf, learnedAfresh, openWorkspace, taughtCollection } from "../support/workspace.ts";

test("an export leaves out an example that is forgotten after its page was read", async () => {
  const places = await taughtCollection(openWorkspace(":memory:"), 600);
  const exporting = places.export();
  await setImmediate();
  await places.forget(1);
  expect((await exporting).examples).toMatchObject(addresses(599, 1));
});

test("a snapshot holds the version that it names, though teaching goes on while it is taken", async () => {
  const places = await taughtCollection(openWorkspace(":memory:"), 200);
  const [{ version, bytes }] = await Promise.all([places.snapshot(), places.learnAll(addresses(20, 200))]);
  const model = restoreModel(bytes);
  expect(PROBES.map((text) => model.tag(text))).toEqual(await answersOf(learnedAfresh(addresses(version))));
});

test("a load that another process's forgetting overtakes does not bring the example back", async () => {
  const db = newDatabasePath();
  const writer = await taughtCollection(openWorkspace(db), 200);
  await writer.settle();
  const reader = openWorkspace(db);
  await reader.list();
  const loading = reader.collection("places");
  await setImmediate();
  await writer.forget(1);
  const places = await loading;
  expect([...(await places.model()).examples()]).toMatchObject(addresses(199, 1));
  await places.settle();
  expect(await answersOf(places)).toEqual(await answersOf(learnedAfresh(addresses(199, 1))));
});

test("following another process's forgetting on a starter keeps the starter's own examples", async () => {
  const db = newDatabasePath();
  const writer = await openWorkspace(db).collection("forum");
  const shipped = [...(await writer.model()).examples()];
  const [{ id }] = [await writer.learn(address(0)), await writer.learn(address(1))];
  const reader = await openWorkspace(db).collection("forum");
  await reader.model();
  await writer.forget(id);
  const held = [...(await reader.model()).examples()];
  expect(held.length).toBe(shipped.length + 1);
  expect(held.at(-1)).toMatchObject(address(1));
});

test("a regex job gets the later version of an example that is corrected while it reads them", async () => {
  const { text, spans } = address(0);
  const model = await (await taughtCollection(openWorkspace(":memory:"), 2)).model();
  const read = [...model.examples(), { text, spans: spans.filter(({ label }) => label !== "city") }];
  const examples = await regexExamples({ ...model, types: () => model.types(), examples: () => read.values() }, "city");
  expect(examples.map((example) => [example.text, example.spans.length])).toEqual([
    [address(1).text, 1],
    [text, 0],
  ]);
});

test("a load that closing overtakes says that the database has been closed", async () => {
  const db = newDatabasePath();
  await (await taughtCollection(openWorkspace(db), 200)).settle();
  const reader = openWorkspace(db);
  await reader.list();
  const outcome = reader.collection("places").catch((error) => error);
  await setImmediate();
  await reader.close();
  expect(await outcome).toMatchObject({ kind: "storage", message: `The database ${db} has been closed.` });
});
