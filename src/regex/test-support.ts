import { Random } from "../text/random.ts";
import { Corpus } from "./corpus.ts";
import { Dialect } from "./dialect.ts";
import { Evidence } from "./evidence.ts";
import { type Range, wholeTexts } from "./examples.ts";
import { findMistakes } from "./fitness.ts";
import { Matcher } from "./matcher.ts";
import { crossover, mutate } from "./operators.ts";
import { isPortable } from "./portable.ts";
import type { Flavor, PrintedRegex, RegexExample } from "./result.ts";
import { randomSeed } from "./seeds.ts";
import { simplify } from "./simplify.ts";
import { type Pattern, patternKey } from "./tree.ts";

/** An example from a text with its spans in «guillemets». */
export function marked(source: string): RegexExample {
  const spans: Range[] = [];
  let text = "";
  source.split(/[«»]/).forEach((part, at) => {
    const start = [...text].length;
    text += part;
    if (at % 2 === 1) spans.push({ start, end: [...text].length });
  });
  return { text, spans };
}

const WORDS = "the report was sent to our team on time and nobody has read it since last week so please check".split(
  " ",
);
const draw = (random: Random, alphabet: string, count: number): string =>
  Array.from({ length: count }, () => random.pick([...alphabet])).join("");
const digits = (random: Random, count: number): string => draw(random, "0123456789", count);
const name = (random: Random): string => draw(random, "abcdefghiklmnoprstuvw", 3 + random.below(6));
const quad = (random: Random): string => Array.from({ length: 4 }, () => random.below(256)).join(".");
const russian = (random: Random): string => draw(random, "абвгдеёжзиклмнопрстуя", 3 + random.below(6));

/** For each task, a phrase with a span and one that only looks like it. */
export const TASKS = {
  address: (random: Random) => [`«${quad(random)}»`, `v${random.below(9)}.${random.below(30)}.${random.below(9)}`],
  destination: (random: Random) => [`src=${quad(random)} dst=«${quad(random)}»`, `src=${quad(random)}`],
  email: (random: Random) => [
    `«${name(random)}${random.pick(["", ".", "_"])}${name(random)}@${name(random)}.${random.pick(["org", "co.uk"])}»`,
    random.pick([`@${name(random)}`, `${name(random)}.org`]),
  ],
  link: (random: Random) => [
    `<a href="«${random.pick(["/", "#", "https://"])}${name(random)}${random.pick(["", "?q=1", ".html"])}»">`,
    `<img src="/${name(random)}.html">`,
  ],
  date: (random: Random) => [
    random.pick([
      `«${digits(random, 4)}-${digits(random, 2)}-${digits(random, 2)}»`,
      `«${1 + random.below(28)}/${1 + random.below(12)}/${digits(random, 4)}»`,
    ]),
    random.pick([digits(random, 4), `${random.below(9)}/${random.below(9)}`]),
  ],
  hashtag: (random: Random) => [`😀 «#${russian(random)}»${random.pick(["", "!", ","])}`, russian(random)],
};

/** Lines of filler words. Half have spans, one or two. */
export function generate(task: keyof typeof TASKS, count: number, seed: number): RegexExample[] {
  const random = new Random(seed);
  return Array.from({ length: count }, (_, index) => {
    const phrases = Array.from({ length: 4 + random.below(6) }, () => random.pick(WORDS));
    if (random.chance(0.6)) phrases.push(TASKS[task](random)[1]);
    for (let left = index % 2 === 0 ? random.pick([1, 1, 2]) : 0; left > 0; left--)
      phrases.push(TASKS[task](random)[0]);
    return marked(random.shuffled(phrases).join(" "));
  });
}

const PLAIN = [..."  ..--//", ...String.raw`_,:"'()[]{}^$\|*+?&~#@<>`, ..."ab ab AB Ab a b x 1 12 19 007".split(" ")];
/** What random texts are made of: each is a case on which engines or their flags differ. */
export const ALPHABETS = {
  plain: PLAIN,
  lines: [...PLAIN, "\n", "\n", "\n", "\r\n", "\r", "\t", "\v", "\f"],
  scripts: [...PLAIN, ..."é É яж Я 中 文 ٣ हिं 😀 𝒳 – ‑ € ²".split(" "), "\u00a0", "\u2028", "\u0085", "e\u0301"],
};

/** Random texts, and the patterns that the search's own operators make of them with no selection. */
export function breedPatterns(flavor: Flavor, alphabet: readonly string[], count: number, seed: number) {
  const random = new Random(seed);
  const run = (most: number): string =>
    Array.from({ length: random.below(most) }, () => random.pick(alphabet)).join("");
  const examples = Array.from({ length: 30 }, () => marked(`${run(8)}«${random.pick(alphabet)}${run(4)}»${run(8)}`));
  const texts = examples.map((example) => example.text);
  const dialect = new Dialect(flavor, texts);
  const evidence = new Evidence(wholeTexts(examples), dialect, random);
  const matcher = new Matcher(evidence.corpus);
  const bred = new Map<string, Pattern>();
  while (bred.size < count) {
    let pattern = simplify(randomSeed(evidence), dialect);
    for (let steps = random.below(12); steps > 0 && isPortable(pattern, dialect); steps--) {
      bred.set(patternKey(pattern), pattern);
      const draft = random.chance(0.2)
        ? crossover(pattern, random.pick([...bred.values()]), evidence)
        : mutate(pattern, findMistakes(matcher, pattern), evidence);
      pattern = simplify(draft ?? pattern, dialect);
    }
  }
  return { patterns: [...bred.values()], texts, dialect };
}

/** For each text, its extractions as `start-end` in code points. */
export type Extractions = string[][];

export function extractWithMatcher(pattern: Pattern, texts: readonly string[], dialect: Dialect): Extractions {
  const corpus = new Corpus(
    texts.map((text, example) => ({ text, example, spans: [] })),
    dialect,
  );
  const found = texts.map((): string[] => []);
  new Matcher(corpus).run(pattern, (start, end) => {
    const at = corpus.pieceAt(start);
    found[at].push(`${start - corpus.offsets[at]}-${end - corpus.offsets[at]}`);
    return true;
  });
  return found;
}

export function extractWithNode({ pattern, flags, group }: PrintedRegex, texts: readonly string[]): Extractions {
  const regex = new RegExp(pattern, `${flags}dg`);
  return texts.map((text) =>
    [...text.matchAll(regex)].map((match) =>
      (match.indices?.[group] ?? []).map((at) => [...text.slice(0, at)].length).join("-"),
    ),
  );
}

export const wanted = (examples: readonly RegexExample[]): Extractions =>
  examples.map(({ spans }) => spans.map(({ start, end }) => `${start}-${end}`));

export function f1Of(found: Extractions, truth: Extractions): number {
  const right = found.flatMap((spans, at) => spans.filter((span) => truth[at].includes(span)));
  return (2 * right.length) / (found.flat().length + truth.flat().length);
}
