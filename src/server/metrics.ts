import { Counter, collectDefaultMetrics, Gauge, type Metric, Registry } from "prom-client";
import type { Workspace } from "../collection/workspace.ts";
import type { Histogram } from "./histogram.ts";

/** What the server counts as it works. The rest is read from the process and the database at each scrape. */
export interface Tallies {
  histograms: Histogram[];
  taught: number;
}

export function createRegistry(workspace: Workspace, tallies: Tallies): Registry {
  const registry = new Registry();
  const registers = [registry];
  collectDefaultMetrics({ register: registry, eventLoopMonitoringPrecision: 100 });
  // Its types admit only its own classes, though it needs no more than `name` and `get`.
  for (const histogram of tallies.histograms) registry.registerMetric(histogram as unknown as Metric);
  new Counter({
    name: "fragtag_examples_taught_total",
    help: "Examples acknowledged.",
    registers,
    collect() {
      this.reset();
      this.inc(tallies.taught);
    },
  });
  const perCollection = (name: string, help: string, key: "queued" | "examples") =>
    new Gauge({
      name,
      help,
      labelNames: ["collection"],
      registers,
      async collect() {
        const collections = await workspace.list();
        this.reset();
        for (const each of collections) if (each.stored) this.set({ collection: each.name }, each[key]);
      },
    });
  perCollection("fragtag_review_queue_length", "Texts waiting for review.", "queued");
  perCollection("fragtag_examples", "Stored examples.", "examples");
  new Gauge({
    name: "fragtag_regex_jobs",
    help: "Regex jobs waiting or running.",
    registers,
    async collect() {
      this.set(await workspace.jobs.countUnfinished());
    },
  });
  return registry;
}
