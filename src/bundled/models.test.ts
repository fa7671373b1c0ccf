import { describe, expect, test } from "vitest";
import type { Model } from "../model/model.ts";
import { packSnapshot } from "../model/snapshot.ts";
import { addresses, read, taught } from "../model/test-support.ts";
import { marked } from "../text/test-support.ts";
import { createModel, restoreModel, STARTERS } from "./models.ts";

const settings = { terminals: [{ name: "chain", words: ["Spar"] }], rules: "branch ::= chain number" };
const early = [...addresses(12, 1), marked("at [home [kind Apt][unit 5]] 😀"), marked("[__proto__ x] y")];
const late = [...addresses(8, 2), marked("[floor 2nd floor], [town Leeds]")];
const probes = [...[...early, ...addresses(20, 3)].map(({ text }) => text), "at Apt12", "Spar 4", "3rd floor, York"];

const answersOf = (model: Model) => ({
  records: probes.map((text) => model.tag(text, { explain: true })),
  scores: probes.map((text) => model.score(text)),
  notation: model.notation(),
  types: model.types(),
  examples: [...model.examples()],
});

describe("a snapshot", () => {
  test("gives the same answers, and goes on learning as the original and a rebuild do", () => {
    const original = taught(early, settings);
    const bytes = original.snapshot();
    const restored = restoreModel(bytes);
    const before = answersOf(original);
    expect(answersOf(restored)).toEqual(before);

    for (const example of late) for (const model of [original, restored]) model.learn(example);
    const rebuilt = answersOf(taught([...early, ...late], settings));
    expect(answersOf(original)).toEqual(rebuilt);
    expect(answersOf(restored)).toEqual(rebuilt);
    expect(answersOf(restoreModel(bytes))).toEqual(before);
  });

  test("is refused when it is damaged or from another build", () => {
    const bytes = taught(early.slice(0, 2)).snapshot();
    const flipped = [0, 4, 10, bytes.length >> 1, bytes.length - 1].map((at) => bytes.with(at, bytes[at] ^ 1));
    for (const damaged of [...flipped, bytes.subarray(0, -1), bytes.subarray(0, 3), new Uint8Array(0)]) {
      expect(() => restoreModel(damaged)).toThrow("damaged");
    }
    expect(() => restoreModel(packSnapshot("older", {}))).toThrow("another version");
  });
});

test("an empty model finds nothing, and is not sure of it", () => {
  expect(createModel().tag("12 Elm Road")).toEqual({ text: "12 Elm Road", confidence: 0, spans: [] });
});

test("teaching a starter leaves other copies of it as they were", () => {
  const text = "14 Baker Street, Ipswich, IP1 3BX";
  const model = createModel({ starter: "address-uk" });
  const before = model.tag(text);
  model.learn(marked(`[depot ${text}]`));
  expect(read(restoreModel(model.snapshot()), text)).toBe(`[depot ${text}]`);
  expect(createModel({ starter: "address-uk" }).tag(text)).toEqual(before);
});

test("an unknown starter is refused with the names of the real ones", () => {
  expect(() => createModel({ starter: "address-fr" })).toThrow(STARTERS.join(", "));
});
