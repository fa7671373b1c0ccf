import { FragtagError } from "../errors.ts";
import { TOKEN_KINDS, tokenise } from "../text/tokenise.ts";
import type { TerminalDefinition } from "./definition.ts";

export const TERMINAL_LIMITS = {
  terminals: 200,
  /** Words and phrases in one terminal. */
  words: 200_000,
  tokensInPhrase: 16,
  patternLength: 500,
} as const;

export function terminalError(name: string, problem: string, kind: "invalid" | "too-large" = "invalid"): FragtagError {
  return new FragtagError(kind, `The terminal ${JSON.stringify(name)} cannot be used: ${problem}.`);
}

/** Refuses definitions that make no sense, and returns the index of the terminal that each is within, or -1. */
export function checkDefinitions(definitions: readonly TerminalDefinition[], lexicons: readonly string[]): number[] {
  if (definitions.length > TERMINAL_LIMITS.terminals) {
    throw new FragtagError("too-large", `A collection holds at most ${TERMINAL_LIMITS.terminals} terminals.`);
  }
  const names = definitions.map(({ name }) => name);
  const parents = definitions.map((definition) => {
    checkMembers(definition, lexicons);
    const { name, within } = definition;
    if (within !== undefined && !names.includes(within)) {
      throw terminalError(name, `it is within ${JSON.stringify(within)}, which is not a terminal`);
    }
    return within === undefined ? -1 : names.indexOf(within);
  });
  parents.forEach((parent, terminal) => {
    for (let above = parent, steps = 0; above >= 0; above = parents[above]) {
      if (++steps > parents.length) throw terminalError(names[terminal], '"within" goes round in a circle');
    }
  });
  for (const kind of TOKEN_KINDS) {
    if (!definitions.some(({ tokens, hint }) => tokens === kind && !hint)) {
      const problem = `No terminal would hold tokens of the kind "${kind}". Keep "tokens": "${kind}" on one.`;
      throw new FragtagError("invalid", problem);
    }
  }
  return parents;
}

function checkMembers(definition: TerminalDefinition, lexicons: readonly string[]): void {
  const { name, words = [], graded = [], pattern } = definition;
  if (!/^[a-z][a-z\d_]{0,63}$/.test(name)) {
    throw terminalError(
      name,
      "a name is up to 64 lower-case letters, digits and underscores, and starts with a letter",
    );
  }
  if (words.length + graded.length > TERMINAL_LIMITS.words) {
    throw terminalError(name, `it has more than ${TERMINAL_LIMITS.words} words`, "too-large");
  }
  if (pattern !== undefined && (pattern === "" || pattern.length > TERMINAL_LIMITS.patternLength)) {
    throw terminalError(name, `a pattern has 1 to ${TERMINAL_LIMITS.patternLength} characters`);
  }
  const unknown = definition.lexicons?.find((lexicon) => !lexicons.includes(lexicon));
  if (unknown !== undefined) {
    throw terminalError(name, `there is no word list ${JSON.stringify(unknown)}; choose from ${lexicons.join(", ")}`);
  }
  if (graded.some(({ membership }) => !(membership > 0 && membership <= 1))) {
    throw terminalError(name, "a membership must be above 0 and at most 1");
  }
  for (const phrase of [...words, ...graded.map(({ text }) => text)]) {
    const { length } = tokenise(phrase);
    if (length === 0 || length > TERMINAL_LIMITS.tokensInPhrase) {
      const quoted = JSON.stringify(phrase.slice(0, 80));
      throw terminalError(
        name,
        `${quoted} has ${length} tokens, and an entry has 1 to ${TERMINAL_LIMITS.tokensInPhrase}`,
      );
    }
  }
}
