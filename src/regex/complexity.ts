// A pattern's length, as the search's second objective: counted in ideas, not characters, so that `href` costs about
// what `\w` does. It is the search's prior. What a programmer would write is cheap; what fits by accident is dear.
import { type CharSet, DIGIT, isClass, LINE_BREAK, SPACE, WORD } from "./dialect.ts";
import type { Evidence } from "./evidence.ts";
import { BOUNDARY, isAssertion, lookedAt, MANY, type Node, type Pattern, type Sequence, width } from "./tree.ts";
import { T } from "./tune.ts";

const CLASS_COSTS = new Map([
  [DIGIT, 0.5],
  [SPACE, 0.35],
  [WORD, 0.55],
  [LINE_BREAK, 0.5],
  ["a-z", 0.6],
  ["A-Z", 0.6],
  ["a-f", 0.3],
  ["A-F", 0.3],
  ["\u2010-\u2015", 0.5],
]);

function setCost({ members, negated }: CharSet): number {
  let cost = (negated ? 0.55 : 0.3) + (members.length === 0 ? 0.8 : 0);
  for (const member of members) cost += isClass(member) ? (CLASS_COSTS.get(member) ?? 0.7) : T.member;
  // Both cases of a range are one idea.
  if (members.includes("a-z") && members.includes("A-Z")) cost -= 0.5;
  return members.length > 1 ? cost + 0.1 : cost;
}

function countCost(min: number, max: number): number {
  if (max === MANY) return [0.35, 0.2][min] ?? 0.7;
  if (min === max) return min === 1 ? 0 : T.exact;
  return max === 1 ? 0.35 : T.range;
}

function nodeCost(node: Node, evidence: Evidence, excluding: boolean): number {
  switch (node.kind) {
    case "anchor":
      return T.anchor;
    case "chars":
      return setCost(node.set) + countCost(node.min, node.max) + (node.lazy ? 0.15 : 0);
    case "word": {
      const base = node.text <= "9999" ? T.digits : T.word;
      if (excluding) return base + T.excludedWord;
      return evidence.isCommon(node.text) ? base + T.rare / evidence.support(node.text) : MANY;
    }
    case "look":
      return T.look + sequenceCost(node.nodes, evidence, excluding || node.negated);
    case "group": {
      const inside = node.options.reduce((sum, option) => sum + sequenceCost(option, evidence, excluding), 0);
      return inside + T.group + T.option * (node.options.length - 1) + countCost(node.min, node.max);
    }
  }
}

function sequenceCost(nodes: Sequence, evidence: Evidence, excluding = false): number {
  let cost = 0;
  for (const node of nodes) cost += nodeCost(node, evidence, excluding);
  return cost;
}

function endsInWord(node: Node, edge: 0 | -1, evidence: Evidence): boolean {
  if (node.kind === "word") return node.text < "\x80";
  if (node.kind === "chars") return node.min > 0 && (node.set.mask & ~evidence.dialect.set([WORD]).mask) === 0n;
  if (node.kind !== "group" || node.min === 0) return false;
  return node.options.every((option) => endsInWord(option.at(edge) as Node, edge, evidence));
}

/** Keeping a match out of the middle of a word or a run is good practice, so it earns a little even with no error fixed. */
function guardCredit(nodes: Sequence, edge: 0 | -1, evidence: Evidence): number {
  const [guard, guarded] = edge === 0 ? nodes : [nodes[nodes.length - 1], nodes[nodes.length - 2]];
  if (!guarded) return 0;
  if (guard === BOUNDARY) return endsInWord(guarded, edge, evidence) ? T.anchor + 0.05 : 0;
  const guardsRun = edge === 0 && guard.kind === "look" && guard.negated && guard.side === "before";
  return guardsRun && guarded.kind === "chars" && lookedAt(guard) === guarded.set ? setCost(guarded.set) : 0;
}

export function complexity({ before, body, after, ignoreCase }: Pattern, evidence: Evidence): number {
  const nodes = [...before, ...body, ...after];
  let cost = sequenceCost(nodes, evidence) - guardCredit(nodes, 0, evidence) - guardCredit(nodes, -1, evidence);
  // Context that is consumed after one match is lost to the next, unless that begins with a context of its own.
  if (!after.every(isAssertion) && width(before, "min") < 2) cost += 1;
  if (ignoreCase) cost += 0.8;
  return cost;
}
