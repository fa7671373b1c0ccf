// Makes and changes what a pattern asks of the text on either side of its extraction.
import { DIGIT, SPACE, WORD } from "./dialect.ts";
import type { Evidence } from "./evidence.ts";
import { cover, filler, memberFor, randomStyle, shape } from "./shapes.ts";
import type { Site } from "./tokens.ts";
import {
  BOUNDARY,
  chars,
  END,
  group,
  isAssertion,
  look,
  lookedAt,
  MANY,
  type Node,
  type Pattern,
  type Sequence,
  type Side,
  START,
  someNode,
  word,
} from "./tree.ts";

const EDGES = { before: START, after: END };

export const randomSide = ({ random }: Evidence): Side => (random.chance(0.55) ? "before" : "after");

/** The nearest tokens on one side, in the order of the text. */
function neighbours(site: Site, side: Side, count: number, evidence: Evidence): Node[] {
  const near = site.context[side].slice(0, count);
  const style = { ...randomStyle(evidence), keepWords: evidence.random.chance(0.8) };
  const nodes = shape(side === "before" ? near.toReversed() : near, style, evidence);
  if (count <= near.length || !site.reachesEdge[side]) return nodes;
  return side === "before" ? [START, ...nodes] : [...nodes, END];
}

/** Context to the right is best only looked at, so that it is still there for the next match. */
function placed(nodes: Sequence, side: Side, { dialect, random }: Evidence): Sequence {
  return dialect.hasLookarounds && random.chance(side === "after" ? 0.6 : 0.1) ? [look(side, false, nodes)] : nodes;
}

/** Any one of the characters that these spans have next to them. */
function anyNeighbour(side: Side, evidence: Evidence): Sequence {
  const found = evidence.someSites().map((site) => site.neighbour(side));
  const present = found.filter((char) => char !== undefined);
  if (present.length === 0) return [EDGES[side]];
  const one = chars(cover(present, evidence.random.chance(0.5), evidence));
  return placed(present.length < found.length ? [group([[EDGES[side]], [one]])] : [one], side, evidence);
}

/** A landmark some way off, then anything: `<h\d[^>]*>`. */
function landmark(site: Site, evidence: Evidence): Sequence {
  const { random } = evidence;
  const tokens = site.context.before;
  const common = tokens.flatMap((token, at) =>
    at > 1 && token.kind === "letters" && evidence.isCommon(token.text) ? at : [],
  );
  if (common.length === 0) return [];
  const at = random.pick(common);
  const near = 1 + random.below(Math.min(3, at - 1));
  const style = { ...randomStyle(evidence), keepWords: true, joinRuns: false };
  const gap = tokens.slice(near, at).flatMap((token) => token.chars);
  return [
    ...shape(tokens.slice(at, at + 1 + random.below(2)).reverse(), style, evidence),
    group([[filler(gap, tokens[0].chars[0], evidence)]], 0, 1),
    ...neighbours(site, "before", near, evidence),
  ];
}

/** Keeps a match from starting or ending inside a word or a number. */
function guard(side: Side, { dialect, random }: Evidence): Sequence {
  if (!dialect.hasLookarounds || (dialect.hasBoundary && random.chance(0.6))) return [BOUNDARY];
  const set = random.pick([dialect.set([WORD]), dialect.set([DIGIT]), dialect.set([SPACE], true)]);
  return [look(side, true, [chars(set)])];
}

export function randomContext(site: Site, side: Side, evidence: Evidence): Sequence {
  const { random } = evidence;
  const choice = random.next();
  if (choice < 0.15) return [];
  if (choice < 0.35) return guard(side, evidence);
  if (choice < 0.45) return anyNeighbour(side, evidence);
  if (choice < 0.52 && side === "before") return landmark(site, evidence);
  const count = random.pick(side === "before" ? [1, 1, 2, 2, 3, 3, 4, 5, 6, 7] : [1, 1, 1, 2, 2, 3, 4]);
  return placed(neighbours(site, side, count, evidence), side, evidence);
}

/** Adds nodes next to the body. */
function tighten(pattern: Pattern, side: Side, nodes: Sequence): Pattern {
  return { ...pattern, [side]: side === "before" ? [...pattern.before, ...nodes] : [...nodes, ...pattern.after] };
}

export function addGuard(pattern: Pattern, evidence: Evidence): Pattern {
  const side = randomSide(evidence);
  const [first] = pattern.body;
  const guardsRun = side === "before" && first.kind === "chars" && evidence.random.chance(0.4);
  if (guardsRun) return { ...pattern, before: [look(side, true, [chars(first.set)])] };
  if (evidence.random.chance(0.7)) return tighten(pattern, side, guard(side, evidence));
  return { ...pattern, [side]: side === "before" ? [BOUNDARY, ...pattern.before] : [...pattern.after, BOUNDARY] };
}

