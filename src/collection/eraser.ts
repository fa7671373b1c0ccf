import type { Store } from "../store/store.ts";
import { dropSnapshotsBefore } from "./snapshots.ts";

const RETRY_MS = 1_000;

/** Removes the copies that outlive a deleted row: in older snapshots, and in the write-ahead log. */
export class Eraser {
  #retry?: NodeJS.Timeout;
  #stopped = false;

  /** Never fails, since the deletion itself is committed. While a reader or a full disk is in the way, it tries again. */
  async erase(store: Store): Promise<void> {
    try {
      for (const { id, resetVersion } of store.connection.read(() => store.collections.all())) {
        await dropSnapshotsBefore(store, id, resetVersion);
      }
      await store.connection.emptyLog();
    } catch {
      clearTimeout(this.#retry);
      if (!this.#stopped) this.#retry = setTimeout(() => this.erase(store), RETRY_MS).unref();
    }
  }

  stop(): void {
    this.#stopped = true;
    clearTimeout(this.#retry);
  }
}
