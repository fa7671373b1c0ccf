// Turns example text into pattern nodes, at a level of detail drawn at random.
import { type CharSet, DIGIT, isClass, SPACE, WORD } from "./dialect.ts";
import type { Evidence } from "./evidence.ts";
import { kindOf, type Token } from "./tokens.ts";
import { chars, MANY, type Node, word } from "./tree.ts";

export interface Style {
  /** `\d{4}` where otherwise `\d+`. */
  exactCounts: boolean;
  /** Words that several examples share stay as they are. */
  keepWords: boolean;
  /** Letters and digits that touch make one run. */
  joinRuns: boolean;
  /** `\w` and `\s` where otherwise the narrowest class. */
  broad: boolean;
}

export function randomStyle({ random }: Evidence): Style {
  return {
    exactCounts: random.chance(0.4),
    keepWords: random.chance(0.6),
    joinRuns: random.chance(0.35),
    broad: random.chance(0.3),
  };
}

const isHex = (name: string): boolean => name === "a-f" || name === "A-F";

/** Letters and digits enter a set only by class, which rules out accidents such as `[^C]`. */
export function memberFor(char: string, broad: boolean, { dialect, random }: Evidence): string {
  const kind = kindOf(char);
  const classes = dialect.classesOf(char);
  if (kind === "mark") return char > "\u00ff" && classes.length > 0 && random.chance(0.5) ? classes[0] : char;
  if (kind === "space") return classes.includes(SPACE) && (broad || char !== " ") ? SPACE : char;
  if (broad && classes.includes(WORD)) return WORD;
  if (classes.includes(DIGIT)) return DIGIT;
  if (char < "\x80") return char < "a" ? "A-Z" : "a-z";
  return classes.length > 0 ? random.pick(classes) : char;
}

/** A set that holds all of these characters, and the members given. */
export function cover(
  text: Iterable<string>,
  broad: boolean,
  evidence: Evidence,
  given: readonly string[] = [],
): CharSet {
  const { dialect, random } = evidence;
  const distinct = [...new Set(text)];
  const members = [...given];
  const letters = distinct.filter((char) => kindOf(char) === "letters");
  if (!broad && letters.length > 0 && letters.every((char) => dialect.classesOf(char).some(isHex))) {
    const hasDigits = given.includes(DIGIT) || distinct.some((char) => kindOf(char) === "digits");
    if (hasDigits && random.chance(0.7)) members.push(...letters.map((char) => (char < "a" ? "A-F" : "a-f")));
  }
  for (const char of distinct) {
    if (!members.some((member) => dialect.memberHas(member, char))) members.push(memberFor(char, broad, evidence));
  }
  return dialect.set(members);
}

/** The set, grown to hold these characters too. */
export function widen(set: CharSet, text: readonly string[], evidence: Evidence): CharSet {
  const { dialect, random } = evidence;
  if (!set.negated) return cover(text, random.chance(0.3), evidence, set.members);
  const members = set.members.filter((member) => !text.some((char) => dialect.memberHas(member, char)));
  return members.length > 0 || dialect.multiline ? dialect.set(members, true) : dialect.dot;
}

const isAlphanumeric = (token: Token | undefined): boolean => token?.kind === "digits" || token?.kind === "letters";

export function shape(tokens: readonly Token[], style: Style, evidence: Evidence): Node[] {
  const nodes: Node[] = [];
  const run = (text: readonly string[], exact: boolean): Node =>
    chars(cover(text, style.broad, evidence), exact ? text.length : 1, exact ? text.length : MANY);
  const isKept = (token: Token): boolean =>
    style.keepWords && token.kind === "letters" && evidence.isCommon(token.text);
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at];
    if (!isAlphanumeric(token)) {
      nodes.push(run(token.chars, token.chars.length === 1));
    } else if (style.joinRuns && isAlphanumeric(tokens[at + 1])) {
      const text = [...token.chars];
      while (isAlphanumeric(tokens[at + 1])) text.push(...tokens[++at].chars);
      nodes.push(run(text, style.exactCounts));
    } else if (isKept(token)) {
      nodes.push(word(token.text));
    } else if (!style.broad && /^\p{Lu}\p{Ll}+$/u.test(token.text)) {
      nodes.push(run(token.chars.slice(0, 1), true), run(token.chars.slice(1), false));
    } else {
      nodes.push(run(token.chars, style.exactCounts && (token.kind === "digits" || token.chars.length <= 6)));
    }
  }
  return nodes;
}

/** Anything up to a delimiter, in one of the usual ways. `text` is what it has to cross. */
export function filler(text: readonly string[], delimiter: string | undefined, evidence: Evidence): Node {
  const { dialect, random } = evidence;
  const stop = delimiter && !text.includes(delimiter) ? memberFor(delimiter, true, evidence) : undefined;
  const choice = random.next();
  if (choice < 0.45 && stop && (!isClass(stop) || stop === SPACE)) return chars(dialect.set([stop], true), 1, MANY);
  if (choice < 0.7) return chars(cover(text, random.chance(0.7), evidence), 1, MANY);
  if (choice < 0.85 && !text.some((char) => kindOf(char) === "space"))
    return chars(dialect.set([SPACE], true), 1, MANY);
  return chars(widen(dialect.dot, text, evidence), 1, MANY, random.chance(0.6));
}
