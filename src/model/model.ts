import type { Change, ListedGrammar, Overlap, Score } from "../grammar/grammars.ts";
import { Counts, type Knowledge } from "../tagger/knowledge.ts";
import type { TerminalDefinition } from "../terminals/definition.ts";
import type { Terminals } from "../terminals/terminals.ts";
import { checkText, sameSpans } from "../text/example.ts";
import type { HashTableData } from "../text/hash-table.ts";
import type { Example, TaggedRecord } from "../text/record.ts";
import { deriveSpans } from "./derivation.ts";
import { ExampleBook, type ExampleBookData } from "./example-book.ts";
import { Learner, type LearnerData } from "./learner.ts";
import { likenessOf } from "./likeness.ts";
import { readText, recallText } from "./reader.ts";
import { type SeedElement, toRegexSeed } from "./regex-seeds.ts";
import { RuleStore, type RuleStoreData } from "./rule-store.ts";
import { packSnapshot } from "./snapshot.ts";

/** What a model stands on, which comes with the package. */
export interface Foundation {
  /** Names the engine and its data. A snapshot from another build is not used. */
  build: string;
  starter?: string;
  terminals: Terminals;
  /** The starter's written rules. */
  rules: string;
}

export interface ModelData {
  starter?: string;
  ownTerminals: TerminalDefinition[];
  ownRules: string;
  book: ExampleBookData;
  rules: RuleStoreData;
  counts: HashTableData;
  learner: LearnerData;
}

const MOST_SEEDS = 8;

/**
 * One collection in memory: its examples, the grammars that they derive to, and the weights by which the chart
 * chooses among readings. The same settings and the same examples in the same order always give the same model.
 */
export class Model {
  /** Something was forgotten or redefined since the weights were learned, so they differ from a rebuild's. */
  stale = false;
  private readonly foundation: Foundation;
  private readonly book: ExampleBook;
  private readonly knowledge: Knowledge;
  private readonly learner: Learner;
  private rules: RuleStore;
  private ownTerminals: TerminalDefinition[];
  private ownRules: string;

  constructor(foundation: Foundation, data?: ModelData) {
    this.foundation = foundation;
    this.ownTerminals = data?.ownTerminals ?? [];
    this.ownRules = data?.ownRules ?? "";
    this.book = new ExampleBook(data?.book);
    this.rules = new RuleStore(foundation.terminals.with(this.ownTerminals), data?.rules);
    if (!data) this.rules.grammars.setWritten(foundation.rules, { accepted: true });
    const { terminals, grammars } = this.rules;
    this.knowledge = { terminals, grammars, counts: new Counts(data?.counts) };
    this.learner = new Learner(this.knowledge, this.book, data?.learner);
  }

  /**
   * Teaches an example, replacing any earlier one of the same text. An automatic example never replaces a person's,
   * and joins the grammars without moving the weights, so that the tagger cannot talk itself into its own mistakes.
   */
  learn(example: Example, { automatic = false }: { automatic?: boolean } = {}): Change[] {
    const earlier = this.book.find(example.text);
    if (earlier && automatic && !earlier.automatic) return [];
    if (earlier?.automatic === automatic && sameSpans(earlier.spans, example.spans)) return [];
    this.rules.checkRoomFor(example);
    if (!automatic) this.learner.checkRoomFor(example);
    const removed = this.forget(example.text).filter(({ operation }) => operation !== "none");
    const lesson = automatic ? undefined : this.learner.examine(example);
    const changes = this.rules.add(example);
    this.book.add({ text: example.text, spans: example.spans, automatic });
    if (changes.some(({ operation }) => operation === "add")) this.learner.grammarsChanged();
    if (lesson) this.learner.learn(lesson);
    else this.learner.tagger.chart.segments.supportChanged();
    return [...changes, ...removed];
  }

  forget(text: string): Change[] {
    const example = this.book.find(text);
    if (!example) return [];
    this.book.remove(text);
    if (!example.automatic) this.learner.forget(example);
    const changes = this.rules.remove(example);
    this.changed();
    return changes;
  }

