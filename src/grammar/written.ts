import { newState, RuleCompiler, type State } from "./automaton.ts";
import { type Definitions, parseDefinitions, parseRule, type Scope } from "./notation.ts";
import type { ListedRule } from "./results.ts";
import { printRule } from "./rule.ts";

/** A collection's hand-written rules, parsed and compiled. */
export class WrittenRules {
  readonly source: string;
  readonly helpers: Definitions;
  /** By type id. */
  readonly grammars = new Map<number, { start: State; rules: ListedRule[] }>();
  readonly literalIds: ReadonlyMap<string, number>;

  /** Registers the types that the source names, but only once all of it is known to be right. */
  constructor(source: string, scope: Scope) {
    const { types, helpers } = parseDefinitions(source, scope);
    const compiler = new RuleCompiler(scope.vocabulary, helpers);
    for (const [name, alternatives] of types) {
      const start = newState();
      const distinct = new Map(alternatives.map((elements) => [printRule(elements), elements]));
      const rules = [...distinct].map(([rule, elements]) => ({ rule, support: 0, written: true, elements }));
      this.grammars.set(scope.vocabulary.typeId(name), { start, rules });
      for (const { rule, elements } of rules) compiler.addRule(start, elements, rule);
    }
    this.source = source;
    this.helpers = helpers;
    this.literalIds = compiler.literalIds;
  }

  /** Compiles a rule that belongs to no type. It may use the helpers. */
  compile(rule: string, scope: Scope): State {
    const start = newState();
    const compiler = new RuleCompiler(scope.vocabulary, this.helpers);
    for (const elements of parseRule(rule, scope, this.helpers)) compiler.addRule(start, elements, printRule(elements));
    return start;
  }
}
