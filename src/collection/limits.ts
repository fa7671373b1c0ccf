/** What a collection may hold beside its texts, whose limits are in src/text. Each is set well above real use. */
export const COLLECTION_LIMITS = {
  nameLength: 100,
  /** Characters of JSON in the `id` and `meta` that are stored with one text. */
  carriedLength: 100_000,
  /** Texts in one review queue, and the characters that they hold. A full queue drops its surest. */
  queuedTexts: 5_000,
  queuedLength: 2_000_000,
  /** Regex jobs waiting or running, in all collections together. */
  queuedJobs: 16,
  /** Finished jobs kept for each collection, beside the latest regex of each type and flavor. */
  keptJobs: 50,
} as const;
