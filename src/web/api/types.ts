/** What the API sends. These are the server's own types, so the compiler keeps the two in step. */
import type { TerminalDefinition } from "../../terminals/definition.ts";

export type {
  Change,
  CollectionInfo,
  CollectionSummary,
  ExamplePage,
  Lesson,
  RegexJob,
  ReviewItem,
  ReviewOutcome,
  ReviewPage,
  StoredRegex,
} from "../../collection/types.ts";
export type { BadRow } from "../../formats/rows.ts";
export type { ListedGrammar, ListedRule } from "../../grammar/results.ts";

export type Access = "read" | "write";
export type Terminal = TerminalDefinition & { own?: boolean };
