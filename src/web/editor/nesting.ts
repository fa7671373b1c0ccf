import type { RuleElement } from "../../grammar/rule.ts";
import type { Span } from "../../text/record.ts";
import type { ListedGrammar } from "../api/types.ts";
import { type SpanNode, toTree } from "../spans/tree.ts";

/**
 * Which types hold which as fields. It decides what a new label means: a city inside an address is a field of it,
 * while a city inside a street takes those words from the street.
 */
export class Nesting {
  /** Has every type that has been seen. */
  readonly #fields = new Map<string, Set<string>>();

  addGrammars(grammars: readonly ListedGrammar[]): void {
    for (const { type, rules } of grammars) this.#add(type, typesIn(rules.flatMap(({ elements }) => elements)));
  }

  addSpans(spans: readonly Span[]): void {
    const visit = ({ span, fields }: SpanNode) => {
      this.#add(
        span.label,
        fields.map((field) => field.span.label),
      );
      fields.forEach(visit);
    };
    toTree(spans).forEach(visit);
  }

  /** It has been seen to. */
  holds(outer: string, inner: string): boolean {
    return outer !== inner && this.#fields.get(outer)?.has(inner) === true;
  }

  /** With a new type on either side the answer is yes, since nesting destroys nothing. */
  mayHold(outer: string, inner: string): boolean {
    if (outer === inner) return false;
    const fields = this.#fields.get(outer);
    if (!fields || !this.#fields.has(inner) || fields.has(inner)) return true;
    const areSiblings = [...this.#fields.values()].some((held) => held.has(outer) && held.has(inner));
    return fields.size > 0 && !areSiblings;
  }

  #add(type: string, fields: string[]): void {
    this.#fields.set(type, new Set([...(this.#fields.get(type) ?? []), ...fields]));
  }
}

function typesIn(elements: RuleElement[]): string[] {
  return elements.flatMap((element) => {
    if (element.kind === "type") return [element.name];
    if (element.kind === "sequence") return typesIn(element.elements);
    if (element.kind === "choice") return typesIn(element.options);
    return "element" in element ? typesIn([element.element]) : [];
  });
}
