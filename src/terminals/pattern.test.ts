import fc from "fast-check";
import { expect, test } from "vitest";
import { compilePattern } from "./pattern.ts";

function matchesOf(source: string, text: string, trusted = false): number[][] {
  const edges = compilePattern(source, trusted).scan(text);
  return edges.flatMap((start, at) => (at % 2 === 0 ? [[start, edges[at + 1]]] : []));
}

function plainMatches(source: string, text: string): number[][] {
  const matches = text.matchAll(new RegExp(`(?<![a-z\\d])(?:${source})(?![a-z\\d])`, "gi"));
  return [...matches].map(({ index, 0: match }) => [index, index + match.length]);
}

const atom = fc.constantFrom("a", "1", "-", "@", "\\-", "\\d", "[a-c]", "[@-]", "[\\]@]", "[^-]", "(a|-)", "(?:@(-)?)");
const repeated = fc
  .tuple(atom, fc.constantFrom("", "", "", "?", "*", "+", "{0,2}", "{2}"))
  .map((parts) => parts.join(""));
const branch = fc.array(repeated, { minLength: 1, maxLength: 3 }).map((parts) => parts.join(""));
const sources = fc
  .array(branch, { minLength: 1, maxLength: 2 })
  .map((branches) => branches.join("|"))
  .filter((source) => !new RegExp(`^(?:${source})$`).test(""));
const texts = fc.array(fc.string({ unit: fc.constantFrom(..."aa1-@ ]"), maxLength: 8 }), { minLength: 10 });

test.each([true, false])("the shortcuts lose no match (trusted: %s)", (trusted) => {
  const check = (source: string, samples: string[]) => {
    const { withinToken } = compilePattern(source, trusted);
    for (const text of samples) {
      const expected = plainMatches(source, text);
      expect(matchesOf(source, text, trusted)).toEqual(expected);
      if (withinToken) for (const [start, end] of expected) expect(text.slice(start, end)).toMatch(/^[a-z\d]+$/);
    }
  };
  fc.assert(fc.property(sources, texts, check), {
    seed: 1,
    numRuns: 80,
    examples: [["a-a", ["a-a"]]],
  });
});

test("a long text has each match once, wherever the search windows fall", () => {
  const source = "[a-z]+-\\d+(?:-\\d+)?";
  const body = Array.from({ length: 60 }, (_, at) => `${"x".repeat(1 + (at % 7))}-${at}-${"7".repeat(at)}`).join(" ");
  for (let shift = 0; shift < 70; shift++) {
    const text = " ".repeat(shift) + body;
    expect(matchesOf(source, text)).toEqual(plainMatches(source, text));
  }
});

test("the edge of a search window is not the edge of a match", () => {
  for (let shift = 295; shift < 305; shift++) {
    const text = `${" ".repeat(shift)}abc-1${" ".repeat(200)}`;
    expect(matchesOf("c-1", text)).toEqual([]);
  }
});

test("a pattern that would backtrack for years finishes", () => {
  const text = `${"a".repeat(5000)}!`;
  expect(compilePattern("(a+)+b", false).matchesWhole(text)).toBe(false);
  expect(matchesOf("(a|aa)+\\.", text)).toEqual([]);
});
