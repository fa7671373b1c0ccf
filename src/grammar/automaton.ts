import type { TextSymbol } from "../terminals/symbol.ts";
import type { Sequence } from "./results.ts";
import { printElement, type RuleElement } from "./rule.ts";
import type { Vocabulary } from "./vocabulary.ts";

/** Rules as a graph, for the searches that go through references and repetition. */
export interface State {
  /** Steps that read something. */
  readonly edges: Edge[];
  /** Steps that read nothing. */
  readonly skips: State[];
  /** What ends here: a written rule's text, or a learned sequence's trie node. */
  rule: string | number | undefined;
}

export interface Edge {
  /** A terminal's id or `~type`. Unused if there are literals. */
  readonly element: number;
  /** The symbols, by key, any one of which this edge reads. */
  readonly literals: Map<string, TextSymbol> | undefined;
  readonly to: State;
}

export function newState(): State {
  return { edges: [], skips: [], rule: undefined };
}

export function isReference(edge: Edge): boolean {
  return edge.element < 0;
}

/** How well a symbol fits an edge that is not a reference. */
export function gradeOn(edge: Edge, symbol: TextSymbol): number {
  if (edge.literals) return edge.literals.has(symbol.key) ? 1 : 0;
  return symbol.fit.grades[edge.element];
}

/** Adds a learned sequence to a tree of states. Edges stay sorted, so that ties fall the same way in any order of teaching. */
export function addSequence(start: State, sequence: Sequence, node: number, vocabulary: Vocabulary): void {
  let state = start;
  for (const element of sequence) {
    const { edges } = state;
    let place = 0;
    while (place < edges.length && vocabulary.compare(edges[place].element, element) < 0) place++;
    if (edges[place]?.element !== element) edges.splice(place, 0, { element, literals: undefined, to: newState() });
    state = edges[place].to;
  }
  state.rule = node;
}

/** Turns parsed rules into states. The parser has bounded their size and depth, helpers included. */
export class RuleCompiler {
  /** The keys of every literal compiled, numbered from 0. */
  readonly literalIds = new Map<string, number>();
  private readonly vocabulary: Vocabulary;
  private readonly helpers: ReadonlyMap<string, RuleElement[][]>;
  private readonly branches = new Map<State, Map<string, State>>();
  private readonly derived = new Map<string, TextSymbol[]>();

  constructor(vocabulary: Vocabulary, helpers: ReadonlyMap<string, RuleElement[][]>) {
    this.vocabulary = vocabulary;
    this.helpers = helpers;
  }

  /** Rules that open alike share those states, so a search walks a tree and not every rule. */
  addRule(start: State, elements: readonly RuleElement[], text: string): void {
    let state = start;
    for (const element of elements) {
      const branches = this.branches.get(state) ?? new Map<string, State>();
      this.branches.set(state, branches);
      const printed = printElement(element);
      const known = branches.get(printed);
      const next = known ?? newState();
      if (!known) this.link(element, state, next);
      branches.set(printed, next);
      state = next;
    }
    state.rule = text;
  }

  private chain<Part>(parts: readonly Part[], from: State, to: State, link: (part: Part, a: State, b: State) => void) {
    if (parts.length === 0) from.skips.push(to);
    let state = from;
    for (const [index, part] of parts.entries()) {
      const next = index === parts.length - 1 ? to : newState();
      link(part, state, next);
      state = next;
    }
  }

  // Nothing here leads back into `from` or on from `to`, so alternatives can share both.
  private readonly link = (element: RuleElement, from: State, to: State): void => {
    switch (element.kind) {
      case "terminal":
        from.edges.push({ element: this.vocabulary.findTerminal(element.name) as number, literals: undefined, to });
        break;
      case "type":
        from.edges.push({ element: ~this.vocabulary.typeId(element.name), literals: undefined, to });
        break;
      case "helper":
        for (const rule of this.helpers.get(element.name) ?? []) this.chain(rule, from, to, this.link);
        break;
      case "literal":
        this.chain(this.symbolsOf(element.text), from, to, this.linkSymbol);
        break;
      case "sequence":
        this.chain(element.elements, from, to, this.link);
        break;
      case "choice":
        for (const option of element.options) this.link(option, from, to);
        break;
      case "optional":
        from.skips.push(to);
        this.link(element.element, from, to);
        break;
      case "repeat": {
        const [before, after] = [newState(), newState()];
        from.skips.push(before);
        this.link(element.element, before, after);
        after.skips.push(before, to);
        if (element.min === 0) from.skips.push(to);
      }
    }
  };

  private readonly linkSymbol = (symbol: TextSymbol, from: State, to: State): void => {
    if (!this.literalIds.has(symbol.key)) this.literalIds.set(symbol.key, this.literalIds.size);
    const last = from.edges.at(-1);
    if (last?.literals && last.to === to) last.literals.set(symbol.key, symbol);
    else from.edges.push({ element: 0, literals: new Map([[symbol.key, symbol]]), to });
  };

  private symbolsOf(text: string): TextSymbol[] {
    const symbols = this.derived.get(text) ?? this.vocabulary.alphabet.derive(text);
    this.derived.set(text, symbols);
    return symbols;
  }
}

/** The states, and all that follow from them without reading anything. */
export function withSkips(states: Iterable<State>): Set<State> {
  const reached = new Set(states);
  for (const state of reached) for (const next of state.skips) reached.add(next);
  return reached;
}

/** Whether rules cover a learned sequence as it stands, with each field as one element. */
export function acceptsSequence(start: State, sequence: Sequence, vocabulary: Vocabulary): boolean {
  let states = withSkips([start]);
  for (const element of sequence) {
    const next: State[] = [];
    for (const { edges } of states) {
      for (const edge of edges) if (!edge.literals && vocabulary.isWithin(element, edge.element)) next.push(edge.to);
    }
    if (next.length === 0) return false;
    states = withSkips(next);
  }
  return [...states].some((state) => state.rule !== undefined);
}
