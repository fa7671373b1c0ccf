// The forum starter's model-labelled examples, composed from the templates in grammars/forum/phrases.
import type { Example } from "../../src/text/record.ts";
import { Composer } from "./compose.ts";
import { FILTERS } from "./filters.ts";

const FILES = ["posts", "questions", "statements", "problems", "values", "words"];
const POSTS = 5000;
/** Templates nest without limit, and a very long post costs more time than it teaches. */
const LONGEST = 220;
const SENTENCE_START = /(?<=^|[.?!] +|\n)(?!http|www)[a-z](?![\w.+]*@)/g;

// As other tokenisers leave contractions: "do n't", "what 's".
FILTERS.set("split", (text) => text.replace(/(?<=[a-z])(n't|'(?:s|m|re|ve|ll|d))\b/gi, " $1"));

export function* examples(): Iterable<Example> {
  const composer = new Composer(FILES.map((name) => `forum/phrases/${name}.txt`));
  for (let count = 0; count < POSTS; ) {
    const { text, spans } = composer.compose("{post}");
    if (text.length > LONGEST) continue;
    const hasCapitals = count++ % 3 > 0;
    yield { text: hasCapitals ? text.replace(SENTENCE_START, (letter) => letter.toUpperCase()) : text, spans };
  }
}
