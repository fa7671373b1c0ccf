import fc from "fast-check";
import { expect, test } from "vitest";
import { toExample } from "../../text/example.ts";
import type { Span } from "../../text/record.ts";
import { Words } from "../spans/words.ts";
import { addSpan, relabelSpan, resizeSpan } from "./edits.ts";
import { Nesting } from "./nesting.ts";

const TEXT = "🏠 at 12 Mill Lane, Long Melford today";
const words = new Words(TEXT);
const span = (label: string, text: string) => toExample({ text: TEXT, spans: [{ label, text }] }).spans[0];
const shown = (spans: Span[]) => spans.map((each) => `${each.label}: ${words.textOf(each)}`);

const address = span("address", "12 Mill Lane, Long Melford");
const street = span("street", "Mill Lane, Long");
const TAGGED = [address, span("number", "12"), street, span("city", "Melford")];
const [ADDRESS, NUMBER, STREET, CITY] = shown(TAGGED);
const nesting = new Nesting();
nesting.addSpans(TAGGED);

test.each([
  [
    "a field takes words from its neighbour",
    "city",
    "Long Melford",
    [ADDRESS, NUMBER, "street: Mill Lane", "city: Long Melford"],
  ],
  [
    "a field inside a sibling cuts it",
    "number",
    "Lane",
    [ADDRESS, NUMBER, "street: Mill", "number: Lane", "street: Long", CITY],
  ],
  ["the same type replaces a span", "street", "Mill Lane", [ADDRESS, NUMBER, "street: Mill Lane", CITY]],
  ["the same words are relabelled", "street", "Melford", [ADDRESS, NUMBER, STREET, "street: Melford"]],
  ["a new type nests", "suffix", "Lane", [ADDRESS, NUMBER, STREET, "suffix: Lane", CITY]],
  [
    "a fragment keeps its fields",
    "address",
    "at 12 Mill Lane, Long Melford",
    ["address: at 12 Mill Lane, Long Melford", NUMBER, STREET, CITY],
  ],
  [
    "a fragment grows with its field",
    "city",
    "Melford today",
    [`${ADDRESS} today`, NUMBER, STREET, "city: Melford today"],
  ],
])("%s", (_, label, text, expected) => {
  expect(shown(addSpan(TAGGED, span(label, text), words, nesting))).toEqual(expected);
});

test("a sibling nests when asked to", () => {
  const spans = addSpan(TAGGED, span("city", "Long"), words, nesting, true);
  expect(shown(spans)).toEqual([ADDRESS, NUMBER, STREET, "city: Long", CITY]);
});

test("a fragment that shrinks cuts or drops its fields", () => {
  const spans = resizeSpan(TAGGED, address, span("address", "12 Mill Lane"), words, nesting);
  expect(shown(spans)).toEqual(["address: 12 Mill Lane", NUMBER, "street: Mill Lane"]);
});

test("any run of edits gives spans that the server stores as they are", () => {
  const word = fc.nat(words.all.length - 1);
  const edit = fc.record({
    kind: fc.constantFrom("add", "nest", "resize", "relabel"),
    label: fc.constantFrom("address", "street", "city", "new", "newer"),
    one: word,
    other: word,
    target: fc.nat(),
  });
  const property = fc.property(fc.array(edit, { maxLength: 6 }), (edits) => {
    let spans = TAGGED;
    for (const { kind, label, one, other, target } of edits) {
      const old = spans[target % spans.length];
      const made = {
        ...(kind === "relabel" ? old : words.between(one, other)),
        label: kind === "resize" ? old.label : label,
      };
      if (kind === "relabel") spans = relabelSpan(spans, old, made);
      else if (kind === "resize") spans = resizeSpan(spans, old, made, words, nesting);
      else spans = addSpan(spans, made, words, nesting, kind === "nest");
      expect(spans).toContainEqual(made);
      expect(toExample({ text: TEXT, spans }).spans).toEqual(spans);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 3_000 });
});
