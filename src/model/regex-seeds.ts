import type { RuleElement } from "../grammar/grammars.ts";
import type { Terminals } from "../terminals/terminals.ts";

/** One element of a rule, as the regex search can start from it. */
export interface SeedElement {
  words?: string[];
  pattern?: string;
  optional: boolean;
}

const KIND_PATTERNS = new Map([
  ["letters", "[A-Za-z]+"],
  ["digits", "\\d+"],
  ["mixed", "[A-Za-z0-9]+"],
]);
const ANYTHING = "\\S+";
const MOST_WORDS = 8;

export function toRegexSeed(elements: readonly RuleElement[], terminals: Terminals, optional = false): SeedElement[] {
  return elements.flatMap((element): SeedElement[] => {
    switch (element.kind) {
      case "terminal":
        return [{ ...seedOf(terminals.names.indexOf(element.name), terminals), optional }];
      case "literal":
        return [{ words: [element.text], optional }];
      case "sequence":
        return toRegexSeed(element.elements, terminals, optional);
      case "optional":
      case "repeat":
        return toRegexSeed([element.element], terminals, optional || element.kind === "optional");
      default:
        return [{ pattern: ANYTHING, optional }];
    }
  });
}

/** A terminal's own pattern or few words, or else those of the one it is within. */
function seedOf(terminal: number, terminals: Terminals): Omit<SeedElement, "optional"> {
  if (terminal < 0) return { pattern: ANYTHING };
  const {
    pattern = KIND_PATTERNS.get(terminals.definitions[terminal].tokens ?? ""),
    words,
    lexicons,
  } = terminals.definitions[terminal];
  if (pattern !== undefined) return { pattern };
  return words && !lexicons && words.length <= MOST_WORDS ? { words } : seedOf(terminals.parents[terminal], terminals);
}
