import { fileURLToPath } from "node:url";
import { drizzle } from "drizzle-orm/better-sqlite3";
import { readMigrationFiles } from "drizzle-orm/migrator";
import { PACKAGE_ROOT } from "../package-root.ts";
import { CollectionTable } from "./collections.ts";
import { APPLICATION_ID, type Connection, FORMAT_VERSION } from "./connection.ts";
import { ExampleTable } from "./examples.ts";
import { codeOf } from "./failures.ts";
import { JobTable } from "./jobs.ts";
import { ReviewTable } from "./review.ts";
import { SnapshotTable } from "./snapshots.ts";
import { TextTable } from "./texts.ts";

/** The queries, table by table. Call them inside the connection's `read` or `write`. */
export interface Store {
  connection: Connection;
  collections: CollectionTable;
  examples: ExampleTable;
  snapshots: SnapshotTable;
  review: ReviewTable;
  jobs: JobTable;
}

export async function openStore(connection: Connection): Promise<Store> {
  // A backup comes without a log, and a read-only one can still be read as it is.
  await connection.useWriteAheadLog().catch((error: Error) => {
    if (!codeOf(error.cause).startsWith("SQLITE_READONLY")) throw error;
  });
  if (connection.format() < FORMAT_VERSION) await connection.write(() => migrate(connection));
  const db = drizzle(connection.sqlite);
  const texts = new TextTable(db);
  return {
    connection,
    collections: new CollectionTable(db),
    examples: new ExampleTable(db, texts, connection.sqlite),
    snapshots: new SnapshotTable(db),
    review: new ReviewTable(db, texts),
    jobs: new JobTable(db, texts),
  };
}

// Drizzle's own runner decides what to apply before it takes the lock, so two processes starting together would clash.
function migrate(connection: Connection): void {
  const migrationsFolder = fileURLToPath(new URL("migrations", PACKAGE_ROOT));
  for (const migration of readMigrationFiles({ migrationsFolder }).slice(connection.format())) {
    for (const statement of migration.sql) connection.sqlite.exec(statement);
  }
  connection.sqlite.exec(`PRAGMA application_id = ${APPLICATION_ID}; PRAGMA user_version = ${FORMAT_VERSION}`);
}
