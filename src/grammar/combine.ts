/**
 * Minimal combination. Rules are not stored: a rule is grown around a sequence, one edit at a time, for as long as
 * everything that it would accept was taught. So it cannot over-generalise, nor depend on the order of teaching.
 */
import { GRAMMAR_LIMITS } from "./limits.ts";
import type { Change, Sequence } from "./results.ts";
import { printRule, type RuleElement } from "./rule.ts";
import type { SequenceTrie } from "./trie.ts";
import type { Vocabulary } from "./vocabulary.ts";

/** A reply's rule is kept this small, so that learning takes no longer in a dense grammar. */
const REPLY_ROOM = 600;

/** One position of a learned rule: `a`, `(a|b)`, `[a]` or `[a|b]`. */
interface Slot {
  options: number[];
  optional: boolean;
}

export interface GrownRule {
  slots: Slot[];
  /** The trie nodes of the sequences that the rule accepts, in the order in which they joined it. */
  members: Set<number>;
  usable: Usable;
  room: number;
}

/** Whether a rule may take in the sequence that ends at a trie node. */
type Usable = (node: number) => boolean;

/** Grows the rules of one type. Sequences are named by their trie nodes. */
export class Combiner {
  private readonly trie: SequenceTrie;
  private readonly vocabulary: Vocabulary;
  private readonly type: number;

  constructor(trie: SequenceTrie, vocabulary: Vocabulary, type: number) {
    this.trie = trie;
    this.vocabulary = vocabulary;
    this.type = type;
  }

  /** How the rules with the kept sequence at `node` differ from those without it. */
  describe(node: number): Omit<Change, "type"> {
    const general = this.mostGeneral(node);
    const rule = this.grow(general, this.isShown);
    const after = this.print(rule);
    if (general !== node) return { operation: "merge", before: after, after };

    const sequence = this.trie.sequenceTo(node);
    const wasShown = (other: number) => other !== node && this.isKept(other) && this.above(other, node) < 0;
    const specific = this.below(sequence, 0, 0, wasShown);
    if (specific >= 0) return { operation: "merge", before: this.print(this.grow(specific, wasShown)), after };

    const [, neighbour] = rule.members;
    if (neighbour === undefined) return { operation: "add", before: null, after };
    const before = this.print(this.grow(neighbour, (other) => other !== node && rule.members.has(other)));
    const operation = this.trie.sequenceTo(neighbour).length === sequence.length ? "create" : "insert";
    return { operation, before, after };
  }

  /** A rule that covers the kept sequence at `node`. */
  ruleAround(node: number): string {
    return this.print(this.grow(this.mostGeneral(node), this.isShown));
  }

  /** The kept sequence that this one is merged into, or itself. */
  mostGeneral(node: number): number {
    const general = this.above(node, -1);
    return general < 0 ? node : this.mostGeneral(general);
  }

  /**
   * Tries alternatives, then optional slots, then new slots. What a rule cannot take in, no wider rule can,
   * so each is tried once. Growth stops once members times slots pass `room`.
   */
  grow(node: number, usable: Usable, room = REPLY_ROOM): GrownRule {
    const { trie } = this;
    // The rule's longest sequence: a slot can only gain what makes a kept neighbour of this one.
    const longest = trie.sequenceTo(node);
    const slots = longest.map((element) => ({ options: [element], optional: false }));
    const rule = { slots, members: new Set([node]), usable, room };
    if (slots.length > GRAMMAR_LIMITS.combinedLength) return rule;
    const prefixes = [0];
    for (const element of longest) prefixes.push(trie.next(prefixes[prefixes.length - 1], element));
    const widen = (i: number) => {
      const { options } = slots[i];
      for (const element of this.bridges(prefixes[i], longest, i + 1)) {
        if (element !== options[0] && this.takeIn(rule, i, element, i + 1)) options.push(element);
      }
    };

    for (let i = slots.length - 1; i >= 0; i--) widen(i);
    for (let i = slots.length - 1; i >= 0; i--) {
      const isNeighbour = this.isKept(trie.walk(prefixes[i], longest, i + 1));
      slots[i].optional = isNeighbour && this.takeIn(rule, i, undefined, i + 1);
    }
    for (let i = slots.length; i >= 0 && slots.length < GRAMMAR_LIMITS.combinedLength; i--) {
      const element = this.bridges(prefixes[i], longest, i).find((each) => this.takeIn(rule, i, each, i));
      if (element === undefined) continue;
      slots.splice(i, 0, { options: [element], optional: true });
      longest.splice(i, 0, element);
      prefixes[i + 1] = trie.next(prefixes[i], element);
      widen(i);
      // The new slot has a gap on either side.
      i += 2;
    }
    return rule;
  }

