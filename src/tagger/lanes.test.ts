import fc from "fast-check";
import { expect, test } from "vitest";
import { endOf, insideOf, LANE_OF, openingOf, rounded } from "./lanes.ts";
import { END, INSIDE, START } from "./layout.ts";

test("a sum of lanes gives back the sum of each score exactly", () => {
  const score = fc.double({ min: -25, max: 25, noNaN: true }).map(rounded);
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.constantFrom(START, INSIDE, END), score), { maxLength: 20 }), (parts) => {
      const sumOf = (...slots: number[]) =>
        parts.reduce((sum, [slot, own]) => sum + (slots.includes(slot) ? own : 0), 0);
      const lanes = parts.reduce((sum, [slot, own]) => sum + own * LANE_OF[slot], 0);
      expect([openingOf(lanes), insideOf(lanes), endOf(lanes)]).toEqual([
        sumOf(START, INSIDE),
        sumOf(INSIDE),
        sumOf(END),
      ]);
    }),
    { seed: 1, numRuns: 500 },
  );
});
