// A type's grammar rules as bodies for the search to start from.
import { DIGIT, type Dialect, SPACE, WORD } from "./dialect.ts";
import type { RegexSeed } from "./result.ts";
import { tokenise } from "./tokens.ts";
import { chars, group, MANY, type Node, optional, type Sequence, word } from "./tree.ts";

const MOST_WORDS = 6;
const LEXEME = /\[(?:\\.|[^\]\\])+\]|\\.|\(\?:|\{\d+,?\d*\}|./gsu;
const QUANTIFIER = /^(?:[?*+]|\{(\d+)(,?)(\d*)\})$/;
const SHORTHANDS = [DIGIT, WORD, SPACE];

function literal(text: string, dialect: Dialect): Node[] {
  return tokenise([...text]).map((token) =>
    token.kind === "letters" || token.kind === "digits"
      ? word(token.text)
      : chars(dialect.set(token.chars), token.chars.length),
  );
}

/** The class or mark that stands for a member of a bracket expression. Single letters and digits become their class. */
function classFor(member: string): string {
  if (SHORTHANDS.includes(member)) return member;
  if (/^\d/.test(member)) return DIGIT;
  if (/^[a-z]/i.test(member)) return member < "a" ? "A-Z" : "a-z";
  return [...member].at(-1) as string;
}

function atom(lexeme: string, dialect: Dialect): Node | undefined {
  if (lexeme === ".") return chars(dialect.dot);
  if (SHORTHANDS.includes(lexeme.toLowerCase())) return chars(dialect.set([lexeme.toLowerCase()], lexeme < "\\a"));
  if (/\\[^\Wdws]/.test(lexeme)) return undefined;
  if (lexeme[0] !== "[") return chars(dialect.set([classFor(lexeme)]));
  const negated = lexeme[1] === "^";
  const members = lexeme.slice(negated ? 2 : 1, -1).match(/\\.|\w-\w|./gsu) ?? [];
  return chars(dialect.set(members.map(classFor), negated));
}

/** Reads the plain part of RE2's syntax, loosely, since a seed only has to be close. Nothing for the rest. */
export function parseSeed(source: string, dialect: Dialect): Sequence | undefined {
  const open: Node[][][] = [[[]]];
  for (const lexeme of source.replace(/^\(\?i\)/, "").match(LEXEME) ?? []) {
    const options = open[open.length - 1];
    const nodes = options[options.length - 1];
    const count = QUANTIFIER.exec(lexeme);
    if (lexeme === "(" || lexeme === "(?:") open.push([[]]);
    else if (lexeme === "|") options.push([]);
    else if (lexeme === ")") {
      open.pop();
      if (open.length === 0) return undefined;
      open.at(-1)?.at(-1)?.push(group(options));
    } else if (count) {
      const [, least, comma, most] = count;
      const min = Number(least ?? (lexeme === "+" ? 1 : 0));
      const max = lexeme === "?" ? 1 : least && !comma ? min : Number(most || MANY);
      if (nodes.length === 0) return undefined;
      nodes.push(group([nodes.splice(-1)], min, max));
    } else if (!["^", "$", "\\b"].includes(lexeme)) {
      const node = atom(lexeme, dialect);
      if (!node) return undefined;
      nodes.push(node);
    }
  }
  return open.length === 1 ? [group(open[0])] : undefined;
}

/** Rules say nothing of white space, so each gives two bodies: with a space between its elements, and with none needed. */
export function grammarBodies(rules: readonly RegexSeed[], dialect: Dialect): Sequence[] {
  const anything = [chars(dialect.set([SPACE], true), 1, MANY)];
  const element = ({ words = [], pattern }: RegexSeed[number]): Sequence => {
    if (words.length > 0 && words.length <= MOST_WORDS) return [group(words.map((text) => literal(text, dialect)))];
    if (pattern === undefined) return [chars(dialect.set([WORD]), 1, MANY)];
    return parseSeed(pattern, dialect) ?? anything;
  };
  return rules.flatMap((rule) =>
    [chars(dialect.set([" "])), chars(dialect.set([" "]), 0, 1)].map((gap) => {
      const firstRequired = rule.findIndex((entry) => !entry.optional);
      return rule.flatMap((entry, at) => {
        const nodes =
          at < firstRequired ? [...element(entry), gap] : [...(at > firstRequired ? [gap] : []), ...element(entry)];
        return entry.optional ? optional(nodes) : nodes;
      });
    }),
  );
}
