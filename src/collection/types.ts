import type { Model } from "../model/model.ts";
import type { RegexResult } from "../regex/result.ts";
import type { Span, TaggedRecord } from "../text/record.ts";

export type Change = ReturnType<Model["learn"]>[number];
export type Score = ReturnType<Model["score"]>[number];
export type Overlap = ReturnType<Model["overlap"]>;
export type Grammar = ReturnType<Model["grammars"]>[number];

/** The part of a model that changes nothing. */
export type ModelView = Omit<Model, "learn" | "forget" | "setTerminals" | "setRules">;

export interface CollectionSummary {
  name: string;
  /** The starter that it is built on. */
  starter: string | null;
  /** False for a starter that has not been taught, which is not in the database. */
  stored: boolean;
  /** Rises with every change to the examples, terminals or written rules. */
  version: number;
  /** The user's own examples, automatic ones included. A starter's are not counted. */
  examples: number;
  automatic: number;
  /** Texts in the review queue. */
  queued: number;
}

export interface CollectionInfo extends CollectionSummary {
  types: { type: string; support: number }[];
  /** The weights still reflect something forgotten or replaced, until a background rebuild ends. */
  rebuilding: boolean;
}

export interface TextInput {
  text: string;
  id?: unknown;
  meta?: unknown;
}

export const LEARN_MODES = ["off", "confident", "all"] as const;
export type LearnMode = (typeof LEARN_MODES)[number];

export interface TagOptions {
  explain?: boolean;
  /** Which results become automatic examples. With `confident`, the doubtful ones join the review queue. */
  learn?: LearnMode;
  /** Doubtful texts join the review queue. */
  review?: boolean;
}

/** Stands in the place of an input that could not be used. */
export interface Refusal {
  error: string;
}

export interface StoredExample {
  id: number;
  text: string;
  spans: Span[];
  /** The `id` that it was sent with. */
  externalId?: unknown;
  meta?: unknown;
  /** It came from tagging with `learn`, not from a person. */
  automatic: boolean;
}

/** What teaching one example did. */
export interface Lesson {
  id: number;
  outcome: "added" | "replaced" | "unchanged";
  changes: Change[];
  /** The earlier example of the same text. */
  replaced?: StoredExample;
  /** The text was in the review queue, and has left it. */
  reviewed?: boolean;
  /** With `rescore`: how many queued texts are now tagged differently. */
  changedInQueue?: number;
}

export interface LearnSummary {
  added: number;
  replaced: number;
  unchanged: number;
  /** The inputs that could not be used, by their position from 0. */
  refused: { index: number; error: string }[];
}

export interface ExampleQuery {
  /** Part of the text, in any letter case. */
  search?: string;
  type?: string;
  automatic?: boolean;
  offset?: number;
  limit?: number;
}

export interface ExamplePage {
  /** Newest first, each with the rule changes that teaching it made. */
  examples: (StoredExample & { changes: Change[] })[];
  total: number;
}

export interface ReviewItem extends TaggedRecord {
  /** Names the item to `skip` and `dismiss`. */
  reviewId: number;
  /** How many more queued texts are near-duplicates of this one. */
  similar: number;
  /** The first few of them. */
  similarTexts: string[];
}

export interface ReviewPage {
  /** One for each group of near-duplicates, least sure first. */
  items: ReviewItem[];
  groups: number;
  total: number;
  /** The queued texts that the collection is still unsure of. */
  doubtful: number;
}

export interface ReviewOutcome {
  at: string;
  /** The person kept the tagging as it was. */
  accepted: boolean;
}

export interface RegexRequest {
  flavor?: RegexResult["flavor"];
  seed?: number;
  budget?: number;
}

export interface RegexJob {
  id: string;
  collection: string;
  type: string;
  flavor: RegexResult["flavor"];
  status: "queued" | "running" | "done" | "failed" | "cancelled";
  /** From 0 to 1. */
  progress: number;
  /** The best pattern so far, while it runs. */
  best?: string;
  result?: RegexResult;
  error?: string;
  createdAt: string;
}

export type StoredRegex = RegexResult & {
  type: string;
  /** The collection has changed since this regex was learned. */
  stale: boolean;
  createdAt: string;
};

/** Sent after a collection's answers may have changed, also when another process changed it. */
export interface CollectionChange {
  name: string;
}
