import fc from "fast-check";
import { expect, test } from "vitest";
import { fronts, type Objectives, survivors } from "./pareto.ts";

const points = fc.uniqueArray(fc.record({ error: fc.nat(12), length: fc.nat(12) }), {
  minLength: 1,
  maxLength: 40,
  selector: ({ error, length }) => `${error} ${length}`,
});
const dominates = (a: Objectives, b: Objectives) => a !== b && a.error <= b.error && a.length <= b.length;

test("each front is what nothing left dominates", () => {
  const property = fc.property(points, (all) => {
    let left = all;
    for (const front of fronts(all)) {
      expect(new Set(front)).toEqual(new Set(left.filter((point) => !left.some((other) => dominates(other, point)))));
      left = left.filter((point) => !front.includes(point));
    }
    expect(left).toEqual([]);
  });
  fc.assert(property, { seed: 1 });
});

test("no survivor is dominated by one that was dropped", () => {
  const property = fc.property(points, fc.integer({ min: 1, max: 40 }), (all, count) => {
    const kept = survivors(all, count);
    expect(kept).toHaveLength(Math.min(count, all.length));
    expect(all.filter((point) => !kept.includes(point) && kept.some((other) => dominates(point, other)))).toEqual([]);
  });
  fc.assert(property, { seed: 1 });
});
