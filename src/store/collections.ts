import type { BetterSQLite3Database } from "drizzle-orm/better-sqlite3";
import { eq, sql } from "drizzle-orm/sql";
import { collections } from "./schema.ts";

export type CollectionRow = typeof collections.$inferSelect;
export type Settings = Pick<CollectionRow, "starter" | "terminals" | "rules">;

export class CollectionTable {
  readonly #db: BetterSQLite3Database;
  readonly #byName;

  constructor(db: BetterSQLite3Database) {
    this.#db = db;
    this.#byName = db
      .select()
      .from(collections)
      .where(eq(collections.name, sql.placeholder("name")))
      .prepare();
  }

  find(name: string): CollectionRow | undefined {
    return this.#byName.get({ name });
  }

  all(): CollectionRow[] {
    return this.#db.select().from(collections).orderBy(collections.name).all();
  }

  insert(name: string, { starter, terminals, rules }: Settings): CollectionRow {
    return this.#db.insert(collections).values({ name, starter, terminals, rules }).returning().get();
  }

  update(id: number, values: Partial<CollectionRow>): void {
    this.#db.update(collections).set(values).where(eq(collections.id, id)).run();
  }

  /** Everything that belongs to the collection goes with it. */
  delete(id: number): void {
    this.#db.delete(collections).where(eq(collections.id, id)).run();
  }
}
