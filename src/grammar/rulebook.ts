import type { Alphabet } from "../terminals/symbol.ts";
import type { State } from "./automaton.ts";
import { LearnedGrammar } from "./learned.ts";
import type { Scope } from "./notation.ts";
import type { Sequence } from "./results.ts";
import { shortestLengths } from "./shortest.ts";
import { SequenceTrie } from "./trie.ts";
import { Vocabulary } from "./vocabulary.ts";
import { WrittenRules } from "./written.ts";

/** The learned and written rules of every type: the state that all of the searches read. */
export class Rulebook {
  readonly vocabulary: Vocabulary;
  readonly trie = new SequenceTrie();
  written: WrittenRules;
  /** Grows whenever any type's language may have changed. */
  version = 1;
  private readonly grammars: LearnedGrammar[] = [];
  private lengths: number[] | undefined;

  constructor(alphabet: Alphabet) {
    this.vocabulary = new Vocabulary(alphabet);
    this.written = new WrittenRules("", { vocabulary: this.vocabulary, isType: this.isLearned });
  }

  learned(type: number): LearnedGrammar {
    const { grammars } = this;
    while (grammars.length <= type) grammars.push(new LearnedGrammar(this.trie, this.vocabulary, grammars.length));
    return grammars[type];
  }

  has(type: number): boolean {
    return this.learned(type).shelves.size > 0 || this.isWritten(type);
  }

  isWritten(type: number): boolean {
    const { grammars } = this.written;
    return grammars.size > 0 && grammars.has(type);
  }

  readonly isLearned = (name: string): boolean => {
    const type = this.vocabulary.findType(name);
    return type !== undefined && this.learned(type).shelves.size > 0;
  };

  /** Whether the type's rules are all learned sequences of terminals. */
  isFlat(type: number): boolean {
    return this.learned(type).withFields.size === 0 && !this.isWritten(type);
  }

  /** The starts of the type's rules that are not flat. */
  startsOf(type: number): State[] {
    const learned = this.learned(type);
    const written = this.written.grammars.get(type);
    const starts = written ? [written.start] : [];
    if (learned.withFields.size > 0) starts.push(learned.fieldTree());
    return starts;
  }

  /** Changes a sequence's support, which must not fall below 0, and returns its trie node. */
  count(type: number, sequence: Sequence, amount: number): number {
    const node = this.trie.count(type, sequence, amount);
    const support = this.trie.support(node, type);
    if (support === 0) {
      this.learned(type).remove(node, sequence.length);
      this.lengths = undefined;
      this.version++;
    } else if (support === amount) {
      if (this.mayShorten(type, sequence)) this.lengths = undefined;
      this.learned(type).add(node, sequence);
      this.version++;
    }
    return node;
  }

  setWritten(source: string, isType: Scope["isType"]): void {
    this.written = new WrittenRules(source, { vocabulary: this.vocabulary, isType });
    this.lengths = undefined;
    this.version++;
  }

  /** Compiles a rule that belongs to no type. */
  compile(rule: string): State {
    const isType = (name: string) => {
      const type = this.vocabulary.findType(name);
      return type !== undefined && this.has(type);
    };
    return this.written.compile(rule, { vocabulary: this.vocabulary, isType });
  }

  /** The length of the type's shortest string. */
  shortest(type: number): number {
    if (this.lengths === undefined || type >= this.lengths.length) {
      const flat = this.vocabulary.types.map((_, each) => {
        const { shelves, withFields } = this.learned(each);
        return shelves.byLength.find(({ nodes }) => nodes.some((node) => !withFields.has(node)))?.length ?? Infinity;
      });
      this.lengths = shortestLengths(flat, (each) => this.startsOf(each));
    }
    return this.lengths[type];
  }

  /** What it costs to supply an element that the string lacks. */
  weight(element: number): number {
    return element >= 0 ? 1 : Math.max(1, this.shortest(~element));
  }

  /** Whether a new sequence could change a shortest length. Most cannot, and working them out again is dear. */
  private mayShorten(type: number, sequence: Sequence): boolean {
    const { lengths } = this;
    if (lengths === undefined || lengths.length < this.vocabulary.types.length) return true;
    // A length of 1 may stand for a type that had no string; only a flat sequence proves otherwise.
    const { shelves, withFields } = this.learned(type);
    if (lengths[type] === 1 && shelves.size === withFields.size) return true;
    return sequence.reduce((sum, element) => sum + (element < 0 ? lengths[~element] : 1), 0) < lengths[type];
  }
}
