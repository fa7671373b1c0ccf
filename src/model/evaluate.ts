import type { Example, Span, TaggedRecord } from "../text/record.ts";

export interface Scores {
  precision: number;
  recall: number;
  f1: number;
  /** How many spans the examples hold. */
  support: number;
}

/** A text that was not tagged exactly as its example says. */
export interface Miss {
  text: string;
  confidence: number;
  /** In the example, and not found. */
  missing: (Span & { text: string })[];
  /** Found, and not in the example. */
  extra: (Span & { text: string })[];
}

export interface Evaluation extends Scores {
  records: number;
  /** The share of records with every span right. */
  exact: number;
  types: (Scores & { type: string })[];
  /** The first thousand. */
  misses: Miss[];
}

interface Tally {
  right: number;
  found: number;
  wanted: number;
}

const MOST_MISSES = 1000;
const keyOf = ({ start, end, label }: Span) => `${start} ${end} ${label}`;
const share = (part: number, whole: number) => (whole === 0 ? 0 : part / whole);

function toScores({ right, found, wanted }: Tally): Scores {
  return {
    precision: share(right, found),
    recall: share(right, wanted),
    f1: share(2 * right, found + wanted),
    support: wanted,
  };
}

/** Compares taggings with examples one at a time, so that a file of any size can be scored. */
export class Evaluator {
  private readonly tallies = new Map<string, Tally>();
  private readonly misses: Miss[] = [];
  private records = 0;
  private exact = 0;

  add({ text, spans }: Example, record: TaggedRecord): void {
    const wanted = new Set(spans.map(keyOf));
    const found = new Set(record.spans.map(keyOf));
    for (const span of spans) this.tallyOf(span.label).wanted++;
    for (const span of record.spans) {
      this.tallyOf(span.label).found++;
      if (wanted.has(keyOf(span))) this.tallyOf(span.label).right++;
    }
    const missing = spans.filter((span) => !found.has(keyOf(span)));
    const extra = record.spans.filter((span) => !wanted.has(keyOf(span)));
    this.records++;
    if (missing.length + extra.length === 0) this.exact++;
    else if (this.misses.length < MOST_MISSES) {
      const characters = [...text];
      const withText = ({ start, end, label }: Span) => ({
        start,
        end,
        label,
        text: characters.slice(start, end).join(""),
      });
      this.misses.push({
        text,
        confidence: record.confidence,
        missing: missing.map(withText),
        extra: extra.map(withText),
      });
    }
  }

  result(): Evaluation {
    const sum = (field: keyof Tally) => [...this.tallies.values()].reduce((total, tally) => total + tally[field], 0);
    const types = [...this.tallies].map(([type, tally]) => ({ type, ...toScores(tally) }));
    return {
      records: this.records,
      exact: share(this.exact, this.records),
      ...toScores({ right: sum("right"), found: sum("found"), wanted: sum("wanted") }),
      types: types.sort((a, b) => b.support - a.support),
      misses: this.misses,
    };
  }

  private tallyOf(type: string): Tally {
    const tally = this.tallies.get(type) ?? { right: 0, found: 0, wanted: 0 };
    this.tallies.set(type, tally);
    return tally;
  }
}

/** Precision, recall and F1 by exact span, the share of exact records, and the misses. */
export function evaluate(model: { tag(text: string): TaggedRecord }, examples: Iterable<Example>): Evaluation {
  const evaluator = new Evaluator();
  for (const example of examples) evaluator.add(example, model.tag(example.text));
  return evaluator.result();
}
