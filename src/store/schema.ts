import { blob, index, integer, primaryKey, real, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import type { RegexResult } from "../regex/result.ts";
import type { TerminalDefinition } from "../terminals/definition.ts";
import type { Span } from "../text/record.ts";

const json = <T>() => text({ mode: "json" }).$type<T>();
const id = () => integer().primaryKey({ autoIncrement: true });
const collectionId = () =>
  integer("collection_id")
    .notNull()
    .references(() => collections.id, { onDelete: "cascade" });

export interface RuleChange {
  type: string;
  operation: "insert" | "merge" | "create" | "add" | "none" | "remove";
  before: string | null;
  after: string | null;
}

/** Users' texts, each in a slot that never moves: see texts.ts. Other tables find a text by its digest. */
export const texts = sqliteTable("texts", { id: integer().primaryKey(), body: text().notNull() });

export const freeTexts = sqliteTable(
  "free_texts",
  { id: integer().primaryKey(), size: integer().notNull() },
  (table) => [index("free_texts_by_size").on(table.size)],
);

export const collections = sqliteTable("collections", {
  id: id(),
  name: text().notNull().unique(),
  starter: text(),
  terminals: json<TerminalDefinition[]>().notNull(),
  rules: json<string>().notNull(),
  /** Rises by one with each change to the examples, terminals or rules. */
  version: integer().notNull().default(0),
  /** The version of the last forgetting or change of terminals or rules. No older snapshot may be used. */
  resetVersion: integer("reset_version").notNull().default(0),
  /** Until this time a bulk load is taken to be under way, and other processes do not wait to catch up with it. */
  loadingUntil: integer("loading_until").notNull().default(0),
});

export const examples = sqliteTable(
  "examples",
  {
    id: id(),
    collectionId: collectionId(),
    /** The collection's version once this was taught, which gives the teaching order. */
    version: integer().notNull(),
    digest: blob({ mode: "buffer" }).notNull(),
    automatic: integer({ mode: "boolean" }).notNull(),
    textId: integer("text_id").notNull(),
    spans: json<Span[]>().notNull(),
    changes: json<RuleChange[]>().notNull(),
  },
  (table) => [
    uniqueIndex("examples_by_text").on(table.collectionId, table.digest),
    index("examples_in_order").on(table.collectionId, table.version, table.automatic, table.textId),
  ],
);

/** A cache of a collection's model, cut into parts so that no one write is long. */
export const snapshotParts = sqliteTable(
  "snapshot_parts",
  {
    collectionId: collectionId(),
    version: integer().notNull(),
    part: integer().notNull(),
    parts: integer().notNull(),
    bytes: blob({ mode: "buffer" }).notNull(),
  },
  (table) => [primaryKey({ columns: [table.collectionId, table.version, table.part] })],
);

export const reviewQueue = sqliteTable(
  "review_queue",
  {
    id: id(),
    collectionId: collectionId(),
    digest: blob({ mode: "buffer" }).notNull(),
    /** As last scored. It decides which texts a full queue drops. */
    confidence: real().notNull(),
    size: integer().notNull(),
    skippedAt: integer("skipped_at").notNull().default(0),
    textId: integer("text_id").notNull(),
  },
  (table) => [
    uniqueIndex("review_by_text").on(table.collectionId, table.digest),
    index("review_by_confidence").on(table.collectionId, table.confidence, table.size),
  ],
);

export const reviewHistory = sqliteTable(
  "review_history",
  {
    id: id(),
    collectionId: collectionId(),
    exampleId: integer("example_id").notNull(),
    accepted: integer({ mode: "boolean" }).notNull(),
    at: integer().notNull(),
  },
  (table) => [index("history_by_collection").on(table.collectionId)],
);

export const regexJobs = sqliteTable(
  "regex_jobs",
  {
    id: text().primaryKey(),
    collectionId: collectionId(),
    type: text().notNull(),
    flavor: text().$type<RegexResult["flavor"]>().notNull(),
    seed: integer(),
    budget: integer(),
    status: text({ enum: ["queued", "running", "done", "failed", "cancelled"] }).notNull(),
    progress: real().notNull().default(0),
    /** The collection's version whose examples the job read. */
    version: integer().notNull(),
    /** The process that holds an unfinished job keeps moving this time ahead. Once it passes, a server takes over. */
    heldUntil: integer("held_until").notNull().default(0),
    interruptions: integer().notNull().default(0),
    createdAt: integer("created_at").notNull(),
    error: text(),
    /** The result, whose misses are users' texts. */
    textId: integer("text_id"),
  },
  (table) => [index("jobs_by_type").on(table.collectionId, table.type), index("jobs_by_status").on(table.status)],
);
