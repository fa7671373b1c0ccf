import { createReadStream } from "node:fs";
import { describe, expect, test } from "vitest";
import { readExamples } from "./read-examples.ts";

/** Each row as its labelled words, or as its report. */
async function read(source, options = {}) {
  const rows = [];
  for await (const batch of readExamples(typeof source === "string" ? [Buffer.from(source)] : source, options)) {
    for (const { example, line, error, skipped } of batch) {
      const words = ({ start, end, label }) => `${label}=${[...example.text].slice(start, end).join("")}`;
      rows.push(example ? example.spans.map(words).join("/") : `${skipped ? "skip" : "bad"} ${line}: ${error}`);
    }
  }
  return rows;
}
const fixture = (name, options = {}) => read(createReadStream(`fixtures/${name}`), { name, ...options });
const json = (value, options = {}) => read(JSON.stringify(value), { format: "jsonl", ...options });
const like = (pattern) => expect.stringMatching(pattern);

const LABELLED = [
  "house_number=12/street=Elm Street/city=Dover",
  "house_number=4/street=Rue Émile Zola/city=Saint Helier",
  "unit=Flat # 2/street=Mill & Dock Lane",
];

describe("label formats", () => {
  test.each([
    ["spans.jsonl", []],
    ["prodigy.jsonl", [like(/^skip 4: .*reject/), like(/^skip 5: .*ignore/)]],
    ["spacy.json", []],
    ["doccano.jsonl", [like(/^skip 4: .*--keep-empty/)]],
    ["doccano-relations.jsonl", []],
    ["label-studio.json", [like(/^skip \d+: Item 4: .*cancelled/)]],
    ["label-studio-utf-16.json", []],
    ["label-studio-min.json", []],
    ["iob2.conll", []],
    ["parserator.xml", []],
  ])("%s gives the same spans, by name and from a pipe", async (name, reports) => {
    expect(await fixture(`labels/${name}`)).toEqual([...LABELLED, ...reports]);
    expect(await fixture(`labels/${name}`, { name: undefined })).toEqual([...LABELLED, ...reports]);
  });

  test("a RegexGenerator dataset needs a type, and its unannotated text is not taught as negative", async () => {
    await expect(fixture("labels/regex-generator.json")).rejects.toThrow(/--type/);
    const streets = LABELLED.map((row) => row.split("/")[1]);
    expect(await fixture("labels/regex-generator.json", { type: "street" })).toEqual(streets);

    const item = { string: "DE 19901 or 19902", match: [{ start: 3, end: 8 }], unmatch: [{ start: 0, end: 3 }] };
    const batch = await readExamples([Buffer.from(JSON.stringify({ examples: [item] }))], { type: "zip" }).next();
    expect(batch.value.map((row) => row.example.text)).toEqual(["DE 19901"]);
  });

  test("--offsets overrides a tool's unit", async () => {
    const row = { text: "👩‍👩‍👧 12 Elm", label: [[2, 4, "n"]] };
    expect(await json(row, { offsets: "graphemes" })).toEqual(["n=12"]);
    expect(await json(row)).toEqual([like(/^bad 1: .*--offsets/)]);
  });

  test.each([
    [{ text: "a b", label: ["positive"] }, /^bad.*class for the whole text/],
    [{ text: "a b", annotations: [{ label: 3, start_offset: 0, end_offset: 1 }] }, /^bad.*is a number/],
    [{ text: "a b", marks: [[0, 1, "x"]] }, /^bad.*"marks"/],
    [{ text: "a b", spans: [{ start: 0, end: 9, label: "x" }] }, /^bad.*outside the text/],
    [{ text: "a b", spans: [], answer: "accept", _view_id: "ner" }, /^skip.*one suggestion/],
    [{ data: { text: "a b" }, annotations: [] }, /^skip.*no annotation/],
  ])("%j is reported", async (row, report) => {
    expect(await json(row)).toEqual([like(report)]);
  });

  test("Label Studio annotations must agree, unless one is the ground truth", async () => {
    const by = (label, rest = {}) => ({
      result: [{ type: "labels", value: { start: 0, end: 1, labels: [label] } }],
      ...rest,
    });
    const task = (...annotations) => json({ data: { text: "a b" }, annotations });
    expect(await task(by("x"), by("x"), by("y", { was_cancelled: true }))).toEqual(["x=a"]);
    expect(await task(by("x"), by("y"))).toEqual([like(/disagree/)]);
    expect(await task(by("x"), by("y", { ground_truth: true }))).toEqual(["y=a"]);
  });

  test.each([
    ["IOB1", "a I-x-y\nb I-x-y\nc B-x-y\nd O"],
    ["IOE2", "a I-x-y\nb E-x-y\nc E-x-y\nd O"],
    ["IOBES", "# a comment\na NN B-x-y\nb NN E-x-y\nc NN S-x-y\nd NN O"],
    ["BILOU", "a\tB-x-y\r\nb\tL-x-y\r\nc\tU-x-y\r\nd\tO\r\n"],
    ["spaCy's .iob", "a|B-x-y b|NN|I-x-y c|B-x-y d|O"],
  ])("CoNLL in %s", async (_, content) => {
    expect(await read(content, { format: "conll" })).toEqual(["x-y=a b/x-y=c"]);
  });

  test("a CoNLL line without a tag spoils only its record", async () => {
    expect(await read("a B-x\nb\n\nc B-x\n", { format: "conll" })).toEqual([like(/^bad 2:/), "x=c"]);
  });

  test("plain lines need a type, and broken XML names its line", async () => {
    expect(await read("4 Mill Lane\n", { type: "address" })).toEqual(["address=4 Mill Lane"]);
    await expect(read("4 Mill Lane\n")).rejects.toThrow(/--type/);
    await expect(read("<a>\n<b><c>x</b></a>")).rejects.toThrow(/Line 2 is not valid XML/);
  });
});

