import { type Dialect, LINE_BREAK } from "./dialect.ts";
import { allNodes, END, MANY, type Node, type Pattern, type Sequence, START, someNode, width } from "./tree.ts";

const MOST_NODES = 36;
/** The matcher moves less than one 32-bit word in a step. */
const WIDEST_STEP = 31;
const MOST_CHARS_COUNTED = 128;
const MOST_GROUPS_COUNTED = 16;

const isCountedWithin = (node: { min: number; max: number }, limit: number): boolean =>
  node.min <= node.max && (node.max === MANY ? node.min : node.max) <= limit;

/** Outside ASCII, engines disagree on which letters are each other's other case. */
const isCased = (text: string): boolean => /\\p\{L[ul]\}|(?!\p{ASCII})\p{Cased}/u.test(text);

function isRefused(node: Node, dialect: Dialect, ignoreCase: boolean): boolean {
  switch (node.kind) {
    case "anchor":
      return node.key === "\\b" && !dialect.hasBoundary;
    case "word":
      return node.width > WIDEST_STEP || (ignoreCase && isCased(node.text));
    case "chars": {
      const { members, negated } = node.set;
      if (members.includes(LINE_BREAK) && !(negated && members.length === 1)) return true;
      if (ignoreCase && members.some(isCased)) return true;
      return (members.length === 0 && !negated) || !isCountedWithin(node, MOST_CHARS_COUNTED);
    }
    case "look":
      if (!dialect.hasLookarounds || hasInnerAnchor(node.nodes)) return true;
      return node.side === "before" && !isPlainBehind(node.nodes, dialect);
    case "group":
      if (node.options.some(hasInnerAnchor)) return true;
      if (node.min === 1 && node.max === 1) return false;
      // Engines differ on repeats of the empty string.
      if (node.options.some((option) => width(option, "min") === 0)) return true;
      if (node.max === 1) return false;
      return !isCountedWithin(node, MOST_GROUPS_COUNTED) || node.options.length > 1 || !node.options[0].every(isLeaf);
  }
}

const isLeaf = (node: Node): boolean => node.kind === "chars" || node.kind === "word";

/** Engines differ on a `^` that ends a text, and Perl reads `$` with more after it as a variable. */
const hasInnerAnchor = (nodes: Sequence): boolean =>
  nodes.some((node, at) => (node === START && at > 0) || (node === END && at < nodes.length - 1));

/** Python needs a fixed width, and Java cannot measure a repeated group. */
function isPlainBehind(nodes: Sequence, dialect: Dialect): boolean {
  const size = width(nodes, "max");
  const mayMeetPair = (node: Node): boolean => {
    if (node.kind !== "chars") return node.kind === "word" && node.text.length > node.width;
    return (node.set.negated && size > 1) || node.set.members.some((member) => /\\p|[\ud800-\udfff]/.test(member));
  };
  const isHard = (node: Node): boolean =>
    node.kind === "look" || (node.kind === "group" && node.max > 1) || (dialect.splitsPairsBehind && mayMeetPair(node));
  return size === width(nodes, "min") && size <= WIDEST_STEP && !someNode(nodes, isHard);
}

/** Whether the matcher can run a pattern, and the flavor's engines all read it as the matcher does. */
export function isPortable(pattern: Pattern, dialect: Dialect): boolean {
  let count = 0;
  const refuses = (node: Node): boolean => ++count > MOST_NODES || isRefused(node, dialect, pattern.ignoreCase);
  const nodes = allNodes(pattern);
  // Where a lookbehind stops Java at an emoji, it tries again from the second half, which `.` can match.
  const hasDot = (): boolean => someNode(nodes, (node) => node.kind === "chars" && node.set === dialect.dot);
  if (dialect.splitsPairsBehind && nodes[0]?.kind === "look" && hasDot()) return false;
  return !someNode(nodes, refuses) && !hasInnerAnchor(nodes) && width(pattern.body, "min") > 0;
}
