import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { builtinTerminals } from "../bundled/terminals.ts";
import { awkwardText } from "../text/test-support.ts";
import type { TerminalDefinition } from "./definition.ts";

const builtin = builtinTerminals();
const derived = (text: string, terminals = builtin) =>
  terminals
    .derive(text)
    .map(({ fit }) => terminals.names[fit.terminal])
    .join(" ");
const grade = (text: string, name: string, terminals = builtin) =>
  terminals.derive(text)[0].fit.grades[terminals.names.indexOf(name)];

describe("the built-in terminals", () => {
  test.each([
    ["word", ["xylophone", "Привет", "北"]],
    ["number", ["21", "١٢"]],
    ["alphanumeric", ["221b"]],
    ["streetending", ["road", "rd", "avenue", "ave", "Street", "ST", "lane", "ln"]],
    ["placename", ["Ipswich", "Bury St Edmunds", "new york city"]],
    ["countyname", ["Suffolk", "West Yorkshire"]],
    ["businesstype", ["café", "CAFE", "restaurant", "bar"]],
    ["accommodation", ["hotel", "Motel", "Lodge"]],
    ["postcode", ["IP1 3BX", "sw1a1aa"]],
    ["ordinal", ["21st"]],
    ["url", ["https://example.org/a?b=1", "www.example.org"]],
    ["email", ["a.b@example.org"]],
    ["questionword", ["Why", "what’s"]],
    ["auxiliary", ["is"]],
    ["emoji", ["👍🏽"]],
    ["questionmark", ["?", "？"]],
  ])("derives %s, as one symbol", (name, texts) => {
    expect(texts.map((text) => derived(text))).toEqual(texts.map(() => name));
  });

  test("separators give no symbol, and a phrase does not cross a comma", () => {
    expect(derived(" 21,, Xyzzy Rd;\nIP1 3BX ")).toBe("number word streetending postcode");
    expect(builtin.derive("Bury, St Edmunds")).toHaveLength(3);
  });

  test("a misspelling belongs in part, and a real word is no misspelling", () => {
    expect(grade("Raod", "streetending")).toBe(0.75);
    expect(grade("Ipswitch", "placename")).toBe(0.9);
    expect(derived("Raod")).toBe("word");
    expect(grade("read", "streetending")).toBe(0);
  });

  test("a hint has members, and nothing derives to it", () => {
    expect(grade("Tuesday", "weekday")).toBe(1);
    expect(derived("Tuesday")).toBe("word");
  });

  test("a symbol derives to its highest terminal, and no grade is below one within it", () => {
    const terminals = builtin.with([
      { name: "tree", within: "placename", graded: [{ text: "elm 12", membership: 0.4 }], words: ["😀"] },
    ]);
    const check = (text: string) => {
      for (const { fit } of terminals.derive(text)) {
        const derivable = fit.grades.filter((_, terminal) => !terminals.definitions[terminal].hint);
        expect(fit.grades[fit.terminal]).toBe(Math.max(...derivable));
        expect(terminals.parents.filter((parent, at) => parent >= 0 && fit.grades[parent] < fit.grades[at])).toEqual(
          [],
        );
      }
    };
    fc.assert(fc.property(awkwardText, check), { seed: 1, numRuns: 300, examples: [["Raod Elm 12 Hotle"]] });
  });
});

describe("a user's terminals", () => {
  test("hold words, phrases, graded entries and misspellings", () => {
    const graded = [{ text: "Budgens", membership: 0.6 }];
    const own = builtin.with([{ name: "chain", within: "word", words: ["Co-op", "Waitrosa"], graded, fuzzy: true }]);
    expect(derived("CO-OP waitrosa Budgens", own)).toBe("chain chain word");
    expect([grade("Budgens", "chain", own), grade("Waitrsoa", "chain", own)]).toEqual([0.6, 0.9]);
    expect(derived("Co-op")).not.toContain("chain");
  });

  test("win a tie with a built-in one, or replace it", () => {
    expect(derived("Ipswich", builtin.with([{ name: "club", words: ["Ipswich"] }]))).toBe("club");
    const replaced = builtin.with([{ name: "accommodation", within: "word", words: ["yurt"] }]);
    expect(derived("yurt motel", replaced)).toBe("accommodation word");
  });

  test.each([
    ["[a-z]{2}\\d{4}", "AB1234 AB12345", "code alphanumeric"],
    ["[a-z]{2}-\\d{4}", "zq-1234, zq-12345", "code word dash number"],
    ["x-ray|co-op", "X-ray co-op", "code code"],
    ["INV-A\\d+", "INV-A12", "code"],
    ["^\\d{3}-\\d{4}$", "555-1234 555-9876", "code code"],
    ["^zq\\d$|^qz\\d$", "zq1 qz2", "code code"],
    ["\\d+\\$", "5$ 6", "code number"],
    ["\\[\\d+\\]", "[1][2][3]", "code code code"],
    ["ж+", "жж жжы", "code word"],
  ])("match the pattern %s on whole tokens", (pattern, text, expected) => {
    expect(derived(text, builtin.with([{ name: "code", pattern }]))).toBe(expected);
  });

  test.each<[TerminalDefinition, string]>([
    [{ name: "Chain" }, "lower-case letters"],
    [{ name: "a", within: "nothing" }, "not a terminal"],
    [{ name: "word", tokens: "letters", within: "placename" }, "circle"],
    [{ name: "number", words: ["1"] }, 'Keep "tokens": "digits"'],
    [{ name: "a", words: [", "] }, "has 0 tokens"],
    [{ name: "a", graded: [{ text: "b", membership: 0 }] }, "above 0"],
    [{ name: "a", lexicons: ["planets"] }, "no word list"],
    [{ name: "a", pattern: "(?<=a)b" }, "not RE2 syntax"],
    [{ name: "a", pattern: "a".repeat(501) }, "1 to 500 characters"],
    [{ name: "a", pattern: "a{1000}b{1000}c{1000}" }, "repeats too much"],
  ])("refusal %# names its cause", (definition, cause) => {
    expect(() => builtin.with([definition])).toThrow(cause);
  });
});