  /** Replaces the user's own terminals, and derives the grammars again. */
  setTerminals(own: TerminalDefinition[]): void {
    const rules = new RuleStore(this.foundation.terminals.with(own));
    // The weights know types by their ids.
    for (const type of this.rules.grammars.types) rules.grammars.typeId(type);
    rules.grammars.setWritten(this.withFoundation(this.ownRules), { accepted: true });
    for (const example of this.book) rules.addQuietly(example);
    this.rules = rules;
    this.ownTerminals = own;
    Object.assign(this.knowledge, { terminals: rules.terminals, grammars: rules.grammars });
    this.changed();
  }

  /** Replaces the user's written rules. Rules that were `accepted` before may name types that are yet to be taught. */
  setRules(source: string, options: { accepted?: boolean } = {}): void {
    this.rules.grammars.setWritten(this.withFoundation(source), options);
    this.ownRules = source;
    this.changed();
  }

  /** Makes the examples so far a starter's: a user's own will be practised ahead of them. */
  sealAsStarter(): void {
    this.learner.seal();
  }

  tag(text: string, options?: { explain?: boolean }): TaggedRecord {
    checkText(text);
    const explain = options?.explain ?? false;
    const taught = this.book.recall(text);
    if (taught) return recallText(text, taught, this.learner, this.knowledge, explain);
    return readText(text, this.learner, this.knowledge, explain);
  }

  /** Memberships, best first. */
  score(text: string, type?: string): Score[] {
    checkText(text);
    return this.rules.score(text, this.optionalType(type));
  }

  overlap(source: string, target: string): Overlap {
    return this.rules.grammars.overlap(source, target);
  }

  grammars(type?: string): ListedGrammar[] {
    return this.rules.grammars.list(this.optionalType(type));
  }

  notation(type?: string): string {
    return this.rules.grammars.print(this.optionalType(type));
  }

  /** The types that have rules, each with the number of its taught spans. */
  types(): { type: string; support: number }[] {
    const { grammars, supports } = this.rules;
    return grammars.types.flatMap((type, id) => (grammars.has(id) ? [{ type, support: supports[id] ?? 0 }] : []));
  }

  terminals(): TerminalDefinition[] {
    return [...this.rules.terminals.definitions];
  }

  *examples(): Generator<Example> {
    for (const { text, spans } of this.book) yield { text, spans };
  }

  /** The texts of the examples that did not come with a starter. */
  *ownTexts(): Generator<string> {
    for (const { text } of this.book.from(this.learner.rehearsals.starterLessons)) yield text;
  }

  /** The texts of the examples that a rule of a type covers. */
  textsBehind(type: string, rule: string, limit: number): string[] {
    const { terminals, grammars } = this.rules;
    const id = this.rules.typeNamed(type);
    const covers = grammars.ruleTester(rule);
    const texts: string[] = [];
    for (const example of this.book) {
      if (texts.length >= limit) break;
      if (!example.spans.some(({ label }) => label === type)) continue;
      const derived = deriveSpans(example, terminals, grammars);
      if (derived.some((span) => span.type === id && covers(span.sequence))) texts.push(example.text);
    }
    return texts;
  }

  /** A type's best-supported rules, for the regex search to start from. */
  regexSeeds(type: string): SeedElement[][] {
    const [{ rules }] = this.grammars(type);
    return rules.slice(0, MOST_SEEDS).map(({ elements }) => toRegexSeed(elements, this.rules.terminals));
  }

  /** A key that near-duplicates share. */
  likeness(record: TaggedRecord): string {
    return likenessOf(record, this.rules.terminals);
  }

  snapshot(): Uint8Array {
    return packSnapshot(this.foundation.build, this.data());
  }

  data(): ModelData {
    return {
      starter: this.foundation.starter,
      ownTerminals: this.ownTerminals,
      ownRules: this.ownRules,
      book: this.book.snapshot(),
      rules: this.rules.snapshot(),
      counts: this.knowledge.counts.snapshot(),
      learner: this.learner.snapshot(),
    };
  }

  // The user's rules go first, so that an error's line is the line that they wrote.
  private withFoundation(ownRules: string): string {
    return this.foundation.rules ? `${ownRules}\n${this.foundation.rules}` : ownRules;
  }

  private optionalType(name: string | undefined): number | undefined {
    return name === undefined ? undefined : this.rules.typeNamed(name);
  }

  private changed(): void {
    this.stale = true;
    this.learner.grammarsChanged();
  }
}
