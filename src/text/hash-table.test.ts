import { expect, test } from "vitest";
import { HashTable } from "./hash-table.ts";

test("a hash table agrees with a Map as it grows, and after a snapshot", () => {
  const table = new HashTable();
  const plain = new Map<number, number>();
  const keysOf = (key: number): [number, number] => [(key % 40) - 20, Math.floor(key / 40)];
  for (let step = 1; step <= 3000; step++) {
    const key = (step * step) % 1999;
    table.set(...keysOf(key), step);
    plain.set(key, step);
  }
  const copy = new HashTable(structuredClone(table.snapshot()));
  const keys = [...Array(2100).keys()];
  expect(keys.map((key) => copy.get(...keysOf(key)))).toEqual(keys.map((key) => plain.get(key) ?? 0));
});

test("many keys at once give what each gives alone", () => {
  const table = new HashTable();
  const keys = Int32Array.from({ length: 600 }, (_, at) => at * 7919);
  for (const key of keys.filter((_, at) => at % 3 > 0)) table.set(key, 0, key + 1);
  const values = new Int32Array(keys.length);
  table.getAll(keys, keys.length, values);
  expect(values).toEqual(keys.map((key, at) => (at % 3 > 0 ? key + 1 : 0)));
});
