import { builtinTerminals } from "../../src/bundled/terminals.ts";
import type { Example } from "../../src/text/record.ts";
import { placeSources, wordSources } from "./address-sources.ts";
import { Composer } from "./compose.ts";

const EXAMPLES = 16_000;

/** A starter's examples. `{listed_x}` in a template is one of the words that the terminal `x` lists. */
export function* addressExamples(starter: string, country: string): Iterable<Example> {
  const listed = builtinTerminals(starter).definitions.map(({ name, words = [] }) => [`listed_${name}`, words]);
  const files = ["address/names.txt", "address/prose.txt", "address/layouts.txt", `${starter}/templates.txt`];
  const composer = new Composer(files, { ...wordSources(), ...placeSources(country), ...Object.fromEntries(listed) });
  for (let count = 0; count < EXAMPLES; count++) yield composer.compose("{example}");
}
