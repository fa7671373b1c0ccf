/** What one request may ask of the server. Each is set well above real use. */
export const SERVER_LIMITS = {
  /** Bytes in a JSON body. */
  jsonBytes: 4_000_000,
  /** Bytes in an uploaded file. An NDJSON stream has no limit, since it is never held. */
  fileBytes: 100_000_000,
  /** NDJSON streams, and uploads and exports, under way at once. */
  streams: 64,
  files: 8,
  connections: 1_024,
  /** Items in one page of a list. */
  pageSize: 1_000,
  /** Unusable rows that a file's reply lists. All are counted. */
  reportedRows: 1_000,
  /** A connection that neither sends nor reads for this long is closed. */
  idleMs: 120_000,
  /** How long requests under way may go on after SIGTERM. */
  drainMs: 10_000,
  shortestToken: 16,
} as const;
