import type Sqlite from "better-sqlite3";
import type { BetterSQLite3Database } from "drizzle-orm/better-sqlite3";
import { and, count, eq, gt, sql } from "drizzle-orm/sql";
import { digestOf } from "./digest.ts";
import { examples, texts } from "./schema.ts";
import { type Carried, type TextBody, type TextTable, withText } from "./texts.ts";

export type ExampleRow = Omit<typeof examples.$inferSelect, "digest" | "textId"> & { text: string; carried: Carried };

export interface ExampleFilter {
  search?: string;
  type?: string;
  automatic?: boolean;
}

const given = sql.placeholder;
const { id, collectionId, version, automatic, spans, changes } = examples;
const { body } = texts;
const inCollection = eq(collectionId, given("collectionId"));
const itsText = eq(texts.id, examples.textId);
const textIn = (json: unknown) => (JSON.parse(json as string) as TextBody).text;

export class ExampleTable {
  readonly #db: BetterSQLite3Database;
  readonly #texts: TextTable;
  readonly #byText;
  readonly #byId;
  readonly #after;
  readonly #insert;
  readonly #delete;

  constructor(db: BetterSQLite3Database, textTable: TextTable, sqlite: Sqlite.Database) {
    this.#db = db;
    this.#texts = textTable;
    // SQLite's own lower() knows only ASCII.
    sqlite.function("lower_text", (json) => textIn(json).toLowerCase());
    const whole = () =>
      db
        .select({ id, collectionId, version, automatic, spans, changes, body })
        .from(examples)
        .innerJoin(texts, itsText);
    this.#byText = whole()
      .where(and(inCollection, eq(examples.digest, given("digest"))))
      .prepare();
    this.#byId = whole()
      .where(and(inCollection, eq(id, given("id"))))
      .prepare();
    this.#after = db
      .select({ id, version, automatic, spans, body })
      .from(examples)
      .innerJoin(texts, itsText)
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
        textId: given("textId"),
        spans: given("spans"),
        changes: given("changes"),
      })
      .prepare();
    this.#delete = db
      .delete(examples)
      .where(eq(id, given("id")))
      .prepare();
  }

  byText(collectionId: number, text: string): ExampleRow | undefined {
    const row = this.#byText.get({ collectionId, digest: digestOf(text) });
    return row && withText(row);
  }

  byId(collectionId: number, id: number): ExampleRow | undefined {
    const row = this.#byId.get({ collectionId, id });
    return row && withText(row);
  }

  /** The next examples in teaching order. */
  after(collectionId: number, version: number, limit: number): Omit<ExampleRow, "collectionId" | "changes">[] {
    return this.#after.all({ collectionId, version, limit }).map(withText);
  }

  /** In teaching order. */
  ids(collection: number, { search, type, ...filter }: ExampleFilter = {}): number[] {
    const matching = and(
      eq(collectionId, collection),
      filter.automatic === undefined ? undefined : eq(automatic, filter.automatic),
      // A quote inside a label is escaped, so this matches whole labels only, many times faster than json_each.
      type === undefined ? undefined : sql`instr(${spans}, ${`"label":${JSON.stringify(type)}`})`,
      search
        ? sql`instr(lower_text((SELECT ${body} FROM ${texts} WHERE ${itsText})), ${search.toLowerCase()})`
        : undefined,
    );
    const rows = this.#db.select({ id }).from(examples).where(matching).orderBy(version).values() as [number][];
    return rows.map(([each]) => each);
  }

  texts(collection: number): Set<string> {
    const query = this.#db.select({ body }).from(examples).innerJoin(texts, itsText);
    return new Set(
      query
        .where(eq(collectionId, collection))
        .values()
        .map(([json]) => textIn(json)),
    );
  }

  totals(collection: number): { examples: number; automatic: number } {
    const query = this.#db.select({ examples: count(), automatic: sql<number>`total(${automatic})` });
    return query.from(examples).where(eq(collectionId, collection)).all()[0];
  }

  /** Stores an example and gives its id. One that replaces another takes over that one's id. */
  put(example: Omit<ExampleRow, "id">, replacedId?: number): number {
    if (replacedId !== undefined) this.delete(replacedId);
    const { text, carried } = example;
    const keys = { id: replacedId ?? null, digest: digestOf(text), textId: this.#texts.put({ text, ...carried }) };
    return Number(this.#insert.run({ ...example, ...keys }).lastInsertRowid);
  }

  delete(id: number): void {
    this.#delete.run({ id });
  }
}
