import type { Field } from "../grammar/grammars.ts";
import type { Knowledge } from "../tagger/knowledge.ts";
import type { TokenSpan } from "../tagger/reading.ts";
import type { Scan } from "../terminals/scan.ts";
import type { TextSymbol } from "../terminals/symbol.ts";
import { codePointOffsets } from "../text/offsets.ts";
import type { Explanation, TaggedSpan } from "../text/record.ts";

/** Four decimals say all that these figures know, and keep records short. */
export const rounded = (value: number) => Math.round(value * 1e4) / 1e4;

/** A span's place among the symbols of a reading, and its direct fields. */
interface Measured extends Field {
  fields: Field[] | undefined;
}

/** The symbols of a reading, and how far each of its spans is from its type's grammar. */
export class Measurement {
  private readonly scan: Scan;
  private readonly spans: readonly TokenSpan[];
  private readonly knowledge: Knowledge;
  private readonly symbols: TextSymbol[] = [];
  /** The token at which each symbol starts, which only an explanation needs. */
  private readonly firstTokens: number[] | undefined;
  private readonly measured: Measured[] = [];

  constructor(scan: Scan, spans: readonly TokenSpan[], knowledge: Knowledge, explains: boolean) {
    this.firstTokens = explains ? [] : undefined;
    this.scan = scan;
    this.spans = spans;
    this.knowledge = knowledge;
    while (this.measured.length < spans.length) this.measure();
  }

  membership(index: number): number {
    const { from, to, cost } = this.measured[index];
    return cost === 0 ? 1 : rounded(1 - Math.min(1, cost / (to - from)));
  }

  explain(index: number): Omit<Explanation, "alternatives"> {
    const { symbols, scan, firstTokens = [] } = this;
    const { grammars, terminals } = this.knowledge;
    const { type, from, to, fields } = this.measured[index];
    const textOf = (first: number, end: number) => {
      const last = symbols[end - 1];
      const lastToken = "to" in last ? (last.to as number) - 1 : firstTokens[end - 1];
      return scan.text.slice(scan.starts[firstTokens[first]], scan.ends[lastToken]);
    };
    const { rule, edits } = grammars.explain(type, symbols, from, to, fields);
    return {
      terminals: symbols.slice(from, to).map(({ fit }, at) => ({
        text: textOf(from + at, from + at + 1),
        terminal: terminals.names[fit.terminal],
        membership: fit.grades[fit.terminal],
      })),
      rule,
      edits: edits.map(({ operation, from: first, to: end, expected, cost }) => ({
        operation,
        ...(end > first && { text: textOf(first, end) }),
        ...(expected !== undefined && { expected }),
        cost: rounded(cost),
      })),
    };
  }

  /** Measures the next span, and so its fields. No phrase crosses a span's edge, just as when it is taught. */
  private measure(): Measured {
    const { scan, spans, symbols, firstTokens, measured } = this;
    const index = measured.length;
    const { from, to, type } = spans[index];
    const own: Measured = { type, from: symbols.length, to: 0, cost: 0, fields: undefined };
    measured.push(own);
    let token = from;
    while (measured.length < spans.length && spans[measured.length].parent === index) {
      const field = spans[measured.length];
      scan.collectSymbols(token, field.from, symbols, firstTokens);
      own.fields ??= [];
      own.fields.push(this.measure());
      token = field.to;
    }
    scan.collectSymbols(token, to, symbols, firstTokens);
    own.to = symbols.length;
    own.cost = this.knowledge.grammars.cost(type, symbols, own.from, own.to, own.fields);
    return own;
  }
}

/** Spans as users see them, with offsets in code points. */
export function toTaggedSpans(
  scan: Scan,
  spans: readonly TokenSpan[],
  confidences: readonly number[],
  measurement: Measurement,
  types: readonly string[],
): TaggedSpan[] {
  const { text, starts, ends } = scan;
  const toCodePoints = codePointOffsets(text);
  return spans.map(({ from, to, type, parent }, index) => {
    const start = toCodePoints(starts[from]);
    const end = toCodePoints(ends[to - 1]);
    const words = text.slice(starts[from], ends[to - 1]);
    const label = types[type];
    const membership = measurement.membership(index);
    const confidence = rounded(confidences[index]);
    // Two whole literals, as adding a property afterwards is slower.
    if (parent < 0) return { start, end, label, text: words, membership, confidence };
    return { start, end, label, text: words, membership, confidence, parent };
  });
}
