import fc from "fast-check";
import { expect, test } from "vitest";
import { alphabet, plainDistance, taught } from "./test-support.ts";

const text = fc.array(fc.constantFrom("w", "pn", "n", "se"), { minLength: 1, maxLength: 4 }).map((l) => l.join(" "));
const texts = fc.array(text, { minLength: 1, maxLength: 5 });

test("cost is the worst over the source's strings of the best over the target's, for types and for rules", () => {
  fc.assert(
    fc.property(texts, texts, texts, texts, (field, own, targetField, targetOwn) => {
      const grammars = taught({ f: field, a: [...own, "n <f>"], g: targetField, b: [...targetOwn, "<g> <g>"] });
      const sources = [...own, ...field.map((each) => `n ${each}`)];
      const targets = [...targetOwn, ...targetField.flatMap((x) => targetField.map((y) => `${x} ${y}`))];
      const worst = Math.max(
        ...sources.map((source) => Math.min(...targets.map((to) => plainDistance(alphabet.derive(source), to)))),
      );
      const shortest = Math.min(...sources.map((source) => source.split(" ").length));
      for (const [source, target] of [
        ["a", "b"],
        [sources.join("|"), "b"],
        ["<a>", targets.join("|")],
      ]) {
        const { overlap, cost, exact } = grammars.overlap(source, target);
        expect([cost.total, exact]).toEqual([worst, true]);
        expect(overlap).toBeCloseTo(1 - Math.min(1, worst / shortest), 8);
      }
    }),
    { seed: 1, numRuns: 150 },
  );
});

test("a subset overlaps fully, and its superset does not", () => {
  const grammars = taught({});
  expect(grammars.overlap("n pn se", "n w [w] se").overlap).toBe(1);
  expect(grammars.overlap("n w [w] se", "n pn se")).toMatchObject({ cost: { total: 2 } });
  expect(grammars.overlap('"hello" n', "w n").overlap).toBe(1);
  expect(grammars.overlap("w n", '"hello" n').overlap).toBe(0.5);
});

test("what is left of the source is its remainder", () => {
  expect(taught({}).overlap("n se pc cN", "n se").remainder).toEqual({ source: ["pc", "cN"], target: [] });
});

test("a type's name wins over a terminal's", () => {
  expect(taught({ pc: ["n n"] }).overlap("pc", "n n").overlap).toBe(1);
});

test("a source with endless or countless strings is sampled, and says so", () => {
  const grammars = taught({ org: ["w", "<org> <org>"] });
  expect(grammars.overlap("w+", "w [w] [w]")).toMatchObject({ overlap: 0, exact: false });
  expect(grammars.overlap("org", "w+")).toMatchObject({ overlap: 1, exact: false });
  expect(grammars.overlap("org", "org")).toMatchObject({ overlap: 1, exact: true });
  expect(grammars.overlap("(w|n|se) ".repeat(40), "(w|n)+").exact).toBe(false);
});

test("a side that is neither a type nor a rule is named", () => {
  const grammars = taught({ street: ["w se"] }, "empty ::= <nothing>");
  expect(() => grammars.overlap("street", "stret")).toThrow(/The target is neither.*Did you mean "street"/);
  expect(() => grammars.overlap("<town>", "street")).toThrow(/The source.*no type "town"/);
  expect(() => grammars.overlap("", "street")).toThrow(/expected a rule/);
  expect(() => grammars.overlap("empty", "street")).toThrow(/no strings/);
  expect(grammars.types).toEqual(["street", "empty", "nothing"]);
});
