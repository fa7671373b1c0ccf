/**
 * Where users' texts are kept, so that erasing one leaves no copy.
 *
 * `secure_delete` blanks a deleted row, but when SQLite rebalances a table it leaves old copies of the rows that it
 * moved in the unused parts of pages. So rows here never move: the table is only appended to, and a row is only ever
 * overwritten at the same length, which SQLite does in place. When the row that owns a text is deleted, a trigger
 * blanks the text and lists its slot for reuse.
 */
import type { BetterSQLite3Database } from "drizzle-orm/better-sqlite3";
import { eq, sql } from "drizzle-orm/sql";
import { freeTexts, texts } from "./schema.ts";

const SMALLEST_SLOT = 64;
const given = sql.placeholder;

/** What a user sent along with a text. */
export interface Carried {
  id?: unknown;
  meta?: unknown;
}

/** The body of an example's or a queued text's slot. */
export type TextBody = { text: string } & Carried;

/** A row that was joined to its slot, with the body read. */
export function withText<Row extends { body: string }>({ body, ...row }: Row) {
  const { text, ...carried } = JSON.parse(body) as TextBody;
  return { ...row, text, carried: carried as Carried };
}

export class TextTable {
  readonly #findFree;
  readonly #takeFree;
  readonly #overwrite;
  readonly #append;

  constructor(db: BetterSQLite3Database) {
    const free = db.select({ id: freeTexts.id }).from(freeTexts);
    this.#findFree = free.where(eq(freeTexts.size, given("size"))).prepare();
    this.#takeFree = db
      .delete(freeTexts)
      .where(eq(freeTexts.id, given("id")))
      .prepare();
    this.#overwrite = db
      .update(texts)
      .set({ body: sql`${given("body")}` })
      .where(eq(texts.id, given("id")))
      .prepare();
    this.#append = db
      .insert(texts)
      .values({ body: given("body") })
      .prepare();
  }

  /** Stores a value as JSON, which also carries a lone surrogate that UTF-8 would lose. Gives its slot's id. */
  put(value: object): number {
    const json = JSON.stringify(value);
    const bytes = Buffer.byteLength(json);
    let size = SMALLEST_SLOT;
    while (size < bytes) size *= 2;
    const body = json + " ".repeat(size - bytes);
    const free = this.#findFree.get({ size });
    if (!free) return Number(this.#append.run({ body }).lastInsertRowid);
    this.#takeFree.run(free);
    this.#overwrite.run({ id: free.id, body });
    return free.id;
  }
}
