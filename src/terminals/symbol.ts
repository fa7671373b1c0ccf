/** How well some words fit each terminal. Words that fit every terminal alike share one object. */
export interface Fit {
  /** Small, dense and unique within a terminal set, so it can key a cache. */
  readonly id: number;
  /** The terminal that the words derive to. */
  readonly terminal: number;
  /** Membership by terminal id. A terminal's grade is never below that of one within it. */
  readonly grades: Float64Array;
}

/** One unit of a string's length: a token, or a phrase such as `Bury St Edmunds`. */
export interface TextSymbol {
  /** The words in lower case and without accents, which is how literals are compared. */
  readonly key: string;
  readonly fit: Fit;
}

/** What grammars need to know of terminals. A terminal's id is its index in `names`. */
export interface Alphabet {
  readonly names: readonly string[];
  /** The terminal that each one is directly within, or -1. */
  readonly parents: readonly number[];
  /** The symbols of a string. Commas, semicolons and white space give none. */
  derive(text: string): TextSymbol[];
}
