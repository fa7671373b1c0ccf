import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readCollection, writeCollection } from "./collection-export.ts";
import { writeExamples } from "./write-examples.ts";
import { toJsonLines } from "./write-records.ts";
import { tableHeader, tableRows } from "./write-table.ts";

test("the record writer gives the bytes of JSON.stringify", () => {
  const text = fc.oneof(
    fc.string({ size: "medium" }),
    fc.string({ unit: "binary" }),
    fc.constant("\ud800 é".repeat(9000)),
  );
  const share = fc.oneof(
    fc.nat(10_000).map((n) => n / 10_000),
    fc.double({ min: 0, max: 1 }),
  );
  const extra = fc.option(fc.jsonValue({ maxDepth: 2 }), { nil: undefined });
  const span = fc.tuple(fc.nat(), fc.nat(), text, share, share, fc.option(fc.nat(200), { nil: undefined }), extra);
  const record = fc.tuple(text, share, fc.array(span), extra, extra).map(([text, confidence, spans, id, meta]) => {
    const characters = [...text];
    const tagged = spans.map(([a, b, label, membership, confidence, parent, explain]) => {
      const [start, end] = [a, b].map((n) => n % (characters.length + 1)).sort((x, y) => x - y);
      const words = characters.slice(start, end).join("");
      return { start, end, label: label.slice(0, 100), text: words, membership, confidence, parent, explain };
    });
    return { text, confidence, spans: tagged, id, meta };
  });
  const rows = fc.array(fc.oneof(record, fc.record({ line: fc.nat(), error: text })), { maxLength: 4 });
  fc.assert(
    fc.property(rows, (batch) => {
      const expected = batch.map((row) => `${JSON.stringify(row)}\n`).join("");
      const size = Buffer.byteLength(expected);
      expect(Buffer.from(toJsonLines(batch)).toString()).toBe(expected);
      for (const spare of [size, size + 9, size >> 1].map((length) => new SharedArrayBuffer(length))) {
        const written = toJsonLines(batch, spare);
        expect(Buffer.from(written).toString()).toBe(expected);
        expect(written.buffer === spare).toBe(spare.byteLength >= size);
      }
    }),
    { seed: 1, numRuns: 150 },
  );
});

describe("table output", () => {
  const shape = { table: { columns: ["City", "text"], textColumn: 1 }, types: ["city", "who"], delimiter: "," };
  const write = (cells, spans) =>
    parse(tableHeader(shape) + tableRows(shape, [{ line: 2, text: cells[1], cells }], [{ confidence: 0.5, spans }]));

  test("keeps the user's columns, and never reuses their names", () => {
    const spans = ["Hull", "York"].map((text) => ({ label: "city", text }));
    expect(write(["-1.25", "Hull,\nYork"], spans)).toEqual([
      ["City", "text", "city_tagged", "who", "confidence"],
      ["-1.25", "Hull,\nYork", "Hull | York", "", "0.5"],
    ]);
  });

  test.each(["=1+1", "+44 1473", "-1+2", "@SUM(A1)", " =1", "\tx"])("%j stays text", (text) => {
    expect(write([text, text], [{ label: "who", text }])[1]).toEqual([`'${text}`, `'${text}`, "", `'${text}`, "0.5"]);
  });
});

const EXAMPLE = {
  text: "🏠 Apt5, Mill Lane",
  spans: [
    { start: 2, end: 17, label: "address" },
    { start: 5, end: 6, label: "unit" },
    { start: 8, end: 17, label: "street name" },
  ],
};

test("CoNLL output holds the innermost spans, with every character", () => {
  expect([...writeExamples([EXAMPLE], "conll")]).toEqual([
    "🏠\tO\nApt\tO\n5\tB-unit\n,\tO\nMill\tB-street_name\nLane\tI-street_name\n\n",
  ]);
});

describe("the collection export", () => {
  const collection = {
    name: "shops",
    starter: "address-uk",
    terminals: [{ name: "chain", words: ["Co-op"] }],
    rules: "# chains\r\nshop = chain\n",
    examples: [
      { ...EXAMPLE, id: 7, meta: { from: "a\u2028b" }, automatic: false },
      { text: "none\r\n\0", spans: [], automatic: true },
    ],
    review: [{ text: "Hull", id: "x" }],
    regexes: [{ type: "unit", pattern: "\\d+" }],
  };
  const lines = [...writeCollection(collection)];
  const read = (parts) => readCollection(parts.map((part) => Buffer.from(part)));

  test("comes back whole", async () => {
    expect(await read(lines)).toEqual(collection);
  });

  test.each([
    [lines.slice(0, -1), /cut short/],
    [[...lines, ...lines], /one collection at a time/],
    [lines.slice(1), /not a collection export/],
    [lines.with(0, lines[0].replace('"version":1', '"version":2')), /version 2.*Upgrade/],
    [lines.with(2, '{"example":{"text":"a","spans":[{"start":0,"end":2,"label":"x"}]}}\n'), /Line 3: .*outside/],
    [[], /empty/],
  ])("is refused when damaged (%#)", async (parts, message) => {
    await expect(read(parts)).rejects.toThrow(message);
  });
});
