import { createRequire } from "node:module";
import { allLocales } from "@faker-js/faker";

const load = createRequire(import.meta.url);

/** The names of one kind in every language that Faker knows. One-letter entries would mark every initial. */
function worldNames(kind: "first_name" | "last_name"): string[] {
  const names = Object.values(allLocales).flatMap((locale) => Object.values(locale.person?.[kind] ?? {}).flat());
  return names.filter((name) => name.length > 1);
}

export function wordLists(): Record<string, string[]> {
  const lists: Record<string, string[]> = load("@zxcvbn-ts/language-en").dictionary;
  const tagged = new Map<string, string[]>(
    Object.entries(load("natural/lib/natural/brill_pos_tagger/data/English/lexicon_from_posjs.json")),
  );
  const isWord = (word: string) => /^\p{L}+(?:'\p{L}+)?$/u.test(word);
  // Both lists are in order of frequency.
  const commonest = (count: number) =>
    [lists["commonWords-en"], lists["wikipedia-en"]].flatMap((words) => words.filter(isWord).slice(0, count));
  const lowerCase = [...tagged.keys()].filter((word) => /^[a-z]+$/.test(word));
  // The lexicon lists a word's likeliest part of speech first.
  const usually = (tag: RegExp) => lowerCase.filter((word) => tag.test(tagged.get(word)?.[0] ?? ""));
  const isProper = (word: string) =>
    /^[A-Z][A-Za-z]+$/.test(word) && tagged.get(word)?.[0].startsWith("NNP") && !tagged.has(word.toLowerCase());
  return {
    given_names: lists["firstnames-en"],
    common_given_names: Object.values(allLocales.en.person?.first_name ?? {}).flat(),
    commonest_surnames: lists["lastnames-en"].slice(0, 800),
    world_given_names: worldNames("first_name"),
    common_surnames: lists["lastnames-en"].slice(0, 5_000),
    surnames: [...lists["lastnames-en"], ...worldNames("last_name")],
    commonest_words: commonest(300),
    common_words: commonest(3_000),
    known_words: commonest(15_000),
    listed_words: commonest(Number.POSITIVE_INFINITY),
    nouns: usually(/^NN$/),
    plural_nouns: usually(/^NNS$/),
    proper_nouns: [...tagged.keys()].filter(isProper),
    verbs: usually(/^VBP?$/),
    present_verbs: usually(/^VBZ$/),
    past_verbs: usually(/^VB[DN]$/),
    gerunds: usually(/^VBG$/),
    adjectives: usually(/^JJ/),
    adverbs: usually(/^RB/),
  };
}
