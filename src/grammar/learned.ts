import { addSequence, newState, type State } from "./automaton.ts";
import { Combiner } from "./combine.ts";
import { type CompactRule, compact } from "./compact.ts";
import type { ListedRule, Sequence } from "./results.ts";
import { Shelves } from "./shelves.ts";
import type { SequenceTrie } from "./trie.ts";
import type { Vocabulary } from "./vocabulary.ts";

/** Up to this many sequences, compacting a whole grammar is quick enough to do for one membership query. */
const QUICKLY_COMPACTED = 64;

/** One type's distinct sequences, in the forms that the searches and the listing need. */
export class LearnedGrammar {
  readonly shelves = new Shelves();
  readonly combiner: Combiner;
  /** The trie nodes of the sequences that hold a field. */
  readonly withFields = new Set<number>();
  /** Grows whenever the set of sequences changes. */
  version = 1;
  private readonly trie: SequenceTrie;
  private readonly vocabulary: Vocabulary;
  private readonly type: number;
  private tree: State | undefined;
  private compacted: Map<number, CompactRule> | undefined;

  constructor(trie: SequenceTrie, vocabulary: Vocabulary, type: number) {
    this.trie = trie;
    this.vocabulary = vocabulary;
    this.type = type;
    this.combiner = new Combiner(trie, vocabulary, type);
  }

  add(node: number, sequence: Sequence): void {
    this.shelves.add(node, sequence);
    if (sequence.some((element) => element < 0)) {
      this.withFields.add(node);
      if (this.tree) addSequence(this.tree, sequence, node, this.vocabulary);
    }
    this.changed();
  }

  remove(node: number, length: number): void {
    this.shelves.remove(node, length);
    if (this.withFields.delete(node)) this.tree = undefined;
    this.changed();
  }

  /** The sequences that hold a field, as a tree of states. */
  fieldTree(): State {
    if (this.tree) return this.tree;
    this.tree = newState();
    for (const node of this.withFields) addSequence(this.tree, this.trie.sequenceTo(node), node, this.vocabulary);
    return this.tree;
  }

  /** A rule that covers the sequence at `node`. */
  ruleOf(node: number): string {
    if (this.shelves.size > QUICKLY_COMPACTED) return this.combiner.ruleAround(node);
    return (this.rulesByNode().get(node) as CompactRule).rule;
  }

  /** The compacted rules, best supported first. */
  list(): ListedRule[] {
    const supports = new Map<CompactRule, number>();
    for (const [node, rule] of this.rulesByNode()) {
      supports.set(rule, (supports.get(rule) ?? 0) + this.trie.support(node, this.type));
    }
    const rules = [...supports].map(([{ rule, elements }, support]) => ({ rule, support, written: false, elements }));
    return rules.sort((a, b) => b.support - a.support);
  }

  private rulesByNode(): Map<number, CompactRule> {
    this.compacted ??= compact(this.shelves.nodes(), this.combiner, this.trie, this.vocabulary);
    return this.compacted;
  }

  private changed(): void {
    this.version++;
    this.compacted = undefined;
  }
}
