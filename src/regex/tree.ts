import type { CharSet } from "./dialect.ts";

/** Nodes are immutable and shared between patterns. Two with the same `key` are the same expression. */
export type Node = Chars | Word | Group | Look | Anchor;
export type Sequence = readonly Node[];

export interface Chars {
  kind: "chars";
  key: string;
  set: CharSet;
  min: number;
  max: number;
  lazy: boolean;
}

/** Literal letters or digits. They change only as a whole, so no pattern keeps half a word. */
export interface Word {
  kind: "word";
  key: string;
  text: string;
  width: number;
}

export interface Group {
  kind: "group";
  key: string;
  options: readonly Sequence[];
  min: number;
  max: number;
}

export interface Look {
  kind: "look";
  key: string;
  side: Side;
  negated: boolean;
  nodes: Sequence;
}

export interface Anchor {
  kind: "anchor";
  key: "^" | "$" | "\\b";
}

export type Side = "before" | "after";

/** What to extract, between its contexts. */
export interface Pattern {
  before: Sequence;
  body: Sequence;
  after: Sequence;
  ignoreCase: boolean;
}

export const PARTS = ["before", "body", "after"] as const;
export const MANY = Number.POSITIVE_INFINITY;
export const START: Anchor = { kind: "anchor", key: "^" };
export const END: Anchor = { kind: "anchor", key: "$" };
export const BOUNDARY: Anchor = { kind: "anchor", key: "\\b" };

export function keyOf(nodes: Sequence): string {
  let key = "";
  for (const node of nodes) key += node.key;
  return key;
}

export function patternKey({ before, body, after, ignoreCase }: Pattern): string {
  return `${keyOf(before)}<${keyOf(body)}>${keyOf(after)}${ignoreCase ? "i" : ""}`;
}

const countKey = (min: number, max: number): string => `${min},${max === MANY ? "" : max}`;

export function chars(set: CharSet, min = 1, max = min, lazy = false): Chars {
  const isLazy = lazy && max > min;
  return { kind: "chars", key: set.key + countKey(min, max) + (isLazy ? "?" : ""), set, min, max, lazy: isLazy };
}

export function word(text: string): Word {
  return { kind: "word", key: `'${text}'`, text, width: [...text].length };
}

export function group(options: readonly Sequence[], min = 1, max = 1): Group {
  return { kind: "group", key: `(${options.map(keyOf).join("|")})${countKey(min, max)}`, options, min, max };
}

export function look(side: Side, negated: boolean, nodes: Sequence): Look {
  return { kind: "look", key: `(${side}${negated ? "!" : "="}${keyOf(nodes)})`, side, negated, nodes };
}

export const optional = (nodes: Sequence): Group => group([nodes], 0, 1);

export const isAssertion = (node: Node): node is Look | Anchor => node.kind === "look" || node.kind === "anchor";

/** The fewest (`min`) or the most (`max`) characters that a sequence can consume. */
export function width(nodes: Sequence, bound: "min" | "max"): number {
  let total = 0;
  for (const node of nodes) {
    if (node.kind === "chars") total += node[bound];
    else if (node.kind === "word") total += node.width;
    else if (node.kind === "group") {
      const once = Math[bound](...node.options.map((option) => width(option, bound)));
      if (once > 0) total += once * node[bound];
    }
  }
  return total;
}

export function someNode(nodes: Sequence, test: (node: Node) => boolean): boolean {
  for (const node of nodes) {
    if (test(node)) return true;
    if (node.kind === "look" && someNode(node.nodes, test)) return true;
    if (node.kind === "group" && node.options.some((option) => someNode(option, test))) return true;
  }
  return false;
}

export const allNodes = ({ before, body, after }: Pattern): Sequence => [...before, ...body, ...after];

/** The set of a lookaround that tests a single character. */
export function lookedAt(node: Node | undefined): CharSet | undefined {
  if (node?.kind !== "look" || node.nodes.length !== 1) return undefined;
  const [only] = node.nodes;
  return only.kind === "chars" && only.min === 1 && only.max === 1 ? only.set : undefined;
}

/** Of a choice between a word and that word less its last letter, as in `https?`, the longer one. */
export function longerForm({ options, min, max }: Group): Word | undefined {
  if (options.length !== 2 || min !== 1 || max !== 1 || options.some((option) => option.length !== 1)) return undefined;
  const [[longer], [shorter]] = options;
  return longer.kind === "word" && shorter.kind === "word" && longer.text.slice(0, -1) === shorter.text
    ? longer
    : undefined;
}

/** A sequence somewhere in a pattern, and the way to get that pattern with another in its place. */
export interface Place {
  nodes: Sequence;
  replace(nodes: Sequence): Pattern;
}

export function placesIn(pattern: Pattern): Place[] {
  const places: Place[] = [];
  const visit = (nodes: Sequence, replace: Place["replace"]): void => {
    if (nodes.length > 0) places.push({ nodes, replace });
    nodes.forEach((node, at) => {
      if (node.kind === "look") {
        visit(node.nodes, (inner) => replace(nodes.with(at, look(node.side, node.negated, inner))));
      } else if (node.kind === "group") {
        node.options.forEach((option, index) => {
          visit(option, (inner) => replace(nodes.with(at, group(node.options.with(index, inner), node.min, node.max))));
        });
      }
    });
  };
  for (const part of PARTS) visit(pattern[part], (nodes) => ({ ...pattern, [part]: nodes }));
  return places;
}
