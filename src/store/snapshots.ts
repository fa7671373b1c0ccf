import type { BetterSQLite3Database } from "drizzle-orm/better-sqlite3";
import { and, desc, eq, gte, lt, sql } from "drizzle-orm/sql";
import type { CollectionRow } from "./collections.ts";
import { snapshotParts } from "./schema.ts";

const given = sql.placeholder;
const { collectionId, version, part, parts, bytes } = snapshotParts;

/** A long row's start stays in its table's page, where a moved row leaves copies (see texts.ts). So that is padding. */
const PADDING = Buffer.alloc(4_096);

export class SnapshotTable {
  readonly #db: BetterSQLite3Database;
  readonly #part;

  constructor(db: BetterSQLite3Database) {
    this.#db = db;
    const where = and(eq(collectionId, given("id")), eq(version, given("atVersion")), eq(part, given("atPart")));
    this.#part = db.select({ bytes }).from(snapshotParts).where(where).prepare();
  }

  /** The version of the newest snapshot that is whole and may still be used. */
  latest(collection: CollectionRow): number | undefined {
    return this.#db
      .select({ version })
      .from(snapshotParts)
      .where(and(eq(collectionId, collection.id), gte(version, collection.resetVersion)))
      .groupBy(version)
      .having(sql`count(*) = max(${parts})`)
      .orderBy(desc(version))
      .get()?.version;
  }

  readPart(id: number, atVersion: number, atPart: number): Uint8Array | undefined {
    const [row] = this.#part.values({ id, atVersion, atPart }) as [Buffer][];
    return row?.[0].subarray(PADDING.length);
  }

  putPart(row: Omit<typeof snapshotParts.$inferInsert, "bytes">, contents: readonly Uint8Array[]): void {
    // A snapshot that another release made of this version may have had more parts.
    const surplus = and(eq(collectionId, row.collectionId), eq(version, row.version), gte(part, row.parts));
    this.#db.delete(snapshotParts).where(surplus).run();
    const set = { parts: row.parts, bytes: Buffer.concat([PADDING, ...contents]) };
    this.#db
      .insert(snapshotParts)
      .values({ ...row, ...set })
      .onConflictDoUpdate({ target: [collectionId, version, part], set })
      .run();
  }

  hasPartBefore(id: number, beforeVersion: number): boolean {
    return this.#partBefore(id, beforeVersion).get() !== undefined;
  }

  deletePartBefore(id: number, beforeVersion: number): void {
    this.#db
      .delete(snapshotParts)
      .where(sql`rowid IN ${this.#partBefore(id, beforeVersion)}`)
      .run();
  }

  #partBefore(id: number, beforeVersion: number) {
    const where = and(eq(collectionId, id), lt(version, beforeVersion));
    return this.#db.select({ rowid: sql`rowid` }).from(snapshotParts).where(where).limit(1);
  }
}
