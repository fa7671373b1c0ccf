// Mutation and crossover. Each returns a draft for the judge to simplify and check, or nothing if it does not apply.
import {
  addGuard,
  admit,
  closeOff,
  exclude,
  onePerLine,
  randomContext,
  randomSide,
  selfContained,
  toggleLook,
} from "./context.ts";
import { SPACE } from "./dialect.ts";
import type { Evidence } from "./evidence.ts";
import type { Mistakes } from "./fitness.ts";
import { repair } from "./repair.ts";
import { randomBody, seedFrom, spellStart, trimEnd } from "./seeds.ts";
import { memberFor, randomStyle, shape } from "./shapes.ts";
import { kindOf, type Site } from "./tokens.ts";
import { BOUNDARY, chars, group, MANY, PARTS, type Pattern, placesIn, type Sequence } from "./tree.ts";
import { variantsAt } from "./variants.ts";

function tweak(pattern: Pattern, { dialect, random }: Evidence): Pattern {
  const [{ nodes, replace }, at] = random.pick(
    placesIn(pattern).flatMap((place) => place.nodes.map((_, index) => [place, index] as const)),
  );
  if (random.chance(0.2)) return replace(nodes.toSpliced(at, 1));
  const { drop, put } = random.pick(variantsAt(nodes, at, dialect));
  return replace(nodes.toSpliced(at, drop, ...put));
}

/** Every pattern that is one small edit away. */
export function* smallEdits(pattern: Pattern, evidence: Evidence): Generator<Pattern | undefined> {
  for (const { nodes, replace } of placesIn(pattern)) {
    for (let at = 0; at < nodes.length; at++) {
      for (const { drop, put } of variantsAt(nodes, at, evidence.dialect))
        yield replace(nodes.toSpliced(at, drop, ...put));
    }
  }
  yield { ...pattern, before: [BOUNDARY, ...pattern.before] };
  yield { ...pattern, after: [...pattern.after, BOUNDARY] };
  for (const side of ["before", "after"] as const)
    yield closeOff(pattern, evidence.random.pick(evidence.sites), side, evidence);
}

/** Keeps the mark that follows a span from being the end of its match: `\S+[^\s.]` for `\S+`. */
function neverEndOn(pattern: Pattern, site: Site, { dialect }: Evidence): Pattern | undefined {
  const last = pattern.body[pattern.body.length - 1];
  const mark = site.neighbour("after");
  if (last.kind !== "chars" || !last.set.negated || mark === undefined || kindOf(mark) !== "mark") return undefined;
  const end = chars(dialect.set([...(last.set === dialect.dot ? [SPACE] : last.set.members), mark], true));
  return { ...pattern, body: [...(last.max === 1 ? pattern.body.slice(0, -1) : pattern.body), end] };
}

/** Makes a run stop at the character that follows a span. */
function stopAtDelimiter(pattern: Pattern, site: Site, evidence: Evidence): Pattern | undefined {
  const { dialect } = evidence;
  const at = pattern.body.findLastIndex((node) => node.kind === "chars" && node.max === MANY);
  const run = pattern.body[at];
  const delimiter = site.neighbour("after");
  if (run?.kind !== "chars" || delimiter === undefined) return undefined;
  const kept = run.set.negated && run.set !== dialect.dot ? run.set.members : [];
  const set = dialect.set([...kept, memberFor(delimiter, true, evidence)], true);
  return { ...pattern, body: pattern.body.with(at, chars(set, run.min, MANY)) };
}

/** Spells out a span's first or last tokens, next to or in place of the body's own. */
function spellEnd(pattern: Pattern, site: Site, evidence: Evidence): Pattern {
  const { random } = evidence;
  const count = 1 + random.below(3);
  const style = randomStyle(evidence);
  const replaced = random.below(count + 1);
  const { body } = pattern;
  if (random.chance(0.5))
    return { ...pattern, body: [...shape(site.tokens.slice(0, count), style, evidence), ...body.slice(replaced)] };
  return {
    ...pattern,
    body: [...body.slice(0, body.length - replaced), ...shape(site.tokens.slice(-count), style, evidence)],
  };
}

