// Widens a pattern just enough to take a span that it misses. Its first nodes are matched from the left and its last
// from the right; only the nodes and the text left over between them change.
import type { Evidence } from "./evidence.ts";
import { cover, filler, randomStyle, shape, widen } from "./shapes.ts";
import { kindOf, type Site, tokenise } from "./tokens.ts";
import { type Chars, chars, group, MANY, type Node, optional, type Pattern, type Sequence } from "./tree.ts";

const LONGEST_TEXT = 300;
const MOST_TOKENS = 8;

/** The offsets that a node can reach from these, going right (1) or left (-1). Assertions always pass. */
function reach(
  node: Node,
  text: readonly string[],
  from: readonly number[],
  way: 1 | -1,
  evidence: Evidence,
): number[] {
  const reached = new Set<number>();
  const charAt = (offset: number): string | undefined => text[way === 1 ? offset : offset - 1];
  if (node.kind === "chars") {
    for (const start of from) {
      for (let count = 0, at = start; count <= node.max; count++, at += way) {
        if (count >= node.min) {
          if (node.max === MANY && reached.has(at)) break;
          reached.add(at);
        }
        const char = charAt(at);
        if (char === undefined || !evidence.dialect.has(node.set, char)) break;
      }
    }
  } else if (node.kind === "word") {
    for (const start of from) {
      const left = way === 1 ? start : start - node.width;
      if (left >= 0 && text.slice(left, left + node.width).join("") === node.text)
        reached.add(start + way * node.width);
    }
  } else if (node.kind === "group") {
    let front = from;
    for (let count = 0; count <= node.max && front.length > 0; count++) {
      if (count >= node.min) {
        front = front.filter((at) => !reached.has(at));
        for (const at of front) reached.add(at);
      }
      const entering = front;
      if (count < node.max)
        front = [
          ...new Set(node.options.flatMap((option) => trail(option, text, entering, way, evidence).at(-1) ?? [])),
        ];
    }
  } else return [...from];
  return [...reached];
}

/** The offsets reached before any node, after one, after two, and so on. */
function trail(
  nodes: Sequence,
  text: readonly string[],
  from: readonly number[],
  way: 1 | -1,
  evidence: Evidence,
): (readonly number[])[] {
  const steps = [from];
  for (const node of way === 1 ? nodes : nodes.toReversed())
    steps.push(reach(node, text, steps[steps.length - 1], way, evidence));
  return steps;
}

function stretch(node: Chars, text: readonly string[], evidence: Evidence): Node {
  const isLonger = text.length > node.max;
  const isShorter = text.length < node.min;
  const set = widen(node.set, text, evidence);
  if ((isLonger || isShorter) && evidence.random.chance(0.4))
    return chars(set, Math.min(1, node.min, text.length), MANY);
  return chars(set, Math.min(node.min, text.length), Math.max(node.max, text.length), node.lazy);
}

function describe(text: readonly string[], evidence: Evidence): Sequence {
  const tokens = tokenise(text);
  return tokens.length > MOST_TOKENS
    ? [filler(text, undefined, evidence)]
    : shape(tokens, randomStyle(evidence), evidence);
}

/** Nodes that match what `nodes` did, and the text too. */
function bridge(nodes: Sequence, text: readonly string[], evidence: Evidence): Sequence {
  const { random } = evidence;
  const [only] = nodes;
  if (text.length === 0) return [optional(nodes)];
  if (nodes.length === 0) return [optional(describe(text, evidence))];
  if (nodes.length === 1 && only.kind === "chars" && random.chance(0.85)) return [stretch(only, text, evidence)];
  if (nodes.length === 1 && only.kind === "group" && random.chance(0.7)) {
    const at = random.below(only.options.length);
    if (only.max === 1) return [group(only.options.with(at, mend(only.options[at], text, evidence)), only.min)];
    return [group(only.options, random.below(2), MANY)];
  }
  if (random.chance(0.6)) return [group(random.shuffled([nodes, describe(text, evidence)]))];
  const members = nodes.flatMap((node) => (node.kind === "chars" && !node.set.negated ? node.set.members : []));
  const letters = nodes.flatMap((node) => (node.kind === "word" ? [...node.text] : []));
  return [chars(cover([...text, ...letters], random.chance(0.5), evidence, members), 1, MANY)];
}

/** `open` names an end of the text that the nodes need not reach, as with a context. */
function mend(nodes: Sequence, text: readonly string[], evidence: Evidence, open?: "start" | "end"): Sequence {
  const everywhere = Array.from({ length: text.length + 1 }, (_, at) => at);
  const lefts = trail(nodes, text, open === "start" ? everywhere : [0], 1, evidence);
  const rights = trail(nodes, text, open === "end" ? everywhere : [text.length], -1, evidence).reverse();
  if (lefts[nodes.length].some((at) => open === "end" || at === text.length)) return nodes;
  const splitsRun = (at: number): boolean =>
    at > 0 && at < text.length && kindOf(text[at]) !== "mark" && kindOf(text[at]) === kindOf(text[at - 1]);
  let best = { size: MANY, first: 0, last: 0, from: 0, to: 0 };
  for (let first = 0; first <= nodes.length && lefts[first].length > 0; first++) {
    for (let last = first; last <= nodes.length; last++) {
      const noise = 4 * evidence.random.next() + (last - first === 1 ? 0 : 0.5 + (last - first) / 2);
      for (const from of lefts[first].slice(-12)) {
        for (const to of rights[last].slice(-12)) {
          const size = noise + Math.sqrt(to - from) + (splitsRun(from) ? 3 : 0) + (splitsRun(to) ? 3 : 0);
          if (to >= from && size < best.size) best = { size, first, last, from, to };
        }
      }
    }
  }
  const { first, last, from, to } = best;
  return nodes.toSpliced(first, last - first, ...bridge(nodes.slice(first, last), text.slice(from, to), evidence));
}

export function repair(pattern: Pattern, missed: Site, evidence: Evidence): Pattern | undefined {
  if (missed.chars.length > LONGEST_TEXT) return undefined;
  const before = missed.context.before.slice(0, pattern.before.length + 1).reverse();
  const after = missed.context.after.slice(0, pattern.after.length + 1);
  return {
    ...pattern,
    before: mend(
      pattern.before,
      before.flatMap((token) => token.chars),
      evidence,
      "start",
    ),
    body: mend(pattern.body, missed.chars, evidence),
    after: mend(
      pattern.after,
      after.flatMap((token) => token.chars),
      evidence,
      "end",
    ),
  };
}
