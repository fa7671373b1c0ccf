import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { EXPORT_VERSION } from "../../src/formats/collection-export.ts";
import { type Collection, readCollection, writeCollection } from "../../src/index.ts";
import { FORMAT_VERSION } from "../../src/store/connection.ts";
import { fromNdjson } from "../support/addresses.ts";
import { newDatabasePath } from "../support/folder.ts";
import { openWorkspace } from "../support/workspace.ts";

const FIXTURES = new URL("../../fixtures/stored/", import.meta.url);
const files = readdirSync(FIXTURES);
const read = (file: string) => readFileSync(new URL(file, FIXTURES));

async function expectWhole(places: Collection) {
  const [, ...original] = fromNdjson(read("export-1.jsonl").toString());
  const [, ...now] = fromNdjson([...writeCollection(await places.export())].join(""));
  expect(now).toMatchObject(original);
  expect(await places.info()).toMatchObject({ examples: 14, automatic: 1, queued: 2 });
  expect((await places.tag("Café 😀 Zürich")).spans).toMatchObject([{ start: 7, end: 13, label: "city" }]);
  expect(await places.score("3 medlar", "order")).toMatchObject([{ membership: 1 }]);
  expect(await places.regex("postcode")).toMatchObject({ f1: 1, stale: false });
  expect(await places.learn({ text: "Unit 9 Hull", type: "address" })).toMatchObject({ reviewed: true });
}

test.each(files.filter((file) => file.startsWith("database-")))("%s opens whole", async (file) => {
  const db = newDatabasePath();
  writeFileSync(db, gunzipSync(read(file)));
  const workspace = openWorkspace(db);
  const places = await workspace.collection("places");
  expect(await places.review.history()).toMatchObject([{ accepted: false }]);
  await expectWhole(places);
  const starter = await workspace.collection("address-uk");
  expect((await starter.tag("Nook 7 Hull")).spans.map(({ label }) => label)).toEqual(["address", "name", "city"]);
  expect((await starter.info()).types.map(({ type }) => type)).toContain("po_box");
});

test.each(files.filter((file) => file.startsWith("export-")))("%s imports whole", async (file) => {
  await expectWhole(await openWorkspace(newDatabasePath()).import(await readCollection([read(file)])));
});

test("today's formats have their fixtures, and the format version counts the migrations", () => {
  expect(files).toEqual(
    expect.arrayContaining([`database-${FORMAT_VERSION}.sqlite.gz`, `export-${EXPORT_VERSION}.jsonl`]),
  );
  const migrations = readdirSync(new URL("../../migrations", import.meta.url)).filter((file) => file.endsWith(".sql"));
  expect(migrations).toHaveLength(FORMAT_VERSION);
});
