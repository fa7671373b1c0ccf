// Sharef, Martin and Shen, "Minimal Combination for Incremental Grammar Fragment Learning".
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { expand, rulesOf, taught, teach } from "./test-support.ts";

test("Table 1: a substitution, a deletion, and the county left in the target", () => {
  expect(taught({}).overlap("n w w se pn", "n pn se pn cN")).toEqual({
    overlap: 0.4,
    cost: { insertions: 1, deletions: 1, substitutions: 1, total: 3 },
    remainder: { source: [], target: ["cN"] },
    exact: true,
  });
});

describe("Table 2", () => {
  // The paper prints the two costs of its fourth row swapped.
  test.each([
    { source: "n se pc", target: "n se", to: [0, 1, 0], back: [1, 0, 0], operation: "insert", after: "n se [pc]" },
    { source: "n se", target: "n se pc", to: [1, 0, 0], back: [0, 1, 0], operation: "insert", after: "n se [pc]" },
    { source: "n pn pc", target: "n w pc", to: [0, 0, 0], back: [0, 0, 1], operation: "merge", after: "n w pc" },
    { source: "n w pc", target: "n pn pc", to: [0, 0, 1], back: [0, 0, 0], operation: "merge", after: "n w pc" },
    {
      source: "n bt pc",
      target: "n acc pc",
      to: [0, 0, 1],
      back: [0, 0, 1],
      operation: "create",
      after: "n (acc|bt) pc",
    },
  ])("$source with $target: $operation", ({ source, target, to, back, operation, after }) => {
    const grammars = taught({ t: [target] });
    const edits = (a: string, b: string) => {
      const { insertions, deletions, substitutions } = grammars.overlap(a, b).cost;
      return [insertions, deletions, substitutions];
    };
    expect(edits(source, target)).toEqual(to);
    expect(edits(target, source)).toEqual(back);
    expect(teach(grammars, "t", source)).toEqual({ type: "t", operation, before: target, after });
    expect(rulesOf(grammars, "t")).toEqual([after]);
  });
});

describe("Figure 6", () => {
  const sequences = [
    "w n w se pn pc cN",
    "w w n w se pn pc cN",
    "w w acc w se w pn pc cN",
    "w bt w se pn pc cN",
    "w w n w se w pn pc cN",
    "w w acc w se pn pc cN",
    "w acc w se pn pc cN",
    "w w bt w se pn pc cN",
  ];

  test("Table 3's orders, and any other, give the same two rules", () => {
    const table3 = ["28354761", "63284751", "25384761"].map((order) => [[...order].map((g) => sequences[+g - 1])]);
    fc.assert(
      fc.property(fc.shuffledSubarray(sequences, { minLength: 8 }), (order) => {
        const { rules } = taught({ address: order }).list()[0];
        expect(rules.map(({ rule, support }) => [rule, support])).toEqual([
          ["w [w] (acc|bt|n) w se pn pc cN", 6],
          ["w w (acc|n) w se w pn pc cN", 2],
        ]);
        expect(rules.flatMap(({ elements }) => expand(elements)).sort()).toEqual(sequences.toSorted());
      }),
      { seed: 1, numRuns: 300, examples: table3 as [string[]][] },
    );
  });
});

test("`a [b]` and `b` do not become `[a] [b]`, which would accept the empty string", () => {
  const { rules } = taught({ t: ["n", "n se", "se"] }).list()[0];
  expect(rules.flatMap(({ elements }) => expand(elements)).sort()).toEqual(["n", "n se", "se"]);
});
