import { createRequire } from "node:module";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Misspellings } from "./misspellings.ts";

const { DamerauLevenshteinDistance } = createRequire(import.meta.url)("natural/lib/natural/distance/index.js");
const word = fc.string({ unit: fc.constantFrom(..."abd"), minLength: 4, maxLength: 7 });

function gradesOf(entries: string[], query: string): Map<number, number> {
  const index = new Misspellings();
  for (const [terminal, entry] of entries.entries()) index.add(entry, terminal);
  const grades = new Map<number, number>();
  index.find(query, (terminal, grade) => grades.set(terminal, grade));
  return grades;
}

test("the index finds every entry one slip away, as a plain scan does, and none more than two away", () => {
  const check = (entries: string[], query: string) => {
    const grades = gradesOf(entries, query);
    entries.forEach((entry, terminal) => {
      const slips = DamerauLevenshteinDistance(query, entry);
      if (slips > 2 || (slips === 2 && !grades.has(terminal))) expect(grades.has(terminal)).toBe(false);
      else expect(grades.get(terminal)).toBe(Math.round(20 * (1 - slips / Math.max(query.length, entry.length))) / 20);
    });
  };
  fc.assert(fc.property(fc.array(word, { minLength: 25, maxLength: 25 }), word, check), { seed: 1, numRuns: 100 });
});

test("two slips count only in words that sound alike, and short words have no misspellings", () => {
  expect(gradesOf(["restaurant"], "restarannt").get(0)).toBe(0.8);
  expect(gradesOf(["restaurant"], "estaurantk").size).toBe(0);
  expect(gradesOf(["inn"], "innn").size).toBe(0);
});
