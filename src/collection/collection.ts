import { FragtagError } from "../errors.ts";
import type { ImportedCollection } from "../formats/collection-export.ts";
import { type Evaluation, Evaluator } from "../model/evaluate.ts";
import type { Flavor, RegexResult } from "../regex/result.ts";
import type { TerminalDefinition } from "../terminals/definition.ts";
import { checkText, toExample } from "../text/example.ts";
import type { ExampleInput, TaggedRecord } from "../text/record.ts";
import { carriedBy, isRefusal, withoutTerminal } from "./checks.ts";
import { Examples } from "./examples.ts";
import type { LiveModel } from "./live-model.ts";
import type { RegexJobs } from "./regex-jobs.ts";
import { ReviewQueue } from "./review-queue.ts";
import { checkTerminals } from "./shapes.ts";
import { inBatches, mapInSlices } from "./slices.ts";
import { joinInSlices, takeSnapshot } from "./snapshots.ts";
import { summariseStarter, summariseStored } from "./summary.ts";
import { storesResults, tagBatch, tagWith } from "./tagging.ts";
import { exportCollection, latestRegexes } from "./transfer.ts";
import type * as T from "./types.ts";

/**
 * A named, persistent set of examples, terminals, grammars and regexes. Get one from a `Workspace`.
 * Every call sees what other processes have committed, and a change is on disk when its call resolves.
 */
export class Collection {
  readonly name: string;
  /** The doubtful texts, for a person to correct. */
  readonly review: ReviewQueue;
  readonly #live: LiveModel;
  readonly #examples: Examples;
  readonly #jobs: RegexJobs;

  /** @internal */
  constructor(live: LiveModel, jobs: RegexJobs) {
    this.name = live.name;
    this.review = new ReviewQueue(live);
    this.#live = live;
    this.#examples = new Examples(live);
    this.#jobs = jobs;
  }

