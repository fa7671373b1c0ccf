import { FragtagError } from "../errors.ts";
import type { Model } from "../model/model.ts";
import type { QueuedRow } from "../store/review.ts";
import type { TaggedRecord } from "../text/record.ts";
import { carriedBy } from "./checks.ts";
import { isDoubtful } from "./doubt.ts";
import { COLLECTION_LIMITS } from "./limits.ts";
import type { LiveModel, Stored } from "./live-model.ts";
import { mapInSlices } from "./slices.ts";
import type { ReviewOutcome, ReviewPage } from "./types.ts";

const SIMILAR_SHOWN = 3;
const RESCORE_FULL_QUEUE_MS = 10_000;

interface Scored extends QueuedRow {
  confidence: number;
  likeness: string;
  /** Its spans, to tell when they change. */
  reading: string;
}

/** A collection's doubtful texts. The database holds the texts; their scores follow the model in memory. */
export class ReviewQueue {
  readonly #live: LiveModel;
  #cache?: { model: WeakRef<Model>; version: number; scores: Map<number, Scored> };
  #storedScoresAt = 0;

  /** @internal */
  constructor(live: LiveModel) {
    this.#live = live;
  }

  /** Least sure first, one text for each group of near-duplicates. Skipped groups come last. */
  async list({ offset = 0, limit = 50, explain = false } = {}): Promise<ReviewPage> {
    const scored = await this.#scored();
    const { model } = await this.#live.current();
    const groups = groupsOf(scored);
    const items = await mapInSlices(groups.slice(offset, offset + limit), ([first, ...rest]) => ({
      ...model.tag(first.text, { explain }),
      ...first.carried,
      reviewId: first.id,
      similar: rest.length,
      similarTexts: rest.slice(0, SIMILAR_SHOWN).map(({ text }) => text),
    }));
    const knowsNothing = model.types().length === 0;
    const doubtful = scored.filter((item) => isDoubtful(item, knowsNothing)).length;
    return { items, groups: groups.length, total: scored.length, doubtful };
  }

  /** @internal Queues tagged records, except those whose text is an example already. A full queue keeps the least sure. */
  async add(records: readonly Pick<TaggedRecord, "text" | "confidence" | "id" | "meta">[]): Promise<void> {
    if (records.length === 0) return;
    const bar = await this.#barToEntry();
    const entering = records.filter(({ text, confidence }) => confidence < bar && text.trim() !== "");
    await this.#live.writeEach(
      entering,
      (record, { store, replica }) => {
        if (store.examples.byText(replica.id, record.text)) return;
        store.review.add(replica.id, { text: record.text, confidence: record.confidence, carried: carriedBy(record) });
      },
      { beforeCommit: trimQueue },
    );
  }

  /** Moves an item and its near-duplicates to the end of the queue. Gives their number. */
  async skip(reviewId: number): Promise<number> {
    const ids = await this.#groupOf(reviewId);
    await this.#live.write(({ store }) => store.review.skip(ids));
    return ids.length;
  }

  /** Removes an item without teaching it, with its near-duplicates if asked. Gives the number removed. */
  async dismiss(reviewId: number, options: { similar?: boolean } = {}): Promise<number> {
    const group = await this.#groupOf(reviewId);
    const ids = options.similar ? group : [reviewId];
    await this.#live.erase(({ store }) => store.review.delete(ids));
    return ids.length;
  }

  async clear(): Promise<number> {
    if (!(await this.#live.current()).stored) return 0;
    return this.#live.erase(({ store, replica }) => store.review.clear(replica.id));
  }

  /** Whether each reviewed text was accepted as it was tagged, oldest first. */
  async history({ limit = 1_000 } = {}): Promise<ReviewOutcome[]> {
    const outcomes = await this.#live.read(({ store, replica }) => store.review.outcomes(replica.id, limit));
    return (outcomes ?? []).map(({ at, accepted }) => ({ at: new Date(at).toISOString(), accepted }));
  }

  /** @internal Runs a change to the collection, and counts the queued texts that are tagged differently after it. */
  async countChanged<T>(change: () => Promise<T>): Promise<{ result: T; changed: number }> {
    const before = new Map((await this.#scored()).map(({ id, reading }) => [id, reading]));
    const result = await change();
    const after = await this.#scored();
    return { result, changed: after.filter(({ id, reading }) => (before.get(id) ?? reading) !== reading).length };
  }

  async #scored(): Promise<Scored[]> {
    const { model, version } = await this.#live.current();
    const rows = (await this.#live.read(({ store, replica }) => store.review.all(replica.id))) ?? [];
    const cache = this.#cache;
    const isFresh = cache?.version === version && cache.model.deref() === model;
    const scored = await mapInSlices(rows, (row): Scored => {
      const earlier = cache?.scores.get(row.id);
      return { ...(earlier && isFresh ? earlier : score(model, row.text, earlier)), ...row };
    });
    this.#cache = { model: new WeakRef(model), version, scores: new Map(scored.map((item) => [item.id, item])) };
    return scored;
  }

  async #groupOf(reviewId: number): Promise<number[]> {
    const group = groupsOf(await this.#scored()).find((items) => items.some(({ id }) => id === reviewId));
    if (!group) throw new FragtagError("not-found", `The review queue has no item ${reviewId}.`);
    return group.map(({ id }) => id);
  }

  /** The confidence that a text must be under to get in. */
  async #barToEntry(): Promise<number> {
    const totals = () => this.#live.read(({ store, replica }) => store.review.totals(replica.id));
    const { texts = 0, size = 0 } = (await totals()) ?? {};
    if (texts < COLLECTION_LIMITS.queuedTexts && size < COLLECTION_LIMITS.queuedLength / 2) return Infinity;
    // Texts that have become easy since they were queued should be the ones to make room.
    if (Date.now() > this.#storedScoresAt + RESCORE_FULL_QUEUE_MS) {
      this.#storedScoresAt = Date.now();
      await this.#live.writeEach(await this.#scored(), (item, { store }) =>
        store.review.rescore(item.id, item.confidence),
      );
    }
    return texts < COLLECTION_LIMITS.queuedTexts ? Infinity : ((await totals())?.surest ?? Infinity);
  }
}

/** @internal */
export function trimQueue({ store, replica }: Stored): void {
  store.review.trim(replica.id, COLLECTION_LIMITS.queuedTexts, COLLECTION_LIMITS.queuedLength);
}

function score(model: Model, text: string, earlier?: Scored): Omit<Scored, keyof QueuedRow> {
  const record = model.tag(text);
  const reading = record.spans.map(({ start, end, label }) => `${start} ${end} ${label}`).join("\n");
  const likeness = earlier?.reading === reading ? earlier.likeness : model.likeness(record);
  return { confidence: record.confidence, likeness, reading };
}

function groupsOf(scored: readonly Scored[]): Scored[][] {
  const groups = new Map<string, Scored[]>();
  for (const item of scored.toSorted((a, b) => a.skippedAt - b.skippedAt || a.confidence - b.confidence)) {
    const group = groups.get(item.likeness);
    if (group) group.push(item);
    else groups.set(item.likeness, [item]);
  }
  return [...groups.values()];
}