/** Matches what either does. Separate and conquer, as an operator. */
function either(first: Pattern, second: Pattern, { dialect, random }: Evidence): Pattern {
  const both = (one: Sequence, other: Sequence): Sequence => [group(random.shuffled([one, other]))];
  const choice = random.next();
  if (choice < 0.25) return { ...first, before: both(first.before, second.before) };
  if (choice < 0.5 || !dialect.hasLookarounds) return { ...first, body: both(first.body, second.body) };
  if (choice < 0.65) return { ...first, body: both(first.body, selfContained(second)) };
  return { ...first, before: [], body: both(selfContained(first), selfContained(second)), after: [] };
}

function takeMissed(pattern: Pattern, missed: Site, evidence: Evidence): Pattern | undefined {
  const choice = evidence.random.next();
  if (choice < 0.06) return neverEndOn(pattern, missed, evidence);
  if (choice < 0.5) return repair(pattern, missed, evidence);
  if (choice < 0.7) return admit(pattern, missed, evidence);
  if (choice < 0.72) return trimEnd(pattern, evidence);
  if (choice < 0.75) return stopAtDelimiter(pattern, missed, evidence);
  if (choice < 0.8) return { ...pattern, body: randomBody(missed, evidence) };
  return either(pattern, seedFrom(missed, evidence), evidence);
}

function changeAnyhow(pattern: Pattern, evidence: Evidence): Pattern | undefined {
  const { random } = evidence;
  const site = random.pick(evidence.sites);
  const side = randomSide(evidence);
  const choice = random.next();
  if (choice < 0.5) return tweak(pattern, evidence);
  if (choice < 0.68) return { ...pattern, [side]: randomContext(site, side, evidence) };
  if (choice < 0.76) return addGuard(pattern, evidence);
  if (choice < 0.78) return trimEnd(pattern, evidence);
  if (choice < 0.84) return spellEnd(pattern, site, evidence);
  if (choice < 0.88) return spellStart(pattern, evidence);
  if (choice < 0.91) return toggleLook(pattern, evidence);
  if (choice < 0.94) return onePerLine(pattern, evidence);
  if (choice < 0.96) return stopAtDelimiter(pattern, site, evidence);
  if (choice < 0.98) return { ...pattern, body: randomBody(site, evidence) };
  return { ...pattern, ignoreCase: !pattern.ignoreCase };
}

/** About half of the time, the change aims at one of the pattern's own mistakes. */
export function mutate(pattern: Pattern, { missed, unwanted }: Mistakes, evidence: Evidence): Pattern | undefined {
  const { random } = evidence;
  const choice = random.next();
  if (choice < 0.3 && missed.length > 0) return takeMissed(pattern, evidence.site(random.pick(missed)), evidence);
  if (choice > 0.85 && unwanted.length > 0) return exclude(pattern, evidence.site(random.pick(unwanted)), evidence);
  return changeAnyhow(pattern, evidence);
}

export function crossover(first: Pattern, second: Pattern, evidence: Evidence): Pattern {
  const { random } = evidence;
  const part = random.pick(PARTS);
  const cut = (nodes: Sequence): number => random.below(nodes.length + 1);
  const choice = random.next();
  if (choice < 0.4) return { ...first, [part]: second[part] };
  if (choice < 0.65)
    return { ...first, [part]: [...first[part].slice(0, cut(first[part])), ...second[part].slice(cut(second[part]))] };
  if (choice < 0.8) return either(first, second, evidence);
  const target = random.pick(placesIn(first));
  const donor = random.pick(placesIn(second)).nodes;
  const from = random.below(donor.length);
  const graft = donor.slice(from, from + 1 + random.below(3));
  return target.replace(target.nodes.toSpliced(cut(target.nodes), random.below(3), ...graft));
}
