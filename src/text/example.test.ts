import { describe, expect, test } from "vitest";
import { FragtagError } from "../errors.ts";
import { parentsOf, toExample } from "./example.ts";
import { TEXT_LIMITS } from "./limits.ts";
import type { ExampleInput } from "./record.ts";
import { markupOf } from "./test-support.ts";

const text = "12 Elm Road";
const span = (start: unknown, end: unknown, label: unknown = "x") => ({ start, end, label });
const many = (count: number) => Array.from({ length: count }, (_, at) => span(0, 2, `t${at}`));

describe("toExample", () => {
  test.each([
    [{ text: 12 }, "must be a string"],
    [{ text: " \n" }, "is empty"],
    [{ text: "a".repeat(TEXT_LIMITS.textLength + 1) }, "the limit is 100000"],
    [{ text, spans: "x" }, "must be a list"],
    [{ text, spans: [null] }, "must be an object"],
    [{ text, spans: [span(0, 2, " ")] }, "not empty"],
    [{ text, spans: [span(0, 2, "a\nb")] }, "control character"],
    [{ text, type: "x".repeat(101) }, "the limit is 100"],
    [{ text, spans: [{ label: "x" }] }, "needs start and end, or its text"],
    [{ text, spans: [span(0, undefined)] }, "whole numbers"],
    [{ text, spans: [span(0.5, 2)] }, "whole numbers"],
    [{ text, spans: [span(2, 2)] }, "must be after its start"],
    [{ text, spans: [span(-1, 2)] }, "outside the text"],
    [{ text: "😀😀", spans: [span(0, 3)] }, "has 2 code points"],
    [{ text, spans: [span(0, 6), span(3, 11)] }, "cross"],
    [{ text, spans: [{ text: "Oak", label: "x" }] }, '"Oak", is not in the text'],
    [{ text: "a 😀", spans: [{ text: "\ud83d", label: "x" }] }, "is not in the text"],
    [{ text, spans: many(TEXT_LIMITS.nesting + 1) }, "nested more than 8"],
    [{ text, spans: many(TEXT_LIMITS.spans + 1) }, "the limit is 5000"],
  ])("refusal %# names its cause", (input, cause) => {
    const attempt = () => toExample(input as ExampleInput);
    expect(attempt).toThrow(FragtagError);
    expect(attempt).toThrow(cause);
  });

  test("puts outer spans first, drops repeats, and wraps the trimmed text in its type", () => {
    const street = { start: 4, end: 12, label: "street" };
    const spans = [street, { start: 1, end: 3, label: "number" }, street];
    const example = toExample({ text: ` ${text} `, type: "address", spans });
    expect(markupOf(example)).toBe(" [address [number 12] [street Elm Road]] ");
    expect(parentsOf(example.spans)).toEqual([-1, 0, 0]);
  });

  test.each([
    ["whole tokens first", "Elmer on Elm", ["Elm"], "Elmer on [a Elm]"],
    ["a repeat takes the next place", "York, York", ["York", "York"], "[a York], [b York]"],
    ["in the order given", "1 Elm 1", ["Elm", "1"], "1 [a Elm] [b 1]"],
    ["out of order", "1 Elm", ["Elm", "1"], "[b 1] [a Elm]"],
    ["inside a token", "Apt5", ["Apt", "5"], "[a Apt][b 5]"],
    ["inside another span", "at 1 Elm", ["1 Elm", "Elm"], "at [a 1 [b Elm]]"],
    ["after emoji", "😀😀 Elm", ["Elm"], "😀😀 [a Elm]"],
  ])("locates spans by their text: %s", (_, whole, texts, expected) => {
    const spans = texts.map((words, at) => ({ text: words, label: "ab"[at] }));
    expect(markupOf(toExample({ text: whole, spans }))).toBe(expected);
  });
});