  async info(): Promise<T.CollectionInfo> {
    const { model } = await this.#live.current();
    const summary = await this.#live.read(({ store, replica }) =>
      summariseStored(store, { ...replica.settings, id: replica.id, name: this.name, version: replica.version }),
    );
    return { ...(summary ?? summariseStarter(this.name)), types: model.types(), rebuilding: model.stale };
  }

  /** The model as it stands, for tagging in a tight loop. Ask again to see later changes. */
  async model(): Promise<T.ModelView> {
    return (await this.#live.current()).model;
  }

  /** The model's bytes, for `restoreModel` in another thread or on another machine. They hold the examples' texts. */
  async snapshot(): Promise<{ version: number; bytes: Uint8Array }> {
    const { model, version } = await this.#live.current();
    return { version, bytes: await joinInSlices(await takeSnapshot(model)) };
  }

  async tag(input: string | T.TextInput, options: T.TagOptions = {}): Promise<TaggedRecord> {
    const given = typeof input === "string" ? { text: input } : input;
    if (!storesResults(options)) return tagWith((await this.#live.current()).model, given, options);
    checkText(given.text);
    carriedBy(given);
    const [result] = await this.tagBatch([given], options);
    if (isRefusal(result)) throw new FragtagError("invalid", result.error);
    return result;
  }

  /** One result for each input, in order. It gives way to other work every few milliseconds. */
  tagBatch(inputs: readonly T.TextInput[], options: T.TagOptions = {}): Promise<(TaggedRecord | T.Refusal)[]> {
    return tagBatch(this.#live, this.review, inputs, options);
  }

  /** Teaches one example, which replaces any earlier one of the same text. `rescore` adds `changedInQueue`. */
  async learn(input: ExampleInput, options: { rescore?: boolean } = {}): Promise<T.Lesson> {
    if (!options.rescore) return this.#examples.learn(input);
    const { result, changed } = await this.review.countChanged(() => this.#examples.learn(input));
    return { ...result, changedInQueue: changed };
  }

  /** One result for each input, in order. It commits in batches, so a failed write leaves the earlier ones taught. */
  learnBatch(inputs: readonly ExampleInput[]): Promise<(T.Lesson | T.Refusal)[]> {
    return this.#examples.learnBatch(inputs);
  }

  /** Teaches any number of examples, and counts the outcomes. */
  async learnAll(inputs: Iterable<ExampleInput> | AsyncIterable<ExampleInput>): Promise<T.LearnSummary> {
    const summary: T.LearnSummary = { added: 0, replaced: 0, unchanged: 0, refused: [] };
    let index = 0;
    for await (const batch of inBatches(inputs)) {
      for (const result of await this.learnBatch(batch)) {
        if (isRefusal(result)) summary.refused.push({ index, error: result.error });
        else summary[result.outcome]++;
        index++;
      }
    }
    await this.#live.endLoading();
    return summary;
  }

  /** Removes examples, what was learned from them, and every stored copy of their texts. An unknown id stops it all. */
  forget(ids: number | readonly number[]): Promise<T.Change[]> {
    return this.#examples.forget(typeof ids === "number" ? [ids] : ids);
  }

  /** Forgets all that `learn` options added while tagging, and gives their number. */
  forgetAutomatic(): Promise<number> {
    return this.#examples.forgetAutomatic();
  }

  /** Takes back what `learn` returned: a replaced example comes back, and a reviewed text returns to the queue. */
  undo(lesson: Omit<T.Lesson, "changes">): Promise<T.Change[]> {
    return this.#examples.undo(lesson);
  }

  /** The user's own examples, without a starter's. */
  examples(query: T.ExampleQuery = {}): Promise<T.ExamplePage> {
    return this.#examples.page(query);
  }

  /** The texts that a rule covers. A starter's have no id. */
  examplesBehind(type: string, rule: string, limit = 20): Promise<{ text: string; id?: number }[]> {
    return this.#examples.behind(type, rule, limit);
  }

  /** How well a whole text fits each type, best first. */
  async score(text: string, type?: string): Promise<T.Score[]> {
    checkText(text);
    return (await this.model()).score(text, type);
  }

  /** Each side is a type's name or a rule. */
  async overlap(source: string, target: string): Promise<T.Overlap> {
    return (await this.model()).overlap(source, target);
  }

  async grammars(type?: string): Promise<T.Grammar[]> {
    return (await this.model()).grammars(type);
  }

  /** Learned and written rules, in the notation that `setRules` reads. */
  async notation(type?: string): Promise<string> {
    return (await this.model()).notation(type);
  }

  /** The user's written rules, as they were given. */
  async rules(): Promise<string> {
    return (await this.#live.current()).stored?.replica.settings.rules ?? "";
  }

  /** Replaces all of the user's written rules. */
  setRules(rules: string): Promise<void> {
    return this.#live.write(({ replica }) => replica.configure({ rules }));
  }

  /** All that are in force. `own` marks those that the user added or changed. */
  async terminals(): Promise<(TerminalDefinition & { own: boolean })[]> {
    const { model, stored } = await this.#live.current();
    const own = new Set(stored?.replica.settings.terminals.map(({ name }) => name));
    return model.terminals().map((terminal) => ({ ...terminal, own: own.has(terminal.name) }));
  }

  /** Adds a terminal or replaces the one of that name, and derives the grammars again. Several go in all or none. */
  async setTerminal(...definitions: TerminalDefinition[]): Promise<void> {
    const given = await checkTerminals(definitions);
    await this.#live.write(({ replica }) => {
      const own = new Map([...replica.settings.terminals, ...given].map((terminal) => [terminal.name, terminal]));
      replica.configure({ terminals: [...own.values()] });
    });
  }

  /** Removes one of the user's own terminals. A built-in one of that name is in force again. */
  removeTerminal(name: string): Promise<void> {
    return this.#live.write(({ replica }) => replica.configure({ terminals: withoutTerminal(replica.settings, name) }));
  }

  /** Tags the examples' texts and compares. Nothing is learned. */
  async evaluate(inputs: Iterable<ExampleInput> | AsyncIterable<ExampleInput>): Promise<Evaluation> {
    const model = await this.model();
    const evaluator = new Evaluator();
    for await (const batch of inBatches(inputs)) {
      await mapInSlices(batch, (input) => evaluator.add(toExample(input), model.tag(input.text)));
    }
    return evaluator.result();
  }

  /** Queues a search for an extraction regex. Follow it through the workspace's `jobs`. */
  startRegex(type: string, request?: T.RegexRequest): Promise<T.RegexJob> {
    return this.#jobs.start(this.name, type, request);
  }

  /** Starts a regex job and waits for its result. `signal` cancels it. */
  async learnRegex(
    type: string,
    options: T.RegexRequest & { signal?: AbortSignal; onProgress?(job: T.RegexJob): void } = {},
  ): Promise<RegexResult> {
    const { result, error } = await this.#jobs.wait((await this.startRegex(type, options)).id, options);
    if (!result) throw new FragtagError(error ? "invalid" : "conflict", error ?? "The regex job was cancelled.");
    return result;
  }

  /** The latest regex of a type, if there is one. */
  async regex(type: string, flavor?: Flavor): Promise<T.StoredRegex | undefined> {
    const regexes = await this.#live.read(latestRegexes);
    return regexes?.findLast((regex) => regex.type === type && (flavor ?? regex.flavor) === regex.flavor);
  }

  /** All that the user has put in, for `writeCollection` or a workspace's `import`. */
  export(): Promise<ImportedCollection> {
    return exportCollection(this.#live);
  }

  /** Waits for any background rebuild. After it, the answers are those that a restart or an imported copy gives. */
  async settle(): Promise<void> {
    await this.#live.current();
    await this.#live.upkeep.settle();
  }
}
