import type { BetterSQLite3Database } from "drizzle-orm/better-sqlite3";
import { and, count, desc, eq, inArray, sql } from "drizzle-orm/sql";
import { digestOf } from "./digest.ts";
import { reviewQueue as queue, reviewHistory, texts } from "./schema.ts";
import { type Carried, type TextTable, withText } from "./texts.ts";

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
  readonly #texts: TextTable;
  readonly #insert;
  readonly #find;
  readonly #take;
  readonly #rescore;
  readonly #totals;

  constructor(db: BetterSQLite3Database, textTable: TextTable) {
    this.#texts = textTable;
    this.#db = db;
    this.#insert = db
      .insert(queue)
      .values({
        collectionId: given("collectionId"),
        digest: given("digest"),
        confidence: given("confidence"),
        size: given("size"),
        textId: given("textId"),
      })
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
    const query = this.#db.select({ id: queue.id, skippedAt: queue.skippedAt, body: texts.body }).from(queue);
    const joined = query.innerJoin(texts, eq(texts.id, queue.textId));
    return joined.where(eq(queue.collectionId, collectionId)).orderBy(queue.id).all().map(withText);
  }

  totals(collectionId: number): { texts: number; size: number; surest: number } {
    return this.#totals.all({ collectionId })[0];
  }

  /** Does nothing if the text is queued already. */
  add(collectionId: number, { text, carried, confidence }: QueuedText): void {
    if (this.has(collectionId, text)) return;
    const size = text.length + JSON.stringify(carried).length;
    const textId = this.#texts.put({ text, ...carried });
    this.#insert.run({ collectionId, digest: digestOf(text), confidence, size, textId });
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
    let { texts: count, size } = this.totals(collectionId);
    if (count <= maxTexts && size <= maxSize) return;
    const surestFirst = this.#db
      .select({ id: queue.id, size: queue.size })
      .from(queue)
      .where(eq(queue.collectionId, collectionId))
      .orderBy(desc(queue.confidence), desc(queue.id));
    const dropped: number[] = [];
    for (const [id, rowSize] of surestFirst.values() as [number, number][]) {
      if (count <= maxTexts && size <= maxSize) break;
      dropped.push(id);
      count--;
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
