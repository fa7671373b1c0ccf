/** The library. Nothing here loads SQLite, Drizzle or Hono until a call needs it. */
import type { ServeOptions, Server } from "./server/options.ts";

export { type ModelSettings as TaggerSettings, STARTERS } from "./bundled/models.ts";
export { isRefusal } from "./collection/checks.ts";
export type { Collection } from "./collection/collection.ts";
export { Tagger } from "./collection/tagger.ts";
export type * from "./collection/types.ts";
export { Workspace, type WorkspaceOptions } from "./collection/workspace.ts";
export { type ErrorKind, FragtagError } from "./errors.ts";
export { type ImportedCollection, readCollection, writeCollection } from "./formats/collection-export.ts";
export type { Evaluation } from "./model/evaluate.ts";
export { learnRegex } from "./regex/learn-regex.ts";
export type { Flavor, RegexExample, RegexOptions, RegexResult } from "./regex/result.ts";
export type { TerminalDefinition } from "./terminals/definition.ts";
export type * from "./text/record.ts";
export type { ServeOptions, Server };

/** Starts the HTTP API and the web page. */
export async function serve(options?: ServeOptions): Promise<Server> {
  return (await import("./server/serve.ts")).serve(options);
}
