/** The parser of written rules. What it returns is bounded in size and depth, even with helpers expanded. */
import { closest, distance } from "fastest-levenshtein";
import { TEXT_LIMITS } from "../text/limits.ts";
import { GRAMMAR_LIMITS } from "./limits.ts";
import { NotationError, readTokens, type Token } from "./notation-lexer.ts";
import type { RuleElement } from "./rule.ts";
import type { Vocabulary } from "./vocabulary.ts";

/** The alternatives of each definition, by name. */
export type Definitions = Map<string, RuleElement[][]>;

export interface Scope {
  vocabulary: Vocabulary;
  /** Whether a bare name that the source does not define is a type. */
  isType(name: string): boolean;
}

/** Parses a file of definitions. */
export function parseDefinitions(source: string, scope: Scope): { types: Definitions; helpers: Definitions } {
  const parser = new Parser(source, scope, new Map());
  return { types: parser.definitions(), helpers: parser.helpers };
}

/** Parses what stands after `::=`. It may use `helpers`, and only such types as the scope knows. */
export function parseRule(source: string, scope: Scope, helpers: Definitions): RuleElement[][] {
  return new Parser(source, scope, helpers).loneRule();
}

const STARTS_ELEMENT = new Set<Token["kind"]>(["name", "type", "literal", "(", "["]);

class Parser {
  readonly helpers: Definitions;
  private readonly source: string;
  private readonly scope: Scope;
  private readonly tokens: Token[];
  private readonly defined = new Set<string>();
  private readonly newTypes = new Set<string>();
  private allowsNewTypes = false;
  private at = 0;
  private size = 0;

  constructor(source: string, scope: Scope, helpers: Definitions) {
    this.source = source;
    this.scope = scope;
    this.helpers = helpers;
    this.tokens = readTokens(source);
  }

  definitions(): Definitions {
    this.allowsNewTypes = true;
    for (const [index, token] of this.tokens.entries()) {
      if (!this.isHead(index)) continue;
      if (isHelper(token)) this.helpers.set(token.text, []);
      else this.defined.add(token.text);
    }
    const types: Definitions = new Map();
    const parsed: { head: Token; rules: RuleElement[][] }[] = [];
    while (this.tokens[this.at].kind !== "end") {
      const head = this.tokens[this.at];
      if (!this.isHead(this.at)) {
        if (!STARTS_ELEMENT.has(head.kind)) this.unexpected(head);
        this.fail(head, 'expected a definition, "name ::= rule". To give another rule, start the line with "|".');
      }
      if (!isHelper(head)) this.checkType(head);
      this.at += 2;
      // A bar may open the first rule too, so that the rules line up.
      if (this.tokens[this.at].kind === "|") this.at++;
      const rules = this.alternatives(0);
      const owner = isHelper(head) ? this.helpers : types;
      const known = owner.get(head.text) ?? [];
      for (const rule of rules) known.push(rule);
      owner.set(head.text, known);
      parsed.push({ head, rules });
    }
    // Types come first, and on their own count, as a helper's rules cost nothing until they are used.
    for (const helpers of [false, true]) {
      this.size = 0;
      for (const { head, rules } of parsed) {
        if (isHelper(head) === helpers) this.measure(rules.flat(), head, helpers ? [head.text] : [], 0);
      }
    }
    return types;
  }

  loneRule(): RuleElement[][] {
    const rules = this.alternatives(0);
    if (this.tokens[this.at].kind !== "end") this.unexpected(this.tokens[this.at]);
    this.measure(rules.flat(), this.tokens[0], [], 0);
    return rules;
  }

  private isHead(index: number): boolean {
    const { kind } = this.tokens[index];
    return (kind === "name" || kind === "type") && this.tokens[index + 1].kind === "::=";
  }

  /** `a b | c` */
  private alternatives(depth: number): RuleElement[][] {
    const rules = [this.sequence(depth)];
    while (this.tokens[this.at].kind === "|") {
      this.at++;
      rules.push(this.sequence(depth));
    }
    return rules;
  }

  /** `a [b] c+`. Outside brackets it ends with its line. */
  private sequence(depth: number): RuleElement[] {
    const elements: RuleElement[] = [];
    for (;;) {
      const token = this.tokens[this.at];
      const endsLine = depth === 0 && token.startsLine && elements.length > 0;
      if (endsLine || !STARTS_ELEMENT.has(token.kind) || this.isHead(this.at)) break;
      this.at++;
      const element = this.element(token, depth);
      const { kind } = this.tokens[this.at];
      const repeats = kind === "+" || kind === "*";
      if (repeats) this.at++;
      elements.push(repeats ? { kind: "repeat", element, min: kind === "+" ? 1 : 0 } : element);
    }
    if (elements.length > 0) return elements;
    const previous = this.tokens[this.at - 1];
    if (!previous) this.fail(this.tokens[0], 'expected a rule, such as "number word [word]".');
    return this.fail(previous, `expected a terminal, a <type>, a "literal" or a bracket after "${previous.text}".`);
  }

