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
