import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { FragtagError } from "../errors.ts";
import { toExample } from "../text/example.ts";
import { readCollection, writeCollection } from "./collection-export.ts";
import { EXAMPLE_FORMATS } from "./detect.ts";
import { readExamples } from "./read-examples.ts";
import { readTexts } from "./read-texts.ts";

// For a long run: FUZZ_RUNS=50000 FUZZ_SEED=2 npx vitest run --project unit --testTimeout 0 src/formats/fuzz
const settings = { seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: Number(process.env.FUZZ_RUNS ?? 600) };

const files = ["labels", "tables", "texts"].flatMap((folder) =>
  readdirSync(`fixtures/${folder}`).map((name) => ({ name, bytes: readFileSync(`fixtures/${folder}/${name}`) })),
);
const exported = writeCollection({
  name: "a",
  terminals: [{ name: "t" }],
  rules: "x",
  examples: [{ text: "a b", spans: [{ start: 0, end: 1, label: "x" }] }],
  review: [{ text: "c" }],
  regexes: [{ type: "x" }],
});
files.push({ name: "export.jsonl", bytes: Buffer.from([...exported].join("")) });

const splinter = fc.oneof(
  fc
    .constantFrom(...'"\n\r\t,;|{}[]<>\\ -0'.split(""), "null", "__proto__", "🏠", "&x;", "1e999")
    .map((text) => Buffer.from(text)),
  fc.uint8Array({ maxLength: 2 }),
);

/** A fixture with a few bytes cut out or put in. */
const spliced = fc
  .tuple(fc.constantFrom(...files), fc.array(fc.tuple(fc.nat(), fc.nat(6), splinter), { maxLength: 4 }))
  .map(([{ name, bytes }, edits]) => ({
    name,
    bytes: edits.reduce((before, [at, cut, added]) => {
      const from = at % (before.length + 1);
      return Buffer.concat([before.subarray(0, from), added, before.subarray(from + cut)]);
    }, bytes),
  }));

/** A JSON fixture that still parses, with one value swapped for any other. */
const reshaped = fc
  .tuple(
    fc.constantFrom(...files.filter(({ name }) => name.includes(".json"))),
    fc.nat(),
    fc.jsonValue({ maxDepth: 2 }),
  )
  .map(([{ name, bytes }, place, other]) => {
    const values = name.endsWith("l") ? JSON.parse(`[${`${bytes}`.trim().split("\n")}]`) : [JSON.parse(`${bytes}`)];
    let count = 0;
    JSON.stringify(values, (_, value) => ++count && value);
    let left = place % count;
    const lines = values.map((value) => JSON.stringify(value, (_, inner) => (left-- === 0 ? other : inner)));
    return { name, bytes: Buffer.from(lines.join("\n")) };
  });

const damaged = fc.oneof(spliced, reshaped);
const options = fc.record(
  {
    format: fc.constantFrom(undefined, undefined, undefined, ...EXAMPLE_FORMATS),
    type: fc.constant("whole"),
    column: fc.constantFrom("address", "address", "2"),
    offsets: fc.constantFrom("utf-16", "graphemes"),
  },
  { requiredKeys: [] },
);

/** The rows, or "refused" for a `FragtagError`. Any other error fails the test. */
async function outcome(work) {
  try {
    if (work instanceof Promise) return await work;
    const rows = [];
    for await (const batch of work) rows.push(...batch);
    return rows;
  } catch (error) {
    if (error instanceof FragtagError) return "refused";
    throw error;
  }
}

function* cut(bytes, size) {
  for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
}

test.each([
  ["texts", readTexts],
  ["examples", readExamples],
])("damaged %s give valid rows or a message, however the bytes arrive", async (_, read) => {
  await fc.assert(
    fc.asyncProperty(damaged, options, fc.integer({ min: 1, max: 200 }), async ({ name, bytes }, given, size) => {
      const rows = await outcome(read([bytes], { name, ...given }));
      expect(await outcome(read(cut(bytes, size), { name, ...given }))).toEqual(rows);
      for (const row of rows === "refused" ? [] : rows) {
        expect(row.line).toBeGreaterThan(0);
        if (row.example) expect(row.example).toMatchObject(toExample(row.example));
        else expect(row.error ?? row.text).toBeTypeOf("string");
      }
    }),
    settings,
  );
});

test("a damaged export is refused, or can be written and read again", async () => {
  await fc.assert(
    fc.asyncProperty(damaged, async ({ bytes }) => {
      const collection = await outcome(readCollection([bytes]));
      if (collection === "refused") return;
      const again = [...writeCollection(collection)].join("");
      expect([...writeCollection(await readCollection([Buffer.from(again)]))].join("")).toBe(again);
    }),
    settings,
  );
});
