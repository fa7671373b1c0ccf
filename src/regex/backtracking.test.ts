import { check } from "recheck";
import { expect, test } from "vitest";
import { backtrackingDegree } from "./backtracking.ts";
import { Dialect } from "./dialect.ts";
import { parseSeed } from "./grammar-seeds.ts";
import { print } from "./print.ts";
import { simplify } from "./simplify.ts";
import { ALPHABETS, breedPatterns } from "./test-support.ts";
import { allNodes, BOUNDARY, MANY, START, someNode } from "./tree.ts";

test.each([
  [[], String.raw`\d+`, 1],
  [[], String.raw`\d+-`, 2],
  [[BOUNDARY], String.raw`\d+-`, 1],
  [[BOUNDARY], String.raw`[\d.]+-`, 2],
  [[], '="[^"]+"', 1],
  [[], "<.+>", 2],
  [[START], "<.+>", 1],
  [[], String.raw`\w+\d+-`, 3],
  [[BOUNDARY], String.raw`(?:\d+\.){3}\d+-`, 1],
  [[START], String.raw`\w+(?:\.\w+)+-`, 1],
  [[START], String.raw`(?:\w+\.?)+-`, MANY],
  [[START], String.raw`(?:\w+\d){12}-`, MANY],
])("%j then %s has degree %d", (before, source, degree) => {
  const dialect = new Dialect("js", []);
  const pattern = simplify({ before, body: parseSeed(source, dialect) ?? [], after: [], ignoreCase: false }, dialect);
  expect(backtrackingDegree(pattern, dialect)).toBe(degree);
});

test("recheck finds no accepted pattern slower than its bound", async () => {
  const { patterns, dialect } = breedPatterns("js", ALPHABETS.plain, 1500, 2);
  // Its exact checker does not read lookarounds; learned patterns with them go through its fuzzer elsewhere.
  const looping = patterns.filter((pattern) => {
    const nodes = allNodes(pattern);
    const hasLoops =
      nodes.filter((node) => someNode([node], (inner) => "max" in inner && inner.max === MANY)).length > 1;
    return hasLoops && !someNode(nodes, (node) => node.kind === "look") && backtrackingDegree(pattern, dialect) <= 2;
  });
  expect(looping.length).toBeGreaterThan(100);
  for (const pattern of looping) {
    const { pattern: source, flags } = print(pattern, dialect);
    const found = await check(source, flags, { checker: "automaton", timeout: null });
    const complexity = found.status === "unknown" ? undefined : found.complexity;
    const degree = complexity?.type === "polynomial" ? complexity.degree : found.status === "safe" ? 1 : MANY;
    expect.soft(degree, source).toBeLessThanOrEqual(backtrackingDegree(pattern, dialect));
  }
});
