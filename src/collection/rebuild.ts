import type { CollectionRow } from "../store/collections.ts";
import type { ExampleTable } from "../store/examples.ts";
import type { Store } from "../store/store.ts";
import type { RebuildTask } from "./rebuild-worker.ts";
import { modelSettings, Replica } from "./replica.ts";
import { giveWay } from "./slices.ts";
import { restoreSnapshot } from "./snapshots.ts";
import type { WorkerPool } from "./worker-pool.ts";

const PAGE_ROWS = 250;

/** A collection's examples in teaching order, a page at a time. One replaced meanwhile comes again at the end. */
export async function* examplePages(store: Store, id: number): AsyncGenerator<ReturnType<ExampleTable["after"]>> {
  for (let version = 0; ; await giveWay()) {
    const page = store.connection.read(() => store.examples.after(id, version, PAGE_ROWS));
    if (page.length === 0) return;
    version = page[page.length - 1].version;
    yield page;
  }
}

/** Learns the examples up to `row.version` afresh on another thread. The replica has yet to catch up from there. */
export async function rebuild(store: Store, row: CollectionRow, pool: WorkerPool) {
  const task: RebuildTask = { settings: modelSettings(row), pages: [] };
  for await (const page of examplePages(store, row.id)) {
    const due = page.filter(({ version }) => version <= row.version);
    task.pages.push(JSON.stringify(due.map(({ text, spans, automatic }) => ({ text, spans, automatic }))));
    if (due.length < page.length) break;
  }
  const snapshot = await pool.run<Uint8Array>(task);
  return { snapshot, replica: new Replica(store, row, await restoreSnapshot([snapshot]), row.version) };
}
