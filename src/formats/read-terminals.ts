import type { TerminalDefinition } from "../terminals/definition.ts";
import { readWhole } from "./chunks.ts";
import { invalid, isObject, parseJson } from "./json.ts";
import type { Bytes } from "./rows.ts";

/** One terminal, a list of them, or `{"terminals": [...]}` as in `grammars/`. The collection checks each one's keys. */
export async function readTerminals(source: Bytes, encoding?: string): Promise<TerminalDefinition[]> {
  const value = parseJson(await readWhole(source, encoding));
  const listed = [isObject(value) ? (value.terminals ?? value) : value].flat();
  if (!listed.every(isObject)) throw invalid('Expected terminals such as {"name": "chain", "words": ["Co-op"]}.');
  // A listing marks the user's own terminals, and may be edited and sent back.
  return listed.map(({ own: _, ...definition }) => definition as unknown as TerminalDefinition);
}
