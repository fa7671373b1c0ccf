/** The bounds on rules and on the searches over them. docs/grammars.md says what happens past each. */
export const GRAMMAR_LIMITS = {
  /** Characters of written rules. */
  sourceLength: 2_000_000,
  /** Elements of written rules, once helpers are expanded. */
  elements: 250_000,
  /** Brackets and helpers inside one another. */
  nesting: 50,
  /** Elements of a learned sequence that still combines with others. */
  combinedLength: 200,
  /** Symbols that a reference covers when a written rule is matched inside a text. */
  matchLength: 128,
  /** Symbols by which a field may be longer than its type's longest sequence. */
  fieldStretch: 16,
  /** Steps of a search over splits, for a membership query. */
  scoreSteps: 25_000_000,
  /** Steps of a search over splits, for a span of a tagged text. A span under 20 symbols gets its share. */
  spanSteps: 600_000,
  /** Steps of matching all written rules inside a text. */
  matchSteps: 2_000_000,
  /** Further steps of the last two, for each symbol. */
  stepsPerSymbol: 200,
  /** Steps of one overlap query. */
  overlapSteps: 12_000_000,
} as const;
