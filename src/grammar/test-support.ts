/** A small alphabet, and slow but plain versions of the searches to check the fast ones against. */
import type { Alphabet, Fit, TextSymbol } from "../terminals/symbol.ts";
import { Grammars } from "./grammars.ts";
import type { Sequence } from "./results.ts";
import type { RuleElement } from "./rule.ts";

// The paper's terminals, by the short names of its Figure 6, and one that is two levels down.
const WITHIN = { w: "", n: "", se: "", pn: "w", pc: "", cN: "", bt: "", acc: "", city: "pn" };
const names = Object.keys(WITHIN);
const parents = Object.values(WITHIN).map((name) => names.indexOf(name));
const fits = new Map<string, Fit>();

/** A terminal's name is a member of it, `w~se` is a `w` and 0.75 an `se`, and any other token is a `w`. */
function fitOf(token: string): Fit {
  const [own, partly] = token.split("~").map((name) => Math.max(0, names.indexOf(name)));
  const grades = new Float64Array(names.length);
  for (let at = partly ?? -1; at >= 0; at = parents[at]) grades[at] = token.endsWith("pn") ? 0.6 : 0.75;
  for (let at = own; at >= 0; at = parents[at]) grades[at] = 1;
  const key = grades.join();
  if (!fits.has(key)) fits.set(key, { id: fits.size, terminal: own, grades });
  return fits.get(key) as Fit;
}

export const alphabet: Alphabet = {
  names,
  parents,
  derive: (text) => (text.match(/[^\s,;]+/g) ?? []).map((token) => ({ key: token.toLowerCase(), fit: fitOf(token) })),
};

/** `n <street>` as a sequence. */
export function sequenceOf(grammars: Grammars, text: string): Sequence {
  return (text.match(/\S+/g) ?? []).map((name) =>
    name.startsWith("<") ? ~grammars.typeId(name.slice(1, -1)) : names.indexOf(name),
  );
}

export function teach(grammars: Grammars, type: string, text: string) {
  return grammars.add(grammars.typeId(type), sequenceOf(grammars, text));
}

export function forget(grammars: Grammars, type: string, text: string) {
  return grammars.remove(grammars.typeId(type), sequenceOf(grammars, text));
}

export function taught(examples: Record<string, readonly string[]>, written = ""): Grammars {
  const grammars = new Grammars(alphabet);
  for (const [type, texts] of Object.entries(examples)) for (const text of texts) teach(grammars, type, text);
  grammars.setWritten(written);
  return grammars;
}

export function scoreOf(grammars: Grammars, type: string, text: string) {
  return grammars.score(alphabet.derive(text), grammars.typeId(type))[0];
}

export function rulesOf(grammars: Grammars, type: string): string[] {
  return grammars.list(grammars.typeId(type))[0].rules.map(({ rule }) => rule);
}

export function elementsOf(text: string): RuleElement[] {
  return (text.match(/\S+/g) ?? []).map((name) =>
    name.startsWith("<") ? { kind: "type", name: name.slice(1, -1) } : { kind: "terminal", name },
  );
}

/** Every sequence of a rule without repetition or literals, with references left as they are. */
export function expand(elements: readonly RuleElement[]): string[] {
  const options = (element: RuleElement): string[] => {
    if (element.kind === "choice") return element.options.flatMap(options);
    if (element.kind === "optional") return ["", ...options(element.element)];
    if (element.kind === "terminal") return [element.name];
    if (element.kind === "type") return [`<${element.name}>`];
    throw new Error(`A learned rule holds a ${element.kind}.`);
  };
  return elements.reduce(
    (heads, element) => heads.flatMap((head) => options(element).map((last) => `${head} ${last}`.trim())),
    [""],
  );
}

/** Levenshtein's table, for a sequence of terminals. */
export function plainDistance(symbols: readonly TextSymbol[], text: string): number {
  let row = Array.from({ length: symbols.length + 1 }, (_, i) => i);
  for (const name of text.match(/\S+/g) ?? []) {
    const next = [row[0] + 1];
    for (const [i, { fit }] of symbols.entries()) {
      next.push(Math.min(row[i + 1] + 1, next[i] + 1, row[i] + 1 - fit.grades[names.indexOf(name)]));
    }
    row = next;
  }
  return row[symbols.length];
}

/**
 * Each type's cost for every stretch, as `[from][to]`: all splits are tried until nothing improves.
 * With `leastGrade` there are no edits, and a cost is 0 or Infinity.
 */
export function plainCosts(rules: Map<string, RuleElement[][]>, symbols: readonly TextSymbol[], leastGrade?: number) {
  type Table = number[][];
  const places = [...Array(symbols.length + 1).keys()];
  const table = (cost: (from: number, to: number) => number): Table =>
    places.map((from) => places.map((to) => (to < from ? Infinity : cost(from, to))));
  const least = (tables: Table[]) => table((from, to) => Math.min(...tables.map((each) => each[from][to])));
  const join = (a: Table, b: Table) => table((from, to) => Math.min(...places.map((at) => a[from][at] + b[at][to])));
  const nothing = table((from, to) => (leastGrade && to > from ? Infinity : to - from));
  const one = (grade: (symbol: TextSymbol) => number) =>
    table((from, to) => {
      if (leastGrade) return to === from + 1 && grade(symbols[from]) >= leastGrade ? 0 : Infinity;
      return to === from ? 1 : to - from - Math.max(...symbols.slice(from, to).map(grade));
    });
  const costs = new Map([...rules.keys()].map((type) => [type, table(() => Infinity)]));
  const all = (elements: RuleElement[]) => elements.map(of).reduce(join, nothing);

  function of(element: RuleElement): Table {
    if (element.kind === "terminal") return one(({ fit }) => fit.grades[names.indexOf(element.name)]);
    if (element.kind === "literal") {
      const words = alphabet.derive(element.text);
      return words.map(({ key }) => one((symbol) => Number(symbol.key === key))).reduce(join, nothing);
    }
    if (element.kind === "sequence") return all(element.elements);
    if (element.kind === "choice") return least(element.options.map(of));
    if (element.kind === "optional") return least([nothing, of(element.element)]);
    if (element.kind !== "repeat") return costs.get(element.name) as Table;
    const once = of(element.element);
    const often = places.reduce((sofar) => least([sofar, join(sofar, once)]), once);
    return element.min === 0 ? least([nothing, often]) : often;
  }

  for (let before = ""; before !== [...costs.values()].join(); ) {
    before = [...costs.values()].join();
    for (const [type, own] of rules) costs.set(type, least([costs.get(type) as Table, ...own.map(all)]));
  }
  return costs;
}
