import type { CollectionRow } from "../store/collections.ts";
import type { Store } from "../store/store.ts";
import type { CollectionSummary } from "./types.ts";

export function summariseStarter(name: string): CollectionSummary {
  return { name, starter: name, stored: false, version: 0, examples: 0, automatic: 0, queued: 0 };
}

export function summariseStored(
  store: Store,
  { id, name, starter, version }: Pick<CollectionRow, "id" | "name" | "starter" | "version">,
): CollectionSummary {
  return { name, starter, stored: true, version, ...store.examples.totals(id), queued: store.review.totals(id).texts };
}
