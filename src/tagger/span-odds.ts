import { grown } from "../buffers.ts";
import type { FlowSink } from "./flows.ts";
import { isLeaf, type TokenSpan } from "./reading.ts";
import { columnOf, type States } from "./states.ts";

/**
 * Adds up the probability of each span of one reading. That of a span with no fields is exact. A fragment's is the
 * product of the probabilities that its type opens at its start and closes at its end.
 */
export class SpanOdds implements FlowSink {
  private readonly states: States;
  private spans: readonly TokenSpan[] = [];
  /** For each boundary, the innermost span that starts there and the innermost that ends there, or -1. */
  private startingAt = new Int32Array(0);
  private endingAt = new Int32Array(0);
  /** For each span: that it is one segment, that it opens, that it closes. */
  private sums = new Float64Array(0);

  constructor(states: States) {
    this.states = states;
  }

  begin(spans: readonly TokenSpan[], tokens: number): this {
    this.spans = spans;
    if (this.startingAt.length <= tokens) {
      this.startingAt = grown(this.startingAt, tokens + 1);
      this.endingAt = grown(this.endingAt, tokens + 1);
    }
    if (this.sums.length < spans.length * 3) this.sums = grown(this.sums, spans.length * 3);
    for (let token = 0; token <= tokens; token++) this.startingAt[token] = this.endingAt[token] = -1;
    spans.forEach(({ from, to }, index) => {
      this.startingAt[from] = this.endingAt[to] = index;
      this.sums[index * 3] = this.sums[index * 3 + 1] = this.sums[index * 3 + 2] = 0;
    });
    return this;
  }

  of(index: number): number {
    return isLeaf(this.spans, index) ? this.sums[index * 3] : this.sums[index * 3 + 1] * this.sums[index * 3 + 2];
  }

  segment(from: number, to: number, state: number, probability: number): void {
    const index = this.endingAt[to];
    if (index < 0) return;
    const span = this.spans[index];
    if (span.from === from && columnOf(span.type) === this.states.leaves[state]) this.sums[index * 3] += probability;
  }

  link(token: number, before: number, after: number, probability: number): void {
    const { spans, sums } = this;
    const { all, anyNested } = this.states;
    if (!anyNested) return;
    const { path, continued } = all[after];
    for (let at = this.startingAt[token]; at >= 0 && spans[at].from === token; at = spans[at].parent) {
      if (path.includes(columnOf(spans[at].type), continued)) sums[at * 3 + 1] += probability;
    }
    for (let at = this.endingAt[token]; at >= 0 && spans[at].to === token; at = spans[at].parent) {
      if (all[before].path.includes(columnOf(spans[at].type), continued)) sums[at * 3 + 2] += probability;
    }
  }
}
