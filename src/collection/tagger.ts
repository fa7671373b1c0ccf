import { isDeepStrictEqual } from "node:util";
import { createModel, type ModelSettings } from "../bundled/models.ts";
import { type Evaluation, evaluate } from "../model/evaluate.ts";
import type { Model } from "../model/model.ts";
import { checkText, toExample } from "../text/example.ts";
import type { Example, ExampleInput, TaggedRecord } from "../text/record.ts";
import { tagWith } from "./tagging.ts";
import type { Change, Grammar, Overlap, Score, TextInput } from "./types.ts";

/** A collection in memory: synchronous, with no database, and gone with the process. */
export class Tagger {
  readonly #settings: ModelSettings;
  /** In teaching order. */
  readonly #examples = new Map<string, Example>();
  #model: Model;

  constructor(settings: ModelSettings = {}) {
    this.#settings = structuredClone(settings);
    this.#model = createModel(this.#settings);
  }

  tag(input: string | TextInput, options?: { explain?: boolean }): TaggedRecord {
    return tagWith(this.#model, typeof input === "string" ? { text: input } : input, options);
  }

  /** Teaches one example, which replaces any earlier one of the same text. */
  learn(input: ExampleInput): Change[] {
    const example = toExample(input);
    const changes = this.#model.learn(example);
    if (!isDeepStrictEqual(this.#examples.get(example.text), example)) {
      this.#examples.delete(example.text);
      this.#examples.set(example.text, example);
    }
    return changes;
  }

  /** The grammars change at once. The weights keep a trace of the example until `rebuild`. */
  forget(text: string): Change[] {
    return this.#examples.delete(text) ? this.#model.forget(text) : [];
  }

  /** Learns the kept examples afresh, if any has been forgotten or replaced. */
  rebuild(): void {
    if (!this.#model.stale) return;
    this.#model = createModel(this.#settings);
    for (const example of this.#examples.values()) this.#model.learn(example);
    this.#model.stale = false;
  }

  /** How well a whole text fits each type, best first. */
  score(text: string, type?: string): Score[] {
    checkText(text);
    return this.#model.score(text, type);
  }

  /** Each side is a type's name or a rule. */
  overlap(source: string, target: string): Overlap {
    return this.#model.overlap(source, target);
  }

  grammars(type?: string): Grammar[] {
    return this.#model.grammars(type);
  }

  /** Learned and written rules, in the notation that the `rules` setting takes. */
  notation(type?: string): string {
    return this.#model.notation(type);
  }

  /** Tags the examples' texts and compares. Nothing is learned. */
  evaluate(inputs: Iterable<ExampleInput>): Evaluation {
    return evaluate(this.#model, Array.from(inputs, toExample));
  }
}
