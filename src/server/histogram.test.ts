import fc from "fast-check";
import { type Metric, Histogram as PlainHistogram, Registry } from "prom-client";
import { expect, test } from "vitest";
import { Histogram } from "./histogram.ts";

test("a histogram is published as prom-client's own is", async () => {
  const buckets = [0.25, 0.5, 1];
  const observations = fc.array(fc.tuple(fc.constantFrom("a", 'b "{c}"'), fc.integer({ min: 0, max: 12 })));
  const property = fc.asyncProperty(observations, async (observed) => {
    const [own, plain] = [new Registry(), new Registry()];
    const histogram = new Histogram("waits", "Help.", buckets);
    own.registerMetric(histogram as unknown as Metric);
    const peer = new PlainHistogram({
      name: "waits",
      help: "Help.",
      labelNames: ["route"],
      buckets,
      registers: [plain],
    });
    const series = new Map();
    for (const [route, eighths] of observed) {
      if (!series.has(route)) series.set(route, histogram.addSeries({ route }));
      series.get(route).observe(eighths / 8);
      peer.observe({ route }, eighths / 8);
    }
    expect(await own.metrics()).toBe(await plain.metrics());
  });
  await fc.assert(property, { seed: 1 });
});
