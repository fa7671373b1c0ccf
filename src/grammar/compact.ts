import type { Combiner } from "./combine.ts";
import { printRule, type RuleElement } from "./rule.ts";
import type { SequenceTrie } from "./trie.ts";
import type { Vocabulary } from "./vocabulary.ts";

export interface CompactRule {
  rule: string;
  elements: RuleElement[];
}

/**
 * Shares a type's sequences out among few rules, and gives each sequence's rule by its trie node.
 * The shortest sequence left seeds the next rule, so the result depends on the set of sequences alone.
 */
export function compact(
  nodes: readonly number[],
  combiner: Combiner,
  trie: SequenceTrie,
  vocabulary: Vocabulary,
): Map<number, CompactRule> {
  const generals = nodes.map((node) => combiner.mostGeneral(node));
  const free = new Set(generals);
  const seeds = [...free].map((node) => ({ node, sequence: trie.sequenceTo(node) }));
  seeds.sort((a, b) => vocabulary.compareSequences(a.sequence, b.sequence));

  const rules = new Map<number, CompactRule>();
  for (const { node } of seeds) {
    if (!free.has(node)) continue;
    const grown = combiner.grow(node, (other) => free.has(other), Infinity);
    const elements = combiner.elementsOf(grown);
    const rule = { rule: printRule(elements), elements };
    for (const member of grown.members) {
      free.delete(member);
      rules.set(member, rule);
    }
  }
  for (const [i, node] of nodes.entries()) rules.set(node, rules.get(generals[i]) as CompactRule);
  return rules;
}
