import { toBadRow } from "../formats/json.ts";
import { type BadRow, isBadRow, type TextRow } from "../formats/rows.ts";
import { checkText } from "../text/example.ts";
import type { TaggedRecord } from "../text/record.ts";
import { carriedBy, orRefusal } from "./checks.ts";
import { isDoubtful } from "./doubt.ts";
import type { LiveModel, Stored } from "./live-model.ts";
import type { ReviewQueue } from "./review-queue.ts";
import { mapInSlices } from "./slices.ts";
import { checkExample, teach } from "./teaching.ts";
import type { ModelView, Refusal, TagOptions, TextInput } from "./types.ts";

export function tagWith(model: Pick<ModelView, "tag">, input: TextInput, options?: TagOptions): TaggedRecord {
  checkText(input.text);
  const record = model.tag(input.text, options);
  if (input.id !== undefined) record.id = input.id;
  if (input.meta !== undefined) record.meta = input.meta;
  return record;
}

/**
 * A reader's rows, each tagged only when it is asked for. Write each record out before taking the next: once V8 has
 * seen a batch of them outlive a collection, it makes all later ones in the old heap, at about 7 µs a record.
 */
export function* tagEach(
  model: Pick<ModelView, "tag">,
  rows: Iterable<TextRow | BadRow>,
  options: TagOptions,
  onBad?: (row: BadRow) => void,
): Generator<TaggedRecord | BadRow> {
  for (const row of rows) {
    const record = isBadRow(row) ? row : tagRow(model, row, options);
    if (isBadRow(record)) onBad?.(record);
    yield record;
  }
}

function tagRow(model: Pick<ModelView, "tag">, row: TextRow, options: TagOptions): TaggedRecord | BadRow {
  try {
    return tagWith(model, row, options);
  } catch (error) {
    return toBadRow(error, row.line);
  }
}

export function storesResults({ learn = "off", review }: TagOptions): boolean {
  return learn !== "off" || review === true;
}

/** Tags in order, then learns and queues as the options ask. With `learn`, each text sees those before it. */
export async function tagBatch(
  live: LiveModel,
  queue: ReviewQueue,
  inputs: readonly TextInput[],
  options: TagOptions,
): Promise<(TaggedRecord | Refusal)[]> {
  const { learn = "off", review } = options;
  const { model } = await live.current();
  if (!storesResults(options)) return mapInSlices(inputs, (input) => orRefusal(() => tagWith(model, input, options)));

  const knowsNothing = model.types().length === 0;
  const doubtful: TaggedRecord[] = [];
  const tagOne = (input: TextInput, stored?: Stored) =>
    orRefusal(() => {
      carriedBy(input);
      const record = tagWith(stored?.replica.model ?? model, input, options);
      const unsure = isDoubtful(record, knowsNothing);
      if (stored && record.spans.length > 0 && (learn === "all" || !unsure)) teach(stored, checkExample(record, true));
      else if (unsure && (review || learn === "confident")) doubtful.push(record);
      return record;
    });
  const results = await (learn === "off" ? mapInSlices(inputs, tagOne) : live.writeEach(inputs, tagOne));
  await queue.add(doubtful);
  return results;
}
