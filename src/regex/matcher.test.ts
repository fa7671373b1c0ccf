import { expect, test } from "vitest";
import { backtrackingDegree } from "./backtracking.ts";
import { Dialect } from "./dialect.ts";
import { parseSeed } from "./grammar-seeds.ts";
import { print } from "./print.ts";
import { simplify } from "./simplify.ts";
import { ALPHABETS, breedPatterns, extractWithMatcher, extractWithNode } from "./test-support.ts";

test.each(Object.entries(ALPHABETS))("finds what Node finds with the printed pattern, in %s text", (_, alphabet) => {
  const { patterns, texts, dialect } = breedPatterns("js", alphabet, 2000, 1);
  let matches = 0;
  for (const pattern of patterns.filter((one) => backtrackingDegree(one, dialect) <= 3)) {
    const printed = print(pattern, dialect);
    const found = extractWithMatcher(pattern, texts, dialect);
    expect(found.join(";"), `/${printed.pattern}/${printed.flags}`).toBe(extractWithNode(printed, texts).join(";"));
    matches += found.flat().length;
  }
  expect(matches).toBeGreaterThan(5000);
});

test("runs a pattern that would hang a backtracking engine", () => {
  const texts = ["1".repeat(20_000), `${"1".repeat(99)}-`];
  const dialect = new Dialect("js", texts);
  const body = parseSeed(String.raw`(?:\d+\w?)+-`, dialect) ?? [];
  const pattern = simplify({ before: [], body, after: [], ignoreCase: false }, dialect);
  expect(extractWithMatcher(pattern, texts, dialect)).toEqual([[], ["0-100"]]);
});