  elementsOf({ slots }: GrownRule): RuleElement[] {
    return slots.map((slot) => {
      const options = slot.options.toSorted(this.vocabulary.compare).map((option) => this.vocabulary.describe(option));
      const element: RuleElement = options.length === 1 ? options[0] : { kind: "choice", options };
      return slot.optional ? { kind: "optional", element } : element;
    });
  }

  private print(rule: GrownRule): string {
    return printRule(this.elementsOf(rule));
  }

  private isKept(node: number): boolean {
    return node >= 0 && this.trie.support(node, this.type) > 0;
  }

  private readonly isShown: Usable = (node) => this.isKept(node) && this.above(node, -1) < 0;

  /** The elements that make a kept sequence when put between `prefix` and `sequence[from..]`. */
  private bridges(prefix: number, sequence: Sequence, from: number): number[] {
    const { trie } = this;
    const elements: number[] = [];
    for (let child = trie.firstChild(prefix); child !== 0; child = trie.sibling(child)) {
      if (this.isKept(trie.walk(child, sequence, from))) elements.push(trie.element(child));
    }
    return elements.length > 1 ? elements.sort(this.vocabulary.compare) : elements;
  }

  /** Adds to the members all that the rule accepts with `element` in place of `slots[from..to)`, if all are usable. */
  private takeIn(rule: GrownRule, from: number, element: number | undefined, to: number): boolean {
    if (rule.members.size * rule.slots.length > rule.room) return false;
    const middle = element === undefined ? [] : [{ options: [element], optional: false }];
    let nodes = [0];
    for (const { options, optional } of rule.slots.toSpliced(from, to - from, ...middle)) {
      const reached: number[] = [];
      for (const node of nodes) {
        for (const option of options) {
          const next = this.trie.next(node, option);
          if (next < 0) return false;
          reached.push(next);
        }
      }
      nodes = optional ? [...new Set([...reached, ...nodes])] : reached;
    }
    if (!nodes.every(rule.usable)) return false;
    for (const node of nodes) rule.members.add(node);
    return true;
  }

  /** A kept sequence, other than `except`, that is more general than the one at `node`; or -1. */
  private above(node: number, except: number): number {
    const sequence = this.trie.sequenceTo(node);
    if (sequence.length > GRAMMAR_LIMITS.combinedLength) return -1;
    return this.climb(sequence, 0, 0, node, except);
  }

  private climb(sequence: Sequence, index: number, at: number, node: number, except: number): number {
    if (index === sequence.length) return at !== node && at !== except && this.isKept(at) ? at : -1;
    let element = sequence[index];
    do {
      const next = this.trie.next(at, element);
      const found = next < 0 ? -1 : this.climb(sequence, index + 1, next, node, except);
      if (found >= 0) return found;
      element = this.vocabulary.parent(element);
    } while (element >= 0);
    return -1;
  }

  /** A usable sequence that `sequence` covers, or -1. */
  private below(sequence: Sequence, index: number, at: number, usable: Usable): number {
    if (index === sequence.length) return usable(at) ? at : -1;
    if (sequence.length > GRAMMAR_LIMITS.combinedLength) return -1;
    for (const element of this.vocabulary.allWithin(sequence[index])) {
      const next = this.trie.next(at, element);
      const found = next < 0 ? -1 : this.below(sequence, index + 1, next, usable);
      if (found >= 0) return found;
    }
    return -1;
  }
}