describe("a cleaned table", () => {
  const CLEANED = [
    "house_number=12/street=London Road/city=London/postcode=SW1A 2AA",
    "name=Café Rémy’s/house_number=4/street=Mill Lane/city=Ipswich/postcode=IP1 3BX",
    "house_number=7/street=high street/city=leeds/postcode=ls14ap",
    'name=The "Old" Forge/house_number=9/street=Quay Side/city=Whitby',
  ];
  const csv = (content, options = {}) => read(content, { format: "csv", delimiter: ";", ...options });

  test.each(["clean.csv", "header-spelling.csv", "title.csv", "quoted-line-breaks.csv", "utf-16.tsv"])(
    "%s has its values located in the text",
    async (name) => {
      expect(await fixture(`tables/${name}`, { column: "address" })).toEqual(CLEANED);
    },
  );

  test.each([
    ["text;city;state\nNew York, New York;New York;New York", "city=New York/state=New York"],
    ["text;unit;number\nApt5, 51 Elm St;5;51", "unit=5/number=51"],
    ["text;whole;street\nat 4 Mill Ln. now;4 Mill Ln.;Mill Ln.", "whole=4 Mill Ln./street=Mill Ln."],
    ["text;number;zip\n12 Elm St 02134 120;12.0;2134", "number=12/zip=02134"],
    ["text;number\n4 Elm St;4E+00", "number=4"],
    ["text;city\nHull or York;Hull | York", "city=Hull/city=York"],
    ["text;city\n東京都港区芝公園;港区", "city=港区"],
    ["text;who\n'@ann hello;'@ann", "who=@ann"],
    ["text;city;city_tagged;confidence\nin Hull 1;in;Hull;1", "city=Hull"],
    ["text;city\nLondon Bridge, London;London", like(/^bad 2: .*more than once/)],
  ])("%j", async (content, row) => {
    expect(await csv(content)).toEqual([row]);
  });

  test("values that could be placed in very many ways are refused", async () => {
    const fields = (count) => ({ x: Array(count).fill("a") });
    expect(await json({ text: "a ".repeat(49_000), fields: fields(4_000) })).toEqual([like(/too many to locate/)]);
    expect(await json({ text: "a ".repeat(60), fields: fields(30) })).toEqual([like(/too often/)]);
  });

  test("with a type, a table needs no fields", async () => {
    expect(await csv("text;notes\nHull;", { type: "city" })).toEqual(["city=Hull"]);
  });

  test("columns that are not fields are named, and rows that do not fit are reported", async () => {
    const notes = [];
    const content = "text;Post Code;phone\nHull HU1;HU1;555\nYork YO1;YO1;556\nBath BA1;BA2;557\nEly CB7;;558";
    const rows = await csv(content, { types: ["postcode"], onNote: (note) => notes.push(note) });
    expect(rows).toEqual(["postcode=HU1", "postcode=YO1", like(/^bad 4: .*"BA2"/), like(/^skip 5/)]);
    expect(notes).toEqual([like(/"phone"/)]);
    await expect(csv(content, { fields: ["town"] })).rejects.toThrow(/"town"/);
    await expect(csv("text;phone\nHull;555")).rejects.toThrow(/--fields/);
  });
});
