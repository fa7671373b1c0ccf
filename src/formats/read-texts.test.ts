import { createReadStream } from "node:fs";
import { describe, expect, test } from "vitest";
import { readTexts } from "./read-texts.ts";
import { FILE_LIMITS } from "./rows.ts";

async function read(source, options = {}) {
  const rows = [];
  for await (const batch of readTexts(typeof source === "string" ? [Buffer.from(source)] : source, options)) {
    rows.push(...batch);
  }
  return rows;
}
const texts = async (source, options) => (await read(source, options)).map((row) => row.text ?? row.error);
const table = async (name, options = {}) =>
  (await read(createReadStream(`fixtures/tables/${name}`), { name, column: "address", ...options })).map(
    ({ text, id, meta }) => ({ text, id, meta }),
  );

describe("tables as people save them", () => {
  test("the clean file gives each text with its id and other cells", async () => {
    expect((await table("clean.csv"))[1]).toEqual({
      text: "Café Rémy’s, 4 Mill Lane, Ipswich IP1 3BX",
      id: "2",
      meta: { name: "Café Rémy’s", house_number: "4", street: "Mill Lane", city: "Ipswich", postcode: "IP1 3BX" },
    });
  });

  test.each([
    ["bom.csv"],
    ["crlf.csv"],
    ["semicolons.csv"],
    ["tabs.tsv"],
    ["header-spelling.csv"],
    ["empty-rows.csv"],
    ["title.csv"],
    ["utf-16.tsv"],
    ["windows-1252.csv", "windows-1252"],
    ["utf-16-no-bom.csv", "utf-16le"],
    ["bom.csv", "windows-1252"],
  ])("%s %s reads as the clean file", async (name, encoding) => {
    expect(await table(name, { encoding })).toEqual(await table("clean.csv"));
  });

  test.each([
    ["windows-1252.csv", /Line 3 .*--encoding/],
    ["utf-16-no-bom.csv", /Line \d .*--encoding/],
  ])("%s is refused without its encoding", async (name, message) => {
    await expect(table(name)).rejects.toThrow(message);
  });

  test("a quoted line break stays in its cell, and later rows keep their line numbers", async () => {
    const rows = await read(createReadStream("fixtures/tables/quoted-line-breaks.csv"), { column: "address" });
    expect(rows[0].text).toBe("12 London Road\nLondon SW1A 2AA");
    expect(rows.map((row) => row.line)).toEqual([2, 4, 7, 8]);
  });

  test.each([
    ["Excel's sep line", "sep=;\nid;text\n1;a, b\n", {}],
    ["one column with unquoted commas", "text\na, b\n", {}],
    ["spaces before quoted cells", 'id, text\n1, "a, b"\n', {}],
    ["spaces after quoted cells", 'id,text\n1,"a, b" \n', {}],
    ["a title that names the column", "Text, by region\nid;text\n1;a, b\n", {}],
    ["a title in cells that name the column", 'Report,text\nid,text,x\n1,"a, b",3\n', {}],
    ["a later cell with the column's name", ',text,kind\n0,"a, b",text\n', {}],
    ["a repeated header", "id;text\n1;a, b\nid;text\n", {}],
    ["bars", "id|text\n1|a, b\n", {}],
    ["a column by number", "Shops\nx;y\n1;a, b\n", { column: "2" }],
    ["no header", "1\ta, b\n", { column: "2", header: false }],
    ["another delimiter", "id~text\n1~a, b\n", { delimiter: "~" }],
    ["old Mac line ends", 'id,text\r1,"a, b"\r', {}],
  ])("%s", async (_, content, options) => {
    expect(await texts(content, { format: "csv", ...options })).toEqual(["a, b"]);
  });

  test("a text in a one-column table is not taken for its header", async () => {
    expect(await texts("text\ncall, text, write\nb\nc\n", { format: "csv" })).toEqual(["call, text, write", "b", "c"]);
  });

  test("stray quotes are text, unless they swallow rows", async () => {
    const format = "tsv";
    expect(await texts('id\ttext\n1\t"Elms" 5" pipe\n', { format })).toEqual(['"Elms" 5" pipe']);
    expect(await texts('id\ttext\n1\t"a\n2\tb "c\n3\td\n', { format })).toEqual([expect.stringMatching(/line 3/), "d"]);
    await expect(read('id\ttext\n1\ta\n2\t"b\n3\tc\n', { format })).rejects.toThrow(/line 3 and is never closed/);
  });

  test("a row with too many cells is reported, not shifted", async () => {
    const rows = await read("id,text\n1,4 Mill Lane, Ipswich\n2,b,,\n3\n", { format: "csv" });
    expect(rows).toMatchObject([{ line: 2, error: expect.stringMatching(/3 cells/) }, { text: "b" }, { text: "" }]);
  });

  test("a missing or repeated column names the option", async () => {
    await expect(read("id;where\n1;a, b\n", { format: "csv" })).rejects.toThrow(/--column.*"id", "where"/);
    await expect(read("Text,TEXT\na,b\n", { format: "csv" })).rejects.toThrow(/Columns 1 and 2/);
  });
});

describe("lines and JSON", () => {
  test("input without a name is JSON Lines if it opens with an object", async () => {
    expect(await texts('\n{"text":"a"}\n\n{"text":"b"}')).toEqual(["a", "b"]);
    expect(await texts("{draft} a \r\n\r\n[b]")).toEqual(["{draft} a ", "[b]"]);
    expect(await texts('[\n {"text": "a]"},\n "b"\n]')).toEqual(["a]", "b"]);
  });

  test("a NUL is text, unless it shows that the file is UTF-16", async () => {
    expect(await texts("a\nb\0\n")).toEqual(["a", "b\0"]);
    await expect(read([Buffer.from("中中\n中", "utf16le")])).rejects.toThrow(/--encoding/);
  });

  test("a bad line is reported in its place", async () => {
    const rows = await read(`{"text":"a"}\n{oops\n{"text":5}\n{"text":"${"x".repeat(100_001)}"}\n{"text":"b"}\n`);
    expect(rows.map((row) => row.text ?? row.line)).toEqual(["a", 2, 3, 4, "b"]);
  });

  test("a line past the limit is refused before it ends", async () => {
    function* endless() {
      for (;;) yield Buffer.alloc(FILE_LIMITS.lineLength / 4, "x");
    }
    const first = await readTexts(endless(), { format: "lines" }).next();
    expect(first.value).toEqual([{ line: 1, error: expect.stringMatching(/longer than the limit/) }]);
    const rows = await read(`${"x".repeat(FILE_LIMITS.lineLength + 1)}\nb`, { format: "lines" });
    expect(rows[1]).toEqual({ line: 2, text: "b" });
  });

  test("a long integer id keeps its digits", async () => {
    const [row] = await read('{"text":"12345678901234567890 \\"","id":1234567890123456789,"meta":{"n":1e30}}');
    expect(row).toMatchObject({ text: '12345678901234567890 "', id: "1234567890123456789", meta: { n: 1e30 } });
  });

  test("meta too deep to write out again is refused", async () => {
    const [row] = await read(`{"text":"a","meta":${"[".repeat(50_000)}${"]".repeat(50_000)}}`);
    expect(row.error).toMatch(/levels deep/);
  });

  test("an array that is cut short throws", async () => {
    await expect(read('[{"text":"a"},{"text":"b"}', { format: "json" })).rejects.toThrow(/cut short/);
  });
});
