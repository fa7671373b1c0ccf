import { type Dialect, LINE_BREAK } from "./dialect.ts";
import { allNodes, END, MANY, type Node, type Pattern, type Sequence, someNode, width } from "./tree.ts";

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
      if (!dialect.hasLookarounds || goesPastEnd(node.nodes)) return true;
      return node.side === "before" && !isPlainBehind(node.nodes, dialect);
    case "group":
      if (node.options.some(goesPastEnd)) return true;
      if (node.min === 1 && node.max === 1) return false;
      // Engines differ on repeats of the empty string.
      if (node.options.some((option) => width(option, "min") === 0)) return true;
      if (node.max === 1) return false;
      return !isCountedWithin(node, MOST_GROUPS_COUNTED) || node.options.length > 1 || !node.options[0].every(isLeaf);
  }
}

const isLeaf = (node: Node): boolean => node.kind === "chars" || node.kind === "word";

/** Nothing useful follows `$`, and Perl would read the two as a variable. */
const goesPastEnd = (nodes: Sequence): boolean => nodes.includes(END) && nodes.indexOf(END) < nodes.length - 1;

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
  return !someNode(nodes, refuses) && !goesPastEnd(nodes) && width(pattern.body, "min") > 0;
}
