import { once } from "node:events";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { addresses, fromNdjson, toNdjson } from "../support/addresses.ts";
import { fixture, Shell } from "./run.ts";

const TEXT = "25 Mill Lane Ipswich IP1 1TW";
const fields = (record) => record.spans.map((span) => `${span.label}=${span.text}`);

test("a starter tags with no set-up, and leaves no file", async () => {
  const shell = new Shell();
  const record = await shell.json(["tag", "-c", "address-uk", "--text", TEXT]);
  expect(fields(record)).toContain("street=Mill Lane");
  expect(shell.files()).toEqual([]);
});

test("each record gives one back, in order, and a bad one gives its line and cause", async () => {
  const shell = await Shell.taught();
  const stdin = `${toNdjson([{ text: TEXT, id: 7, meta: { a: 1 } }, { text: "" }])}{oops\n${toNdjson([{ text: " 🏠\n" }])}`;
  const { stdout, stderr, code } = await shell.run(["tag", "-"], { stdin });
  const records = fromNdjson(stdout);
  expect(records).toMatchObject([{ text: TEXT, id: 7, meta: { a: 1 } }, { text: "" }, { line: 3 }, { text: " 🏠\n" }]);
  expect(fields(records[0])).toContain("postcode=IP1 1TW");
  expect(stderr).toMatch(/^stdin:3: error: Not valid JSON/);
  expect(code).toBe(1);
});

test("a tagged table keeps its columns and every row, and can be taught back", async () => {
  const shell = await Shell.taught();
  const file = shell.write("a.csv", `Shops\r\nAddress;Note\r\n${TEXT};=1+1\r\n;-2.5\r\na;b;c\r\n`);
  const { stdout, stderr } = await shell.run(["tag", file, "--column", "address", "--output", "csv"]);
  expect(parse(stdout, { columns: true })).toMatchObject([
    { Address: TEXT, Note: "'=1+1", address_tagged: TEXT, street: "Mill Lane", city: "Ipswich" },
    { Address: "", Note: "-2.5", street: "" },
    { Address: "a", Note: "b;c", confidence: "" },
  ]);
  expect(stderr).toMatch(/^a\.csv:5: error: The row has 3 cells/);

  await shell.json(["learn", shell.write("b.csv", stdout), "--column", "address", "-c", "copy"]);
  const [example] = await shell.records(["examples", "-c", "copy"]);
  expect(example.spans.map((span) => span.label)).toEqual(["address", "house_number", "street", "city", "postcode"]);
});

test("a file in another encoding is refused until it is named", async () => {
  const shell = await Shell.taught();
  const args = ["tag", fixture("tables/windows-1252.csv"), "--column", "address"];
  expect(await shell.run(args)).toEqual({ stdout: "", stderr: expect.stringContaining("--encoding"), code: 1 });
  expect((await shell.records([...args, "--encoding", "windows-1252"]))[1].text).toMatch(/^Café Rémy’s/);
});

test("several threads give the same bytes as one, and a closed pipe ends them quietly", async () => {
  const shell = await Shell.taught();
  const rows = addresses(40_000).map(({ text }, id) => (id % 9_000 === 8_999 ? { id } : { text, id }));
  const file = shell.write("large.jsonl", toNdjson(rows));
  expect(toNdjson(rows).length).toBeGreaterThan(2_000_000);
  const one = await shell.run(["tag", file, "--threads", "1"]);
  const two = await shell.run(["tag", file, "--threads", "2"]);
  expect(one.stdout.split("\n")).toHaveLength(rows.length + 1);
  expect(two.stdout === one.stdout).toBe(true);
  expect(two.stderr).toBe(one.stderr);

  const child = shell.start(["tag", file, "--threads", "2"]);
  await once(child.stdout, "data");
  child.stdout.destroy();
  expect(await Promise.all([text(child.stderr), once(child, "close")])).toEqual(["", [0, null]]);
});

test("a text that is too long for the collection's types is reported in its place", async () => {
  const shell = await Shell.taught();
  const spans = Array.from({ length: 300 }, (_, at) => ({ start: 2 * at, end: 2 * at + 1, label: `t${at}` }));
  await shell.output(["learn", shell.write("types.jsonl", toNdjson([{ text: "x ".repeat(300), spans }]))]);
  const { stdout, stderr, code } = await shell.run([
    "tag",
    shell.write("long.txt", `${"-".repeat(90_000)}\n${TEXT}\n`),
  ]);
  expect(fromNdjson(stdout)).toMatchObject([
    { line: 1, error: expect.stringContaining("90000 tokens") },
    { text: TEXT },
  ]);
  expect(stderr).toContain("long.txt:1: error");
  expect(code).toBe(1);
});

test("a line is answered before the next is sent", async () => {
  const child = (await Shell.taught()).start(["tag"]);
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  for (const sent of [TEXT, "Hull"]) {
    child.stdin.write(`${sent}\n`);
    expect(JSON.parse((await lines.next()).value).text).toBe(sent);
  }
  child.stdin.end();
  expect(await once(child, "close")).toEqual([0, null]);
});

test("output for reading is coloured only where wanted, and never obeys the text", async () => {
  const shell = await Shell.taught();
  const args = ["tag", "--text", `${TEXT} it's \x1b[2J`, "--pretty", "--explain"];
  const plain = await shell.output(args, { env: { FORCE_COLOR: "1", NO_COLOR: "1", CI: "1" } });
  expect(plain).not.toContain("\x1b");
  expect(plain).toMatch(/street +Mill Lane/);
  expect(plain).toContain(`fragtag learn -c default --text '${TEXT} it'\\''s`);
  const coloured = await shell.output(args, { env: { FORCE_COLOR: "1" } });
  expect(coloured).toContain("mMill Lane\x1b[39m");
  expect(coloured).not.toContain("\x1b[2J");
});
