import { type CharSet, DIGIT, type Dialect, isClass, LINE_BREAK, SPACE, WORD } from "./dialect.ts";
import type { PrintedRegex } from "./result.ts";
import {
  allNodes,
  type Chars,
  type Group,
  isAssertion,
  longerForm,
  lookedAt,
  MANY,
  type Node,
  type Pattern,
  type Sequence,
  someNode,
} from "./tree.ts";

const NAMED_ESCAPES = new Map([
  ["\n", "\\n"],
  ["\r", "\\r"],
  ["\t", "\\t"],
]);
const SHORTHANDS = [DIGIT, WORD, SPACE];
const UNREADABLE = /[\p{C}\p{M}\p{Z}\u2010-\u2012\u2015]/u;

function quantifier(min: number, max: number): string {
  if (max === MANY) return ["*", "+"][min] ?? `{${min},}`;
  if (min === max) return min === 1 ? "" : `{${min}}`;
  return max === 1 ? "?" : `{${min},${max}}`;
}

class Printer {
  readonly #dialect: Dialect;
  readonly #ignoreCase: boolean;

  constructor(dialect: Dialect, ignoreCase: boolean) {
    this.#dialect = dialect;
    this.#ignoreCase = ignoreCase;
  }

  sequence(nodes: Sequence): string {
    let text = "";
    for (let at = 0; at < nodes.length; at++) {
      text += this.#node(nodes[at]);
      if (this.#isPossessive(nodes[at], nodes[at + 1])) {
        text += "+";
        at++;
      }
    }
    return text;
  }

  /** With no brackets around a lone choice. */
  whole(nodes: Sequence): string {
    const [only] = nodes;
    const isChoice = nodes.length === 1 && only.kind === "group" && only.min === 1 && only.max === 1;
    const text = this.sequence(nodes);
    return isChoice && text.startsWith("(?:") ? text.slice(3, -1) : text;
  }

  /** `\d+(?!\d)` is how every flavor with lookarounds can say `\d++`. */
  #isPossessive(node: Node, next: Node | undefined): boolean {
    const { flavor } = this.#dialect;
    if ((flavor !== "pcre" && flavor !== "java") || node.kind !== "chars" || node.max !== MANY || node.lazy)
      return false;
    return next?.kind === "look" && next.side === "after" && next.negated && lookedAt(next) === node.set;
  }

  #node(node: Node): string {
    switch (node.kind) {
      case "anchor":
        return node.key;
      case "word":
        return node.text;
      case "chars":
        return this.#chars(node);
      case "look":
        return `(?${node.side === "before" ? "<" : ""}${node.negated ? "!" : "="}${this.whole(node.nodes)})`;
      case "group":
        return this.#group(node);
    }
  }

  #chars({ set, min, max, lazy }: Chars): string {
    const one = this.#set(set);
    const counted = one + quantifier(min, max) + (lazy ? "?" : "");
    return min === max && one !== " " && one.length * min < counted.length ? one.repeat(min) : counted;
  }

  #group(node: Group): string {
    const count = quantifier(node.min, node.max);
    const words = node.options.map(([first, second]) => (first.kind === "word" && !second ? first.text : ""));
    if (words.every((text) => text.length === 1)) return (words.length > 1 ? `[${words.join("")}]` : words[0]) + count;
    const longer = longerForm(node);
    if (longer) return `${longer.text}?`;
    const inside = node.options.map((option) => this.sequence(option)).join("|");
    const counted = `(?:${inside})${count}`;
    return node.min === 2 && node.max === 2 && 2 * inside.length <= counted.length ? inside + inside : counted;
  }

  #set({ members, negated }: CharSet): string {
    const [first] = members;
    if (members.length === 0) return "[\\s\\S]";
    if (members.length === 1) {
      if (first === LINE_BREAK) return ".";
      if (SHORTHANDS.includes(first)) return negated ? first.toUpperCase() : first;
      if (!negated && first.startsWith("\\p")) return first;
      if (!negated && !isClass(first)) return this.#char(first, /[$()*+.?[\\\]^{|}]/);
    }
    const shown = members.filter((member) => !(this.#ignoreCase && /^A-[FZ]$/.test(member)));
    const listed = [...shown.filter(isClass), ...shown.filter((member) => !isClass(member) && member !== "-")];
    // A hyphen needs no escape at the end.
    return `[${negated ? "^" : ""}${listed.map((member) => this.#member(member)).join("")}${shown.includes("-") ? "-" : ""}]`;
  }

  #member(member: string): string {
    const special = /[[\\\]^]/;
    if (!isClass(member)) return this.#char(member, special);
    return member[0] === "\\" ? member : `${this.#char(member[0], special)}-${this.#char(member[2], special)}`;
  }

  #char(char: string, special: RegExp): string {
    const { flavor } = this.#dialect;
    // These flavors are pasted between slashes, where Perl also reads `$` and `@` as the start of a variable.
    if (special.test(char) || (flavor === "js" && char === "/") || (flavor === "pcre" && "/$@".includes(char))) {
      return `\\${char}`;
    }
    if (char === " " || !UNREADABLE.test(char)) return char;
    const code = char.codePointAt(0) as number;
    const hex = (digits: number): string => code.toString(16).padStart(digits, "0");
    if (code < 0x100) return NAMED_ESCAPES.get(char) ?? `\\x${hex(2)}`;
    if (flavor === "js") return code > 0xffff ? `\\u{${hex(4)}}` : `\\u${hex(4)}`;
    if (flavor === "python") return code > 0xffff ? `\\U${hex(8)}` : `\\u${hex(4)}`;
    return `\\x{${hex(4)}}`;
  }
}

export function print(pattern: Pattern, dialect: Dialect): PrintedRegex {
  const { before, body, after, ignoreCase } = pattern;
  const printer = new Printer(dialect, ignoreCase);
  const nodes = allNodes(pattern);
  const isWhole = before.every(isAssertion) && after.every(isAssertion);
  const source = isWhole
    ? printer.whole(nodes)
    : `${printer.sequence(before)}(${printer.whole(body)})${printer.sequence(after)}`;
  const byLine = dialect.multiline && someNode(nodes, (node) => node.key === "^" || node.key === "$");
  const needsUnicode = !dialect.isAscii || /\\p\{|\\[ux]|\P{ASCII}/u.test(source);
  const hasUnicodeFlag = dialect.flavor === "js" || dialect.flavor === "pcre";
  return {
    pattern: source,
    flags: (ignoreCase ? "i" : "") + (byLine ? "m" : "") + (hasUnicodeFlag && needsUnicode ? "u" : ""),
    group: isWhole ? 0 : 1,
  };
}