/** Puts the mark that stands beyond a context's outermost word in place of a boundary: `<h` for `\bh`. */
export function closeOff(pattern: Pattern, site: Site, side: Side, evidence: Evidence): Pattern | undefined {
  const context = pattern[side].filter((node) => node !== BOUNDARY);
  const outermost = context.at(side === "before" ? 0 : -1);
  const tokens = site.context[side];
  const at = outermost?.kind === "word" ? tokens.findIndex((token) => token.text === outermost.text) : -1;
  const beyond = at >= 0 || context.length === 0 ? tokens[at + 1] : undefined;
  if (beyond?.kind !== "mark") return undefined;
  const mark = chars(evidence.dialect.set(beyond.chars));
  return { ...pattern, [side]: side === "before" ? [mark, ...context] : [...context, mark] };
}

/** Only the first match of a line, or only the last. */
export function onePerLine(pattern: Pattern, { dialect, random }: Evidence): Pattern | undefined {
  if (someNode(pattern.before, (node) => node === START)) return undefined;
  return { ...pattern, before: [START, chars(dialect.dot, 0, MANY, random.chance(0.5)), ...pattern.before] };
}

/** Rules out what stands next to an unwanted match, or its first word. */
export function exclude(pattern: Pattern, unwanted: Site, evidence: Evidence): Pattern | undefined {
  const { dialect, random } = evidence;
  const side = randomSide(evidence);
  const [opening] = unwanted.tokens;
  if (opening.kind === "letters" && random.chance(0.15))
    return tighten(pattern, "before", [look("after", true, [word(opening.text)])]);
  const char = unwanted.neighbour(side);
  if (char === undefined) return undefined;
  const member = memberFor(char, random.chance(0.5), evidence);
  if (!dialect.hasLookarounds) {
    return { ...pattern, [side]: [group([[EDGES[side]], [chars(dialect.set([member, WORD], true))]])] };
  }
  if (random.chance(0.4))
    return tighten(pattern, side, [
      look(side, true, neighbours(unwanted, side, 2 + random.below(2), evidence).map(shortest)),
    ]);
  // A boundary becomes part of the set: (?<![\w.]) for \b(?<!\.).
  const absorbs = pattern[side].includes(BOUNDARY) && random.chance(0.7);
  const rest = absorbs ? { ...pattern, [side]: pattern[side].filter((node) => node !== BOUNDARY) } : pattern;
  return tighten(rest, side, [look(side, true, [chars(dialect.set(absorbs ? [member, WORD] : [member]))])]);
}

const shortest = (node: Node): Node => (node.kind === "chars" ? chars(node.set, Math.max(1, node.min)) : node);

/** Lets the context on one side be that of a missed span as well. */
export function admit(pattern: Pattern, missed: Site, evidence: Evidence): Pattern | undefined {
  const { dialect, random } = evidence;
  const side = randomSide(evidence);
  const context = pattern[side];
  if (context.length === 0) return undefined;
  const at = random.below(context.length);
  const node = context[at];
  const char = missed.neighbour(side);
  const set = lookedAt(node);
  if (set && node.kind === "look" && node.negated && char !== undefined) {
    const members = set.negated
      ? [...set.members, memberFor(char, false, evidence)]
      : set.members.filter((member) => !dialect.memberHas(member, char));
    return { ...pattern, [side]: context.with(at, look(side, true, [chars(dialect.set(members, set.negated))])) };
  }
  const own = node.kind === "look" && !node.negated ? node.nodes : context;
  const count = Math.max(1, own.filter((inner) => !isAssertion(inner)).length + random.below(3) - 1);
  const either = [group([own, neighbours(missed, side, count, evidence)])];
  return { ...pattern, [side]: own === context ? either : context.with(at, look(side, false, either)) };
}

/** Changes a context between consumed and looked at. */
export function toggleLook(pattern: Pattern, evidence: Evidence): Pattern {
  const side = randomSide(evidence);
  const context = pattern[side];
  const opened = context.flatMap((node) => (node.kind === "look" && !node.negated ? node.nodes : node));
  return { ...pattern, [side]: context.every(isAssertion) ? opened : [look(side, false, context)] };
}

/** The pattern with its contexts as lookarounds, so that it can be one option among others. */
export function selfContained({ before, body, after }: Pattern): Sequence {
  const from = before.findLastIndex((node) => "min" in node && node.min !== node.max);
  const fixed = before.slice(Math.max(0, from)).map(shortest);
  return [
    ...(before.every(isAssertion) ? before : [look("before", false, fixed)]),
    ...body,
    ...(after.every(isAssertion) ? after : [look("after", false, after)]),
  ];
}
