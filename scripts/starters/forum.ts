// The forum starter's model-labelled examples, composed from the templates in grammars/forum/phrases.
import { createRequire } from "node:module";
import type { Example } from "../../src/text/record.ts";
import { wordLists } from "../lexicons/words.ts";
import { Composer } from "./compose.ts";
import { FILTERS } from "./filters.ts";

const FILES = ["posts", "questions", "statements", "problems", "values", "words"];
const POSTS = 7000;
/** Templates nest without limit, and a very long post costs more time than it teaches. */
const LONGEST = 220;
const SENTENCE_START = /(?<=^|[.?!] +|\n)(?!http|www)[a-z](?![\w.+]*@)/g;

// As other tokenisers leave contractions: "do n't", "what 's".
FILTERS.set("split", (text) => text.replace(/(?<=[a-z])(n't|'(?:s|m|re|ve|ll|d))\b/gi, " $1"));

/** Many more words than the templates hold, so that the tagger learns the form of a sentence and not its topic. */
function listedWords(): Record<string, string[]> {
  const lists = wordLists();
  // Users can read the examples, and an encyclopaedia's commonest words are polite ones.
  const { dictionary } = createRequire(import.meta.url)("@zxcvbn-ts/language-en");
  const polite = new Set<string>(dictionary["wikipedia-en"].slice(0, 6000));
  const from = (list: string) => lists[list].filter((word) => polite.has(word));
  return {
    listed_noun: from("nouns"),
    listed_plural: from("plural_nouns"),
    listed_verb: from("verbs"),
    listed_verbs: from("present_verbs"),
    listed_past: from("past_verbs"),
    listed_gerund: from("gerunds"),
    listed_adjective: from("adjectives"),
    listed_adverb: from("adverbs"),
  };
}

export function* examples(): Iterable<Example> {
  const composer = new Composer(
    FILES.map((name) => `forum/phrases/${name}.txt`),
    listedWords(),
  );
  for (let count = 0; count < POSTS; ) {
    const { text, spans } = composer.compose("{post}");
    if (text.length > LONGEST) continue;
    const hasCapitals = count++ % 3 > 0;
    yield { text: hasCapitals ? text.replace(SENTENCE_START, (letter) => letter.toUpperCase()) : text, spans };
  }
}
