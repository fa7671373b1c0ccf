import type { BetterSQLite3Database } from "drizzle-orm/better-sqlite3";
import { and, count, desc, eq, inArray, sql } from "drizzle-orm/sql";
import { digestOf } from "./digest.ts";
import { type Carried, reviewQueue as queue, reviewHistory } from "./schema.ts";

export interface QueuedText {
  text: string;
  carried: Carried;
  confidence: number;
}

export interface QueuedRow {
  id: number;
  text: string;
  carried: Carried;
  skippedAt: number;
}

const given = sql.placeholder;
const inCollection = eq(queue.collectionId, given("collectionId"));

export class ReviewTable {
  readonly #db: BetterSQLite3Database;
  readonly #insert;
  readonly #find;
  readonly #take;
  readonly #rescore;
  readonly #totals;

  constructor(db: BetterSQLite3Database) {
    this.#db = db;
    this.#insert = db
      .insert(queue)
      .values({
        collectionId: given("collectionId"),
        digest: given("digest"),
        confidence: given("confidence"),
        size: given("size"),
        text: given("text"),
        carried: given("carried"),
      })
      .onConflictDoNothing()
      .prepare();
    const isText = and(inCollection, eq(queue.digest, given("digest")));
    this.#find = db.select({ id: queue.id }).from(queue).where(isText).prepare();
    this.#take = db.delete(queue).where(isText).prepare();
    this.#rescore = db
      .update(queue)
      .set({ confidence: sql`${given("confidence")}` })
      .where(eq(queue.id, given("id")))
      .prepare();
    this.#totals = db
      .select({
        texts: count(),
        size: sql<number>`total(${queue.size})`,
        surest: sql<number>`coalesce(max(${queue.confidence}), 0)`,
      })
      .from(queue)
      .where(inCollection)
      .prepare();
  }

  all(collectionId: number): QueuedRow[] {
    const { id, text, carried, skippedAt } = queue;
    const query = this.#db.select({ id, text, carried, skippedAt }).from(queue);
    return query.where(eq(queue.collectionId, collectionId)).orderBy(id).all();
  }

  totals(collectionId: number): { texts: number; size: number; surest: number } {
    return this.#totals.all({ collectionId })[0];
  }

  /** Does nothing if the text is queued already. */
  add(collectionId: number, item: QueuedText): void {
    const size = item.text.length + JSON.stringify(item.carried).length;
    this.#insert.run({ ...item, collectionId, digest: digestOf(item.text), size });
  }

  has(collectionId: number, text: string): boolean {
    return this.#find.get({ collectionId, digest: digestOf(text) }) !== undefined;
  }

  take(collectionId: number, text: string): void {
    this.#take.run({ collectionId, digest: digestOf(text) });
  }

  rescore(id: number, confidence: number): void {
    this.#rescore.run({ id, confidence });
  }

  /** Drops the surest texts until the queue is within its limits. */
  trim(collectionId: number, maxTexts: number, maxSize: number): void {
    let { texts, size } = this.totals(collectionId);
    if (texts <= maxTexts && size <= maxSize) return;
    const surestFirst = this.#db
      .select({ id: queue.id, size: queue.size })
      .from(queue)
      .where(eq(queue.collectionId, collectionId))
      .orderBy(desc(queue.confidence), desc(queue.id));
    const dropped: number[] = [];
    for (const [id, rowSize] of surestFirst.values() as [number, number][]) {
      if (texts <= maxTexts && size <= maxSize) break;
      dropped.push(id);
      texts--;
      size -= rowSize;
    }
    this.delete(dropped);
  }

  skip(ids: number[]): void {
    this.#db.update(queue).set({ skippedAt: Date.now() }).where(inArray(queue.id, ids)).run();
  }

  delete(ids: number[]): void {
    this.#db.delete(queue).where(inArray(queue.id, ids)).run();
  }

  clear(collectionId: number): number {
    return this.#db.delete(queue).where(eq(queue.collectionId, collectionId)).run().changes;
  }

  recordOutcome(collectionId: number, exampleId: number, accepted: boolean): void {
    this.#db.insert(reviewHistory).values({ collectionId, exampleId, accepted, at: Date.now() }).run();
  }

  dropOutcome(collectionId: number, exampleId: number): void {
    const where = and(eq(reviewHistory.collectionId, collectionId), eq(reviewHistory.exampleId, exampleId));
    this.#db.delete(reviewHistory).where(where).run();
  }

  /** The latest outcomes, oldest first. */
  outcomes(collectionId: number, limit: number): { at: number; accepted: boolean }[] {
    const query = this.#db.select({ at: reviewHistory.at, accepted: reviewHistory.accepted }).from(reviewHistory);
    const newestFirst = query.where(eq(reviewHistory.collectionId, collectionId)).orderBy(desc(reviewHistory.id));
    return newestFirst.limit(limit).all().reverse();
  }
}
