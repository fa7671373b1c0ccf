import type { TokenKind } from "../text/tokenise.ts";

/** A fuzzy set of tokens or short phrases, as it is written in `grammars/` and sent to the API. */
export interface TerminalDefinition {
  /** Lower-case letters, digits and underscores. */
  name: string;
  description?: string;
  /** The more general terminal that holds every member of this one. */
  within?: string;
  /** Words and phrases that belong fully. Letter case and accents are ignored. */
  words?: string[];
  /** Words and phrases that belong in part, each with a membership above 0 and at most 1. */
  graded?: { text: string; membership: number }[];
  /** Names of built-in word lists whose entries belong fully. */
  lexicons?: string[];
  /** A regular expression in RE2 syntax that matches whole tokens, one or several. Letter case is ignored. */
  pattern?: string;
  /** Every token of this kind belongs. */
  tokens?: TokenKind;
  /** Misspellings of the words belong in part. */
  fuzzy?: boolean;
  /** Evidence for the tagger and for written rules only: no token derives to it. */
  hint?: boolean;
}
