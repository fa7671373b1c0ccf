import type { Database } from "./database.ts";
import type { Eraser } from "./eraser.ts";
import type { WorkerPool } from "./worker-pool.ts";

/** What the collections of one workspace share. */
export interface Context {
  database: Database;
  eraser: Eraser;
  rebuilders: WorkerPool;
  /** How long one transaction of a bulk load may work before it commits. */
  batchMs: number;
  onChange(name: string): void;
  /** A failure of background work, which has no caller to throw to. */
  onError(error: unknown): void;
}
