import type Sqlite from "better-sqlite3";
import type { BetterSQLite3Database } from "drizzle-orm/better-sqlite3";
import { and, count, eq, gt, sql } from "drizzle-orm/sql";
import { digestOf } from "./digest.ts";
import { examples } from "./schema.ts";

export type ExampleRow = typeof examples.$inferSelect;
export type NewExample = Omit<ExampleRow, "id" | "digest">;

export interface ExampleFilter {
  search?: string;
  type?: string;
  automatic?: boolean;
}

const given = sql.placeholder;
const inCollection = eq(examples.collectionId, given("collectionId"));

export class ExampleTable {
  readonly #db: BetterSQLite3Database;
  readonly #byText;
  readonly #after;
  readonly #insert;
  readonly #delete;

  constructor(db: BetterSQLite3Database, sqlite: Sqlite.Database) {
    this.#db = db;
    // SQLite's own lower() knows only ASCII.
    sqlite.function("lower_text", (json) => (JSON.parse(json as string) as string).toLowerCase());
    this.#byText = db
      .select()
      .from(examples)
      .where(and(inCollection, eq(examples.digest, given("digest"))))
      .prepare();
    const { id, version, text, spans, automatic, carried } = examples;
    this.#after = db
      .select({ id, version, text, spans, automatic, carried })
      .from(examples)
      .where(and(inCollection, gt(version, given("version"))))
      .orderBy(version)
      .limit(given("limit"))
      .prepare();
    this.#insert = db
      .insert(examples)
      .values({
        id: given("id"),
        collectionId: given("collectionId"),
        version: given("version"),
        digest: given("digest"),
        automatic: given("automatic"),
        text: given("text"),
        spans: given("spans"),
        carried: given("carried"),
        changes: given("changes"),
      })
      .prepare();
    this.#delete = db
      .delete(examples)
      .where(eq(id, given("id")))
      .prepare();
  }

  byText(collectionId: number, text: string): ExampleRow | undefined {
    return this.#byText.get({ collectionId, digest: digestOf(text) });
  }

  byId(collectionId: number, id: number): ExampleRow | undefined {
    const where = and(eq(examples.collectionId, collectionId), eq(examples.id, id));
    return this.#db.select().from(examples).where(where).get();
  }

  /** The next examples in teaching order. */
  after(collectionId: number, version: number, limit: number) {
    return this.#after.all({ collectionId, version, limit });
  }

  /** In teaching order. */
  ids(collectionId: number, filter: ExampleFilter = {}): number[] {
    const query = this.#db.select({ id: examples.id }).from(examples).where(matching(collectionId, filter));
    return (query.orderBy(examples.version).values() as [number][]).map(([id]) => id);
  }

  texts(collectionId: number): Map<number, string> {
    const query = this.#db.select({ id: examples.id, text: examples.text }).from(examples);
    const rows = query.where(eq(examples.collectionId, collectionId)).values() as [number, string][];
    return new Map(rows.map(([id, text]) => [id, JSON.parse(text)]));
  }

  totals(collectionId: number): { examples: number; automatic: number } {
    const query = this.#db.select({ examples: count(), automatic: sql<number>`total(${examples.automatic})` });
    return query.from(examples).where(eq(examples.collectionId, collectionId)).all()[0];
  }

  /** Stores an example and gives its id. One that replaces another takes over that one's id. */
  put(example: NewExample, replacedId?: number): number {
    if (replacedId !== undefined) this.delete(replacedId);
    return Number(
      this.#insert.run({ ...example, id: replacedId ?? null, digest: digestOf(example.text) }).lastInsertRowid,
    );
  }

  delete(id: number): void {
    this.#delete.run({ id });
  }
}

function matching(collectionId: number, { search, type, automatic }: ExampleFilter) {
  return and(
    eq(examples.collectionId, collectionId),
    automatic === undefined ? undefined : eq(examples.automatic, automatic),
    // A quote inside a label is escaped, so this matches whole labels only, many times faster than json_each.
    type === undefined ? undefined : sql`instr(${examples.spans}, ${`"label":${JSON.stringify(type)}`})`,
    search ? sql`instr(lower_text(${examples.text}), ${search.toLowerCase()})` : undefined,
  );
}