  private element(token: Token, depth: number): RuleElement {
    if (token.kind === "literal") return { kind: "literal", text: token.text };
    if (token.kind === "name") return this.resolve(token);
    if (token.kind === "type") return this.checkType(token);

    if (depth >= GRAMMAR_LIMITS.nesting) this.tooDeep(token);
    const options = this.alternatives(depth + 1).map(
      (elements): RuleElement => (elements.length === 1 ? elements[0] : { kind: "sequence", elements }),
    );
    const close = token.kind === "(" ? ")" : "]";
    if (this.tokens[this.at].kind !== close) this.fail(token, `this "${token.text}" has no closing "${close}".`);
    this.at++;
    const element: RuleElement = options.length === 1 ? options[0] : { kind: "choice", options };
    return token.kind === "[" ? { kind: "optional", element } : element;
  }

  private resolve(token: Token): RuleElement {
    const name = token.text;
    if (this.helpers.has(name)) return { kind: "helper", name };
    if (this.scope.vocabulary.findTerminal(name) !== undefined) return { kind: "terminal", name };
    if (this.defined.has(name) || this.scope.isType(name)) return this.checkType(token);
    const advice = this.allowsNewTypes ? `, or <${name}> for a type that has no examples yet` : "";
    const problem = `"${name}" is not a terminal or a type.${this.suggest(name)} Write "${name}" in double quotes for the word itself${advice}.`;
    return this.fail(token, problem);
  }

  private checkType(token: Token): RuleElement {
    const name = token.text;
    if (name.trim() === "" || [...name].length > TEXT_LIMITS.labelLength) {
      this.fail(token, `a type's name has 1 to ${TEXT_LIMITS.labelLength} characters.`);
    }
    const { vocabulary } = this.scope;
    if (vocabulary.findType(name) === undefined) {
      if (!this.allowsNewTypes) this.fail(token, `there is no type "${name}".${this.suggest(name)}`);
      if (vocabulary.types.length + this.newTypes.add(name).size > TEXT_LIMITS.types) {
        this.fail(token, `"${name}" would be one type too many: a collection holds at most ${TEXT_LIMITS.types}.`);
      }
    }
    return { kind: "type", name };
  }

  private suggest(name: string): string {
    if (name.length > TEXT_LIMITS.labelLength) return "";
    const { alphabet, types } = this.scope.vocabulary;
    const names = [...alphabet.names, ...this.helpers.keys(), ...this.defined, ...types.filter(this.scope.isType)];
    const nearest = closest(name.toLowerCase(), names);
    return distance(name.toLowerCase(), nearest) <= Math.max(2, name.length / 3) ? ` Did you mean "${nearest}"?` : "";
  }

  /** Walks elements as the compiler will, and stops at the first limit passed. */
  private measure(elements: readonly RuleElement[], head: Token, open: string[], depth: number): void {
    // A bracket makes up to four levels: a repeat of an optional choice of sequences.
    if (depth > GRAMMAR_LIMITS.nesting * 4 + 1 || open.length > GRAMMAR_LIMITS.nesting) this.tooDeep(head);
    for (const element of elements) {
      this.size += element.kind === "literal" ? 1 + (element.text.length >> 2) : 1;
      if (this.size > GRAMMAR_LIMITS.elements) {
        const problem = `the rules pass ${GRAMMAR_LIMITS.elements} elements here, with helpers expanded. Put long word lists in a terminal, and make a large helper a type.`;
        this.fail(head, problem);
      }
      if (element.kind === "sequence") this.measure(element.elements, head, open, depth + 1);
      else if (element.kind === "choice") this.measure(element.options, head, open, depth + 1);
      else if ("element" in element) this.measure([element.element], head, open, depth + 1);
      else if (element.kind === "helper") {
        const path = [...open, element.name];
        if (open.includes(element.name)) {
          this.fail(
            head,
            `a helper cannot use itself (${path.join(" uses ")}). Repeat with + or *, or make it a type.`,
          );
        }
        this.measure(this.helpers.get(element.name)?.flat() ?? [], head, path, depth + 1);
      }
    }
  }

  private tooDeep(token: Token): never {
    return this.fail(token, `brackets and helpers are nested more than ${GRAMMAR_LIMITS.nesting} deep.`);
  }

  private unexpected(token: Token): never {
    return this.fail(token, `unexpected "${token.text}".`);
  }

  private fail(token: Token, problem: string): never {
    throw new NotationError(this.source, token.offset, problem);
  }
}

function isHelper(token: Token): boolean {
  return token.kind === "name" && token.text.startsWith("_");
}
