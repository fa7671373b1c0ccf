import { FragtagError } from "../errors.ts";
import type { ExampleInput } from "../text/record.ts";
import { orRefusal } from "./checks.ts";
import type { LiveModel, Stored } from "./live-model.ts";
import { trimQueue } from "./review-queue.ts";
import { checkExample, dropMisses, forget, teach, toStoredExample } from "./teaching.ts";
import type { Change, ExamplePage, ExampleQuery, Lesson, Refusal } from "./types.ts";

/** The use cases that add, list and remove a collection's examples. `Collection` documents them. */
export class Examples {
  readonly #live: LiveModel;

  constructor(live: LiveModel) {
    this.#live = live;
  }

  async learn(input: ExampleInput): Promise<Lesson> {
    const checked = checkExample(input);
    return this.#live.write((stored) => teach(stored, checked));
  }

  learnBatch(inputs: readonly ExampleInput[]): Promise<(Lesson | Refusal)[]> {
    const learnOne = (input: ExampleInput, stored: Stored) => orRefusal(() => teach(stored, checkExample(input)));
    return this.#live.writeEach(inputs, learnOne, { loading: true });
  }

  async forget(ids: readonly number[]): Promise<Change[]> {
    const found = await this.#live.read(({ store, replica }) =>
      ids.filter((id) => store.examples.byId(replica.id, id)),
    );
    const known = new Set(found);
    const unknown = ids.find((id) => !known.has(id));
    if (unknown !== undefined) throw this.#noExample(unknown);
    return this.#forgetAll(ids);
  }

  async forgetAutomatic(): Promise<number> {
    const ids = await this.#live.read(({ store, replica }) => store.examples.ids(replica.id, { automatic: true }));
    await this.#forgetAll(ids ?? [], { onlyAutomatic: true });
    return ids?.length ?? 0;
  }

  async undo({ id, outcome, replaced, reviewed }: Omit<Lesson, "changes">): Promise<Change[]> {
    if (outcome === "unchanged") return [];
    const earlier = replaced && checkExample({ ...replaced, id: replaced.externalId }, replaced.automatic);
    return this.#live.erase((stored) => {
      const { store, replica } = stored;
      const row = store.examples.byId(replica.id, id);
      if (!row) throw this.#noExample(id);
      if (earlier && earlier.example.text !== row.text) {
        throw new FragtagError("invalid", `"replaced" has another text than the example ${id}.`);
      }
      // The model never lets an automatic example replace a person's, so that one has to go first.
      const changes = !earlier || earlier.automatic ? forget(stored, row) : [];
      if (!earlier) dropMisses(stored, [row.text]);
      if (earlier) changes.push(...replica.teach(earlier.example, earlier.carried, earlier.automatic, id).changes);
      if (reviewed) {
        store.review.dropOutcome(replica.id, id);
        store.review.add(replica.id, { text: row.text, carried: row.carried, confidence: 0 });
        trimQueue(stored);
      }
      return changes;
    });
  }

  async page({ offset = 0, limit = 50, ...filter }: ExampleQuery): Promise<ExamplePage> {
    const page = await this.#live.read(({ store, replica }) => {
      const ids = store.examples.ids(replica.id, filter).reverse();
      const rows = ids.slice(offset, offset + limit).flatMap((id) => store.examples.byId(replica.id, id) ?? []);
      return { examples: rows.map((row) => ({ ...toStoredExample(row), changes: row.changes })), total: ids.length };
    });
    return page ?? { examples: [], total: 0 };
  }

  async behind(type: string, rule: string, limit: number): Promise<{ text: string; id?: number }[]> {
    const texts = (await this.#live.current()).model.textsBehind(type, rule, limit);
    const withIds = await this.#live.read(({ store, replica }) =>
      texts.map((text) => ({ text, id: store.examples.byText(replica.id, text)?.id })),
    );
    return withIds ?? texts.map((text) => ({ text }));
  }

  async #forgetAll(ids: readonly number[], { onlyAutomatic = false } = {}): Promise<Change[]> {
    if (ids.length === 0) return [];
    const { database, eraser } = this.#live.context;
    const forgotten: string[] = [];
    const forgetOne = (id: number, stored: Stored) => {
      const row = stored.store.examples.byId(stored.replica.id, id);
      // A person may have corrected it since the ids were read.
      if (!row || (onlyAutomatic && !row.automatic)) return [];
      forgotten.push(row.text);
      return forget(stored, row);
    };
    try {
      const beforeCommit = (stored: Stored) => dropMisses(stored, forgotten.splice(0));
      return (await this.#live.writeEach(ids, forgetOne, { beforeCommit })).flat();
    } finally {
      await eraser.erase(await database.open());
    }
  }

  #noExample(id: number): FragtagError {
    return new FragtagError("not-found", `The collection ${JSON.stringify(this.#live.name)} has no example ${id}.`);
  }
}
