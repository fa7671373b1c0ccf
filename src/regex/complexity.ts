// A pattern's length, as the search's second objective: counted in ideas, not characters, so that `href` costs about
// what `\w` does. It is the search's prior. What a programmer would write is cheap; what fits by accident is dear.
import { type CharSet, DASHES, DIGIT, isClass, LINE_BREAK, SPACE, WORD } from "./dialect.ts";
import type { Evidence } from "./evidence.ts";
import {
  allNodes,
  BOUNDARY,
  type Chars,
  isAssertion,
  longerForm,
  lookedAt,
  MANY,
  type Node,
  type Pattern,
  type Sequence,
} from "./tree.ts";

const COST = {
  /** A mark on its own, the same in a body, and a mark in a set. */
  literal: 0.25,
  bodyLiteral: 0.12,
  member: 0.3,
  brackets: 0.45,
  /** Each mark in a set past the third. */
  longList: 0.3,
  exactCount: 0.15,
  countRange: 0.8,
  countedMixture: 0.7,
  /** For each bit of freedom, and each further member, of a set in a context. */
  contextFreedom: 0.05,
  contextMember: 0.2,
  word: 0.5,
  digits: 1,
  /** Divided by the number of examples that have the word. */
  rareWord: 2.5,
  /** With its lookaround, more than one error is ever worth, so that no word is ruled out to fix one match. */
  excludedWord: 2,
  /** Each node past the first of a negative lookaround. */
  longExclusion: 0.7,
  anchor: 0.5,
  look: 0.4,
  group: 0.5,
  option: 0.6,
  capture: 0.3,
};
/** Each is a little more than the cost of what earns it. */
const CREDIT = { boundary: COST.anchor + 0.05, delimiter: COST.literal + 0.08 };

const CLASS_COSTS = new Map([
  [DIGIT, 0.5],
  [SPACE, 0.25],
  [WORD, 0.5],
  [LINE_BREAK, 0.5],
  ["\\p{L}", 0.6],
  ["a-z", 0.6],
  ["A-Z", 0.6],
  ["\\p{Pd}", 0.55],
]);

function memberCost(member: string, { members }: CharSet): number {
  if (!isClass(member)) return COST.member;
  if (member === "a-f" || member === "A-F") return members.includes(DIGIT) && !members.includes(SPACE) ? 0.3 : 2;
  if (member === DASHES && members.includes("-")) return 0.25;
  // Both cases of a range are one idea.
  if (member === "A-Z" && members.includes("a-z")) return 0.15;
  return CLASS_COSTS.get(member) ?? 0.7;
}

const isLiteral = ({ members, negated }: CharSet): boolean => !negated && members.length === 1 && !isClass(members[0]);

function setCost(set: CharSet): number {
  const { members, negated } = set;
  if (isLiteral(set)) return COST.literal;
  const listed = members.reduce((sum, member) => sum + memberCost(member, set), 0);
  // A long list of the marks seen so far suggests that there are more to come.
  const unfinished = negated ? 0 : COST.longList * Math.max(0, members.filter((member) => !isClass(member)).length - 3);
  return (
    (members.length === 0 ? 0.8 : listed) + unfinished + (negated ? 0.55 : members.length > 1 ? COST.brackets : 0.3)
  );
}

/** Counting digits or letters is usual; counting a mixture, as in `[^ ]{2}`, is a coincidence. */
const isMixture = (set: CharSet): boolean =>
  set.negated || set.members[0] === WORD || (set.members.length > 1 && !set.members.every(isClass));

function charsCost({ set, min, max, lazy }: Chars, role: Role): number {
  // A mark that every span has in the same place is hardly a guess.
  if (role === "body" && isLiteral(set) && min === max) return COST.bodyLiteral;
  const isCounted = min > 1 || (max > 1 && max < MANY);
  let cost =
    setCost(set) +
    countCost(min, max) +
    (lazy ? 0.15 : 0) +
    (isCounted && (isMixture(set) || role === "exclusion") ? COST.countedMixture : 0);
  // The body pays for its freedom as it is measured on the matches.
  if (role === "context")
    cost += COST.contextFreedom * set.freedom + (set.negated ? 0 : COST.contextMember * (set.members.length - 1));
  return cost;
}

function countCost(min: number, max: number): number {
  if (max === MANY) return [0.35, 0.2][min] ?? 0.7;
  if (min === max) return min === 1 ? 0 : COST.exactCount;
  return max === 1 ? 0.35 : COST.countRange;
}

type Role = "body" | "context" | "exclusion";

