import { isDeepStrictEqual } from "node:util";
import type { ExampleRow } from "../store/examples.ts";
import type { Carried } from "../store/texts.ts";
import { toExample } from "../text/example.ts";
import type { Example, ExampleInput, Span } from "../text/record.ts";
import { carriedBy } from "./checks.ts";
import type { Stored } from "./live-model.ts";
import type { Change, Lesson, StoredExample } from "./types.ts";

export interface CheckedExample {
  example: Example;
  carried: Carried;
  automatic: boolean;
}

export function checkExample(input: ExampleInput, automatic = false): CheckedExample {
  const { text, spans } = toExample(input);
  return { example: { text, spans: spans.map(bare) }, carried: carriedBy(input), automatic };
}

/** Call inside a write. A text that was in the review queue leaves it. */
export function teach({ store, replica }: Stored, { example, carried, automatic }: CheckedExample): Lesson {
  const earlier = store.examples.byText(replica.id, example.text);
  const isSame = earlier?.automatic === automatic && isDeepStrictEqual(earlier.spans, example.spans);
  if (earlier && (automatic || isSame)) {
    const keepsCarried = automatic || Object.keys(carried).length === 0 || isDeepStrictEqual(carried, earlier.carried);
    if (!keepsCarried) store.examples.put({ ...earlier, carried }, earlier.id);
    const types = new Set(earlier.spans.map((span) => span.label));
    const changes = [...types].map((type): Change => ({ type, operation: "none", before: null, after: null }));
    return { id: earlier.id, outcome: "unchanged", changes };
  }
  const queued = store.review.has(replica.id, example.text);
  const tagged = queued && !automatic ? replica.model.tag(example.text).spans.map(bare) : undefined;
  const { id, changes } = replica.teach(example, carried, automatic, earlier?.id);
  const lesson: Lesson = { id, outcome: earlier ? "replaced" : "added", changes };
  if (earlier) lesson.replaced = toStoredExample(earlier);
  if (queued) store.review.take(replica.id, example.text);
  if (tagged) {
    store.review.recordOutcome(replica.id, id, isDeepStrictEqual(tagged, example.spans));
    lesson.reviewed = true;
  }
  return lesson;
}

/** Call inside a write, and `dropMisses` before it commits. */
export function forget({ store, replica }: Stored, { id, text }: ExampleRow): Change[] {
  const changes = replica.forget(id, text);
  store.review.take(replica.id, text);
  return changes;
}

/** Takes forgotten texts out of the stored regexes' misses. A miss may be a part of a long text. */
export function dropMisses({ store, replica }: Stored, forgotten: readonly string[]): void {
  for (const { id, result } of store.jobs.inCollection(replica.id)) {
    const misses = result?.misses.filter((miss) => !forgotten.some((text) => text.includes(miss.text))) ?? [];
    if (result && misses.length < result.misses.length) store.jobs.setResult(id, { ...result, misses });
  }
}

export function toStoredExample({ id, text, spans, automatic, carried }: ExampleRow): StoredExample {
  const example: StoredExample = { id, text, spans, automatic };
  if (carried.id !== undefined) example.externalId = carried.id;
  if (carried.meta !== undefined) example.meta = carried.meta;
  return example;
}

function bare({ start, end, label }: Span): Span {
  return { start, end, label };
}
