import type { BetterSQLite3Database } from "drizzle-orm/better-sqlite3";
import { and, desc, eq, inArray, not, notInArray, sql } from "drizzle-orm/sql";
import type { RegexResult } from "../regex/result.ts";
import { collections, regexJobs as jobs, texts } from "./schema.ts";
import type { TextTable } from "./texts.ts";

export type JobRow = typeof jobs.$inferSelect;
export type NamedJob = JobRow & { collection: string; result?: RegexResult };

const isUnfinished = inArray(jobs.status, ["queued", "running"]);
const rowid = sql`${jobs}.rowid`;

export class JobTable {
  readonly #db: BetterSQLite3Database;
  readonly #texts: TextTable;
  readonly #unfinished;

  constructor(db: BetterSQLite3Database, textTable: TextTable) {
    this.#texts = textTable;
    this.#db = db;
    // A server asks for these several times a second.
    this.#unfinished = this.#named(isUnfinished).prepare();
  }

  insert(job: typeof jobs.$inferInsert): JobRow {
    return this.#db.insert(jobs).values(job).returning().get();
  }

  find(id: string): NamedJob | undefined {
    return this.#named(eq(jobs.id, id)).all().map(toNamedJob)[0];
  }

  /** In all collections, oldest first. */
  unfinished(): NamedJob[] {
    return this.#unfinished.all().map(toNamedJob);
  }

  /** Oldest first. */
  inCollection(collectionId: number): NamedJob[] {
    return this.#named(eq(jobs.collectionId, collectionId)).all().map(toNamedJob);
  }

  /** Changes a job unless it has ended, and says whether it did. */
  advance(id: string, values: Partial<JobRow>): boolean {
    return (
      this.#db
        .update(jobs)
        .set(values)
        .where(and(eq(jobs.id, id), isUnfinished))
        .run().changes > 0
    );
  }

  setResult(id: string, result: RegexResult): void {
    this.#db
      .update(jobs)
      .set({ textId: this.#texts.put(result) })
      .where(eq(jobs.id, id))
      .run();
  }

  /** Keeps a collection's newest jobs, and the latest regex of each type and flavor however old. */
  prune(collectionId: number, keep: number): void {
    const own = eq(jobs.collectionId, collectionId);
    const newest = this.#db.select({ rowid }).from(jobs).where(own).orderBy(desc(rowid)).limit(keep);
    const latestRegexes = this.#db
      .select({ rowid: sql`max(${rowid})` })
      .from(jobs)
      .where(and(own, eq(jobs.status, "done")))
      .groupBy(jobs.type, jobs.flavor);
    const old = and(own, not(isUnfinished), notInArray(rowid, newest), notInArray(rowid, latestRegexes));
    this.#db.delete(jobs).where(old).run();
  }

  #named(where: ReturnType<typeof eq>) {
    return this.#db
      .select({ job: jobs, collection: collections.name, body: texts.body })
      .from(jobs)
      .innerJoin(collections, eq(collections.id, jobs.collectionId))
      .leftJoin(texts, eq(texts.id, jobs.textId))
      .where(where)
      .orderBy(rowid);
  }
}

function toNamedJob({ job, collection, body }: { job: JobRow; collection: string; body: string | null }): NamedJob {
  return { ...job, collection, result: body === null ? undefined : JSON.parse(body) };
}
