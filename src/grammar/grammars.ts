import type { Alphabet, TextSymbol } from "../terminals/symbol.ts";
import { acceptsSequence } from "./automaton.ts";
import { WrittenMatcher } from "./match-written.ts";
import { overlap } from "./overlap.ts";
import { NO_FIELDS } from "./reading.ts";
import type { Alignment, Change, ListedGrammar, Match, Overlap, Score, Sequence } from "./results.ts";
import { NOTATION_VERSION, printHead, printRule } from "./rule.ts";
import { Rulebook } from "./rulebook.ts";
import { Scorer, spanBudget } from "./scorer.ts";
import { type GrammarSnapshot, loadSnapshot, takeSnapshot } from "./snapshot.ts";
import type { SequenceTrie } from "./trie.ts";

export { NotationError } from "./notation-lexer.ts";
export type * from "./results.ts";
export type { RuleElement } from "./rule.ts";

/**
 * Every type's grammar in one collection.
 *
 * @example
 * const grammars = new Grammars(alphabet);
 * const street = grammars.typeId("street");
 * grammars.add(street, alphabet.derive("Meredith Lane").map((symbol) => symbol.fit.terminal));
 * grammars.score(alphabet.derive("Woodbridge Raod"), street);
 */
export class Grammars {
  /** A type's id is its index. Names are only ever added. */
  readonly types: readonly string[];
  /** One trie of the derived sequences of all types. Its node numbers do not outlive a snapshot. */
  readonly index: Pick<SequenceTrie, "next" | "support">;
  private readonly book: Rulebook;
  private readonly scorer: Scorer;
  private readonly matcher: WrittenMatcher;

  constructor(alphabet: Alphabet) {
    this.book = new Rulebook(alphabet);
    this.scorer = new Scorer(this.book);
    this.matcher = new WrittenMatcher(this.book);
    this.types = this.book.vocabulary.types;
    this.index = this.book.trie;
  }

  static restore(alphabet: Alphabet, data: unknown): Grammars {
    const grammars = new Grammars(alphabet);
    loadSnapshot(grammars.book, data);
    return grammars;
  }

  snapshot(): GrammarSnapshot {
    return takeSnapshot(this.book);
  }

  /** Registers the name if it is new. */
  typeId(name: string): number {
    return this.book.vocabulary.typeId(name);
  }

  findType(name: string): number | undefined {
    return this.book.vocabulary.findType(name);
  }

  /** Whether the type has a learned or written rule now. */
  has(type: number): boolean {
    return this.book.has(type);
  }

  get hasWritten(): boolean {
    return this.book.written.grammars.size > 0;
  }

  /** Learns one fragment by minimal combination, and says what changed. */
  add(type: number, sequence: Sequence): Change {
    const node = this.book.count(type, sequence, 1);
    if (this.index.support(node, type) > 1) return this.unchanged(type);
    return { type: this.types[type], ...this.book.learned(type).combiner.describe(node) };
  }

  /** `add` for when nobody reads the reply, which is most of its time. */
  addQuietly(type: number, sequence: Sequence): void {
    this.book.count(type, sequence, 1);
  }

  /** Takes back one `add`. */
  remove(type: number, sequence: Sequence): Change {
    const node = this.book.trie.walk(0, sequence);
    const support = node < 0 ? 0 : this.index.support(node, type);
    const added = support === 1 ? this.book.learned(type).combiner.describe(node) : undefined;
    if (support > 0) this.book.count(type, sequence, -1);
    if (!added) return this.unchanged(type);
    return { type: this.types[type], operation: "remove", before: added.after, after: added.before };
  }

  /**
   * Replaces all written rules, or throws a NotationError and changes nothing.
   * Rules that were `accepted` before may name types whose examples are yet to be learned again, or are forgotten,
   * so in them any unknown bare name is a type.
   */
  setWritten(source: string, options: { accepted?: boolean } = {}): void {
    this.book.setWritten(source, options.accepted ? () => true : this.book.isLearned);
  }

  /** The types that have rules, by name. Written rules come first, then the compacted learned ones by support. */
  list(type?: number): ListedGrammar[] {
    return this.chosen(type)
      .map((id) => ({
        type: this.types[id],
        rules: [...(this.book.written.grammars.get(id)?.rules ?? []), ...this.book.learned(id).list()],
      }))
      .sort((a, b) => (a.type < b.type ? -1 : 1));
  }

  /** The rules in the notation that `setWritten` reads. */
  print(type?: number): string {
    const grammars = this.list(type).filter(({ rules }) => rules.length > 0);
    const blocks = grammars.map(({ type: name, rules }) =>
      printDefinition(
        printHead(name),
        rules.map(({ rule, support, written }) => `${rule}  # ${written ? "written" : `support ${support}`}`),
      ),
    );
    if (grammars.some(({ rules }) => rules[0].written)) {
      for (const [name, rules] of this.book.written.helpers) blocks.push(printDefinition(name, rules.map(printRule)));
    }
    return `${[`@version ${NOTATION_VERSION}`, ...blocks].join("\n\n")}\n`;
  }

  /** A test of whether a rule covers a derived sequence. A sequence holds no words, so no literal matches. */
  ruleTester(rule: string): (sequence: Sequence) => boolean {
    const start = this.book.compile(rule);
    return (sequence) => acceptsSequence(start, sequence, this.book.vocabulary);
  }

  /** Memberships, best first. Throws if the search over splits passes its limit. */
  score(symbols: readonly TextSymbol[], type?: number): Score[] {
    return this.scorer.score(symbols, this.chosen(type));
  }

  /** How far the source's strings are also the target's. Each side is a type's name or a rule. */
  overlap(source: string, target: string): Overlap {
    return overlap(this.book, this.scorer, source, target);
  }

  /**
   * The least edit cost of `symbols[from..to)` against a type. It never throws.
   * With `fields` (the direct ones, in order) there is no search over splits: each is one element and adds its own cost.
   */
  cost(type: number, symbols: readonly TextSymbol[], from: number, to: number, fields = NO_FIELDS): number {
    return this.scorer.cost(type, symbols, from, to, fields);
  }

  /** The closest rule, and the edits that `cost` counts. */
  explain(type: number, symbols: readonly TextSymbol[], from: number, to: number, fields = NO_FIELDS): Alignment {
    return this.scorer.explain(type, symbols, from, to, fields, spanBudget(to - from));
  }

  /** Where written rules, and the types that they refer to, match inside a text; in text order, outer first. */
  matchWritten(symbols: readonly TextSymbol[]): Match[] {
    return this.matcher.matches(symbols);
  }

  private chosen(type: number | undefined): number[] {
    return type === undefined ? [...this.types.keys()].filter((id) => this.has(id)) : [type];
  }

  private unchanged(type: number): Change {
    return { type: this.types[type], operation: "none", before: null, after: null };
  }
}

function printDefinition(head: string, rules: readonly string[]): string {
  return `${head} ::= ${rules.join(`\n${" ".repeat(head.length + 3)}| `)}`;
}
