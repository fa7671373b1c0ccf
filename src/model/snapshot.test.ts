import fc from "fast-check";
import { expect, test } from "vitest";
import { detached, packSnapshot, unpackingSteps, unpackSnapshot } from "./snapshot.ts";

const filled = (length: number) => Array.from({ length }, (_, index) => index * 7);
/** Either side of the lengths at which an array gets frames of its own, and then a second frame. */
const lengths = fc.constantFrom(0, 3, 999, 1_000, 1_001, 16_384, 16_385);
const leaves = fc.oneof(
  fc.jsonValue({ maxDepth: 1 }),
  fc.constant(new Map([["a", 1]])),
  lengths.map((length) => Int32Array.from(filled(length))),
  lengths.map((length) => Float64Array.from(filled(length + 1)).subarray(1)),
  lengths.map((length) => filled(length).map((number) => `é${number}\ud800`)),
  lengths.map((length) => [Uint16Array.from(filled(length))]),
);
const trees = fc.record(
  { a: leaves, b: fc.record({ c: leaves, d: leaves }, { noNullPrototype: true }) },
  { noNullPrototype: true },
);

test("data comes back whole, wherever its bytes are cut", () => {
  const property = fc.property(trees, fc.integer({ min: 5, max: 100_000 }), (data, size) => {
    const bytes = packSnapshot("build", data);
    const count = Math.ceil(bytes.length / size);
    const parts = Array.from({ length: count }, (_, part) => bytes.subarray(part * size, (part + 1) * size));
    const steps = unpackingSteps("build", parts);
    let step = steps.next();
    while (!step.done) step = steps.next();
    bytes.fill(0);
    expect(step.value).toEqual(data);
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});

test("any changed bit, and any missing end, is noticed", () => {
  const bytes = packSnapshot("build", { numbers: Int32Array.from(filled(20_000)), texts: filled(1_200).map(String) });
  const property = fc.property(fc.nat(bytes.length - 1), fc.nat(7), (at, bit) => {
    expect(() => unpackSnapshot("build", bytes.with(at, bytes[at] ^ (1 << bit)))).toThrow("damaged");
    expect(() => unpackSnapshot("build", bytes.subarray(0, at))).toThrow("damaged");
  });
  fc.assert(property, { seed: 1 });
});

test("a detached copy keeps its values when the data changes", () => {
  const make = () => ({ cells: new Int32Array(2), inner: { lists: [[1]], names: new Set(["a"]) } });
  const data = make();
  const copy = detached(data);
  data.cells[0] = 1;
  data.inner.lists[0].push(2);
  data.inner.names.clear();
  expect(copy).toEqual(make());
});
