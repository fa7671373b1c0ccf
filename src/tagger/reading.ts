import { columnOf, FILLER, OUTSIDE, type States, typeOf } from "./states.ts";

/** A run of tokens in one state. A reading is a list of segments that covers a text; outside ones are a token long. */
export interface Segment {
  from: number;
  to: number;
  state: number;
}

/** A span counted in tokens. Lists of them go outer before inner, and `parent` is an index into the list or -1. */
export interface TokenSpan {
  from: number;
  to: number;
  type: number;
  parent: number;
}

/** The reading that gives these spans. */
export function toSegments(spans: readonly TokenSpan[], tokens: number, states: States): Segment[] {
  const segments: Segment[] = [];
  let next = 0;
  let continued = 0;

  function emit(from: number, to: number, path: readonly number[]): void {
    segments.push({ from, to, state: states.of(path, continued) });
    continued = path.length - 1;
  }

  function fill(from: number, to: number, path: readonly number[]): void {
    if (path.length === 0) for (let at = from; at < to; at++) segments.push({ from: at, to: at + 1, state: OUTSIDE });
    else if (from < to) emit(from, to, [...path, FILLER]);
  }

  function walk(parent: number, from: number, to: number, path: readonly number[]): void {
    let at = from;
    while (spans[next]?.parent === parent) {
      const index = next++;
      const span = spans[index];
      fill(at, span.from, path);
      const inner = [...path, columnOf(span.type)];
      if (spans[next]?.parent === index) walk(index, span.from, span.to, inner);
      else emit(span.from, span.to, inner);
      continued = path.length;
      at = span.to;
    }
    fill(at, to, path);
  }

  walk(-1, 0, tokens, []);
  return segments;
}

/** By depth, the span that `toSpans` has open. */
const open: number[] = [];

/** The spans that a reading gives. */
export function toSpans(segments: readonly Segment[], states: States): TokenSpan[] {
  const spans: TokenSpan[] = [];
  for (const { from, to, state } of segments) {
    const { path, continued } = states.all[state];
    for (let depth = 0; depth < path.length && path[depth] !== FILLER; depth++) {
      if (depth < continued) spans[open[depth]].to = to;
      else open[depth] = spans.push({ from, to, type: typeOf(path[depth]), parent: depth ? open[depth - 1] : -1 }) - 1;
    }
  }
  return spans;
}

/** Whether a span has no fields. */
export function isLeaf(spans: readonly TokenSpan[], index: number): boolean {
  return index + 1 === spans.length || spans[index + 1].parent !== index;
}

export function sameSpans(a: readonly TokenSpan[], b: readonly TokenSpan[]): boolean {
  return (
    a.length === b.length &&
    a.every(({ from, to, type }, at) => from === b[at].from && to === b[at].to && type === b[at].type)
  );
}
