import { randomContext } from "./context.ts";
import type { Evidence } from "./evidence.ts";
import { cover, filler, randomStyle, shape } from "./shapes.ts";
import { kindOf, type Site } from "./tokens.ts";
import { chars, group, MANY, type Node, type Pattern, type Sequence, word } from "./tree.ts";

const MOST_TOKENS = 24;

/** The first and last few tokens in detail, and anything between them. */
function ends(site: Site, evidence: Evidence): Sequence {
  const { random } = evidence;
  const { tokens } = site;
  const from = Math.min(tokens.length - 1, random.pick([0, 0, 0, 1, 1, 2, 3, 4, 5]));
  const to = Math.max(from + 1, tokens.length - random.pick([0, 0, 0, 1, 1, 2, 3, 4]));
  const middle = tokens.slice(from, to).flatMap((token) => token.chars);
  const style = randomStyle(evidence);
  return [
    ...shape(tokens.slice(0, from), style, evidence),
    filler(middle, tokens[to]?.chars[0] ?? site.neighbour("after"), evidence),
    ...shape(tokens.slice(to), style, evidence),
  ];
}

/** One run for what several spans hold before a mark that they share, and one for what they hold after it. */
function aroundMark(site: Site, evidence: Evidence): Sequence {
  const { random } = evidence;
  const broad = random.chance(0.6);
  const run = (texts: (readonly string[])[]): Node[] => {
    const lengths = texts.map((text) => text.length);
    if (lengths.every((length) => length === 0)) return [];
    const isFixed = texts.length > 1 && lengths.every((length) => length === lengths[0]);
    const set = cover(texts.flat(), broad, evidence);
    return [isFixed ? chars(set, lengths[0]) : chars(set, lengths.includes(0) ? 0 : 1, MANY)];
  };
  const all = [site, ...evidence.someSites()].map((one) => one.chars);
  const marks = site.chars.filter((char) => kindOf(char) === "mark" || kindOf(char) === "space");
  if (marks.length === 0 || random.chance(0.25)) return run(all);
  const mark = random.pick(marks);
  const texts = all.filter((text) => text.includes(mark));
  return [
    ...run(texts.map((text) => text.slice(0, text.indexOf(mark)))),
    chars(cover([mark], false, evidence)),
    ...run(texts.map((text) => text.slice(text.indexOf(mark) + 1))),
  ];
}

/** The first word's shape, then more of the same after each separator: `\w+(?:\.\w+)*`. */
function list(site: Site, evidence: Evidence): Sequence {
  const at = site.tokens.findIndex((token, index) => index > 0 && (token.kind === "mark" || token.kind === "space"));
  if (at < 0) return ends(site, evidence);
  const item = shape(site.tokens.slice(0, at), { ...randomStyle(evidence), keepWords: false }, evidence);
  const separator = chars(cover(site.tokens[at].chars, false, evidence));
  return [...item, group([[separator, ...item]], evidence.random.below(2), MANY)];
}

export function randomBody(site: Site, evidence: Evidence): Sequence {
  const choice = evidence.random.next();
  if (choice < 0.4 && site.tokens.length <= MOST_TOKENS) return shape(site.tokens, randomStyle(evidence), evidence);
  if (choice < 0.72) return ends(site, evidence);
  return choice < 0.92 ? aroundMark(site, evidence) : list(site, evidence);
}

/** Spells out how the spans begin, where they begin in few ways: `(?:19|20)\d\d` for `\d{4}`. */
export function spellStart(pattern: Pattern, evidence: Evidence): Pattern | undefined {
  const [first, ...rest] = pattern.body;
  if (first.kind !== "chars") return undefined;
  const size = 1 + evidence.random.below(2);
  const starts = new Set(evidence.someSites().map((site) => site.chars.slice(0, size).join("")));
  const words = [...starts].filter((text) => /^(?:\d+|\p{Lu})$/u.test(text) && evidence.isCommon(text));
  if (words.length === 0 || words.length > 4 || first.max < size) return undefined;
  const remainder = chars(first.set, Math.max(0, first.min - size), first.max - size);
  return { ...pattern, body: [group(words.map((text) => [word(text)])), remainder, ...rest] };
}

/** Makes a last run end as the spans do, which leaves out a full stop after it: `\S*[\w/]` for `\S+`. */
export function trimEnd(pattern: Pattern, evidence: Evidence): Pattern | undefined {
  const at = pattern.body.findLastIndex((node) => node.kind === "chars" && node.max === MANY);
  if (at < 0) return undefined;
  const lastChars = evidence.someSites().flatMap((site) => site.chars.slice(-1));
  const last = chars(cover(lastChars, evidence.random.chance(0.7), evidence));
  return {
    ...pattern,
    body: [...pattern.body.slice(0, at + 1), last],
    after: evidence.random.chance(0.7) ? [] : pattern.after,
  };
}

/** A generalisation of one span and its neighbours; of a body from elsewhere, if one is given. */
export function seedFrom(site: Site, evidence: Evidence, body = randomBody(site, evidence)): Pattern {
  return {
    before: randomContext(site, "before", evidence),
    body,
    after: randomContext(site, "after", evidence),
    ignoreCase: false,
  };
}

export const randomSeed = (evidence: Evidence): Pattern => seedFrom(evidence.random.pick(evidence.sites), evidence);
