/** What one text and one collection may hold. Each is set well above real use. */
export const TEXT_LIMITS = {
  /** UTF-16 units in a text. */
  textLength: 100_000,
  /** Spans in one example. */
  spans: 5_000,
  /** Spans inside one another. */
  nesting: 8,
  /** Characters in a type's name. */
  labelLength: 100,
  /** Types in a collection. */
  types: 500,
  /** Different chains of types from an outermost span to an innermost, such as `address` then `street`. */
  chains: 2_000,
  /** A text's tokens times the chart's states, of which a chain has one for each type in it. Each takes 32 bytes. */
  chartCells: 25_000_000,
} as const;