function nodeCost(node: Node, evidence: Evidence, role: Role): number {
  switch (node.kind) {
    case "anchor":
      return role === "exclusion" ? 1.5 : COST.anchor;
    case "chars":
      return charsCost(node, role);
    case "word": {
      const base = node.text <= "9999" ? COST.digits : COST.word;
      if (role === "exclusion") return base + COST.excludedWord;
      return evidence.isCommon(node.text) ? base + COST.rareWord / evidence.support(node.text) : MANY;
    }
    case "look": {
      const set = lookedAt(node);
      // (?<!\S) is the way to ask for a space, as it allows the text's edge too.
      if (node.negated && set?.negated && set.members.join() === SPACE) return 0.6;
      const excludes = role === "exclusion" || (node.negated && !set?.negated);
      const inside = sequenceCost(node.nodes, evidence, excludes ? "exclusion" : "context");
      return COST.look + inside + (excludes ? COST.longExclusion * (node.nodes.length - 1) : 0);
    }
    case "group": {
      const longer = longerForm(node);
      if (longer) return nodeCost(longer, evidence, role) + 0.3;
      const inside = node.options.reduce((sum, option) => sum + sequenceCost(option, evidence, role), 0);
      return inside + COST.group + COST.option * (node.options.length - 1) + countCost(node.min, node.max);
    }
  }
}

function sequenceCost(nodes: Sequence, evidence: Evidence, role: Role): number {
  let cost = 0;
  for (const node of nodes) cost += nodeCost(node, evidence, role);
  return cost;
}

function endsInWord(node: Node, edge: 0 | -1, evidence: Evidence): boolean {
  if (node.kind === "word") return node.text < "\x80";
  if (node.kind === "chars") return node.min > 0 && (node.set.mask & ~evidence.dialect.set([WORD]).mask) === 0n;
  if (node.kind !== "group" || node.min === 0) return false;
  return node.options.every((option) => endsInWord(option.at(edge) as Node, edge, evidence));
}

function impliesBoundary(guard: Node): boolean {
  if (guard.kind !== "look") return guard !== BOUNDARY;
  return !guard.negated || (lookedAt(guard)?.members.some((member) => member === WORD || member === SPACE) ?? false);
}

/** Keeping a match out of the middle of a word or a run is good practice, so it earns a little with no error fixed. */
function guardCredit(nodes: Sequence, edge: 0 | -1, evidence: Evidence): number {
  const inwards = edge === 0 ? nodes : nodes.toReversed();
  const at = inwards.findIndex((node) => !isAssertion(node));
  const [guards, guarded] = [inwards.slice(0, at), inwards[at]];
  if (guards.includes(BOUNDARY))
    return !guards.some(impliesBoundary) && endsInWord(guarded, edge, evidence) ? CREDIT.boundary : 0;
  if (edge !== 0 || guarded.kind !== "chars") return 0;
  const guardsRun = guards.some((guard) => guard.kind === "look" && guard.negated && lookedAt(guard) === guarded.set);
  return guardsRun ? setCost(guarded.set) : 0;
}

/** So does a mark that closes off every span or its keyword: a quote, or the `<` of `<title`. */
function delimiterCredit(nearest: Node | undefined): number {
  const set = nearest?.kind === "chars" && nearest.min === 1 ? nearest.set : undefined;
  return set && isLiteral(set) && set.members[0] !== " " ? CREDIT.delimiter : 0;
}

const isBlank = (node: Node | undefined): boolean =>
  node?.kind === "chars" && isLiteral(node.set) && node.set.members[0] === " ";

/** Consumed context needs a capture group, and what one match consumes is lost to the next. */
function captureCost({ before, after }: Pattern): number {
  const [left, right] = [before, after].map((nodes) => nodes.filter((node) => !isAssertion(node)));
  if (left.length === 0) return right.length === 0 ? 0 : COST.capture + 0.6;
  const [first] = left;
  const last = right.at(-1);
  const mayClash =
    first.kind === "group" ||
    (first.kind === "chars" && last?.kind === "chars" && (first.set.mask & last.set.mask) !== 0n);
  // A space at either end is easily lost in pasting, and alone it misses a span that opens its text.
  const blanks = (isBlank(first) ? 0.6 : 0) + (isBlank(last) ? 0.6 : 0);
  return COST.capture + blanks + (last && mayClash ? 1 : 0);
}

export function complexity(pattern: Pattern, evidence: Evidence): number {
  const { before, body, after, ignoreCase } = pattern;
  const nodes = allNodes(pattern);
  const listed = sequenceCost(body, evidence, "body") + sequenceCost([...before, ...after], evidence, "context");
  const guards = guardCredit(nodes, 0, evidence) + guardCredit(nodes, -1, evidence);
  const enclosing = [
    nodes[1]?.kind === "word" ? before[0] : undefined,
    nodes.at(-2)?.kind === "word" ? after.at(-1) : undefined,
  ];
  const delimiters = [...new Set([before.at(-1), after[0], ...enclosing])].reduce(
    (sum, node) => sum + delimiterCredit(node),
    0,
  );
  return listed + captureCost(pattern) + (ignoreCase ? 0.8 : 0) - guards - delimiters;
}
