// Puts a pattern in its shortest usual form, so that equal ideas get equal keys. Factoring can change which alternative
// an engine tries first; that is safe because candidates are scored after they are simplified.
import { type CharSet, type Dialect, isClass, SPACE, WORD } from "./dialect.ts";
import {
  BOUNDARY,
  chars,
  type Group,
  group,
  isAssertion,
  keyOf,
  type Look,
  look,
  lookedAt,
  MANY,
  type Node,
  type Pattern,
  type Sequence,
  someNode,
  width,
  word,
} from "./tree.ts";

const OTHER_CASE = new Map([
  ["a-z", "A-Z"],
  ["A-Z", "a-z"],
  ["a-f", "A-F"],
  ["A-F", "a-f"],
]);

const isSingle = (node: Node | undefined): boolean => node?.kind === "chars" && node.min === 1 && node.max === 1;

/** Whether a run takes in all that an optional neighbour could, as `\S+` does `\.?`. */
function absorbs(run: Node, neighbour: Node): boolean {
  if (run.kind !== "chars" || run.max !== MANY || run.lazy || !("min" in neighbour) || neighbour.min > 0) return false;
  const isOutside = (node: Node): boolean => {
    if (node.kind === "word") return !run.set.negated && !run.set.members.includes(WORD);
    return node.kind === "chars" ? (node.set.mask & ~run.set.mask) !== 0n : isAssertion(node);
  };
  return !someNode([neighbour], isOutside);
}

class Simplifier {
  readonly #dialect: Dialect;
  readonly #ignoreCase: boolean;

  constructor(dialect: Dialect, ignoreCase: boolean) {
    this.#dialect = dialect;
    this.#ignoreCase = ignoreCase;
  }

  sequence(nodes: Sequence): Node[] {
    const out: Node[] = [];
    for (const node of nodes) {
      if (node.kind === "group") for (const part of this.#group(node)) this.#append(out, part);
      else if (node.kind === "look") for (const part of this.#look(node)) this.#append(out, part);
      else if (node.kind !== "chars" || node.max > 0) this.#append(out, this.#ignoreCase ? this.#caseless(node) : node);
    }
    return out.length >= 4 ? foldRepeats(out) : out;
  }

  #caseless(node: Node): Node {
    if (node.kind === "word") return word(node.text.toLowerCase());
    if (node.kind !== "chars") return node;
    const members = node.set.members.flatMap((member) => [member, OTHER_CASE.get(member) ?? member]);
    return chars(this.#dialect.set(members, node.set.negated), node.min, node.max, node.lazy);
  }

  #append(out: Node[], node: Node): void {
    const last = out.at(-1);
    const merged = last && this.#merge(last, node);
    if (merged) out[out.length - 1] = merged;
    else out.push(node);
  }

  #merge(first: Node, second: Node): Node | undefined {
    if (first.kind === "chars" && second.kind === "chars" && first.set === second.set) {
      return chars(first.set, first.min + second.min, first.max + second.max, first.lazy || second.lazy);
    }
    if (isAssertion(first) && first.key === second.key) return first;
    if (
      first.kind === "look" &&
      second.kind === "look" &&
      first.side === second.side &&
      first.negated &&
      second.negated
    ) {
      const [one, other] = [lookedAt(first), lookedAt(second)];
      if (one && other) return look(first.side, true, [chars(this.#union([one, other]))]);
    }
    if (first.kind === "group" && second.kind === "group" && first.max + second.max > 2) {
      const same = group(first.options).key === group(second.options).key;
      if (same) return group(first.options, first.min + second.min, first.max + second.max);
    }
    if (absorbs(first, second)) return first;
    if (absorbs(second, first)) return second;
    // A greedy run of word characters ends at a boundary anyway.
    const isWordRun = first.kind === "chars" && first.max === MANY && !first.lazy && first.min > 0;
    return isWordRun && second === BOUNDARY && first.set === this.#dialect.set([WORD]) ? first : undefined;
  }

  #union(sets: CharSet[]): CharSet {
    const negated = sets.find((set) => set.negated);
    if (!negated) return this.#dialect.set(sets.flatMap((set) => set.members));
    const isOut = (member: string): boolean => isClass(member) || sets.every((set) => !this.#dialect.has(set, member));
    return this.#dialect.set(negated.members.filter(isOut), true);
  }

  #look(node: Look): Sequence {
    const nodes = this.sequence(node.nodes);
    if (nodes.every(isAssertion)) return node.negated ? [] : nodes;
    const only = nodes[0];
    if (nodes.length === 1 && only.kind === "chars" && only.min === 1) {
      // (?!\S) and (?=\S) are the usual spellings; for any other negated set, (?![^x]) is the one way to allow an edge.
      const isRare = only.set.negated && !node.negated && only.set.members[0] !== SPACE;
      return [
        look(node.side, isRare || node.negated, [chars(isRare ? this.#dialect.set(only.set.members) : only.set)]),
      ];
    }
    return [look(node.side, node.negated, nodes)];
  }

  #group(node: Group): Sequence {
    const distinct = new Map<string, Sequence>();
    for (const option of node.options) {
      const nodes = this.sequence(option);
      const [only] = nodes;
      const isChoice = nodes.length === 1 && only.kind === "group" && only.max === 1;
      for (const inner of isChoice ? only.options : [nodes]) distinct.set(keyOf(inner), inner);
      if (isChoice && only.min === 0) distinct.set("", []);
    }
    const min = distinct.delete("") ? 0 : node.min;
    if (distinct.size === 0 || node.max === 0) return [];
    const options = distinct.size > 1 ? this.#factor([...distinct.values()]) : [...distinct.values()];
    if (options.length === 1) {
      const [nodes] = options;
      const [only] = nodes;
      if (min === 1 && node.max === 1) return nodes;
      if (nodes.length === 1 && only.kind === "chars" && (only.min <= 1 || min === node.max)) {
        return [chars(only.set, only.min * min, only.max * node.max, only.lazy)];
      }
    }
    return [group(options, min, node.max)];
  }

  /** Joins single characters into a set, and takes a start or an end that all options share out of them. */
  #factor(options: Sequence[]): Sequence[] {
    const singles = options.flatMap(([first, second]) =>
      isSingle(first) && !second && first.kind === "chars" ? first.set : [],
    );
    if (singles.length > 1) {
      const rest = options.filter((option) => option.length > 1 || !isSingle(option[0]));
      const joined = [...rest, [chars(this.#union(singles))]];
      return joined.length > 1 ? this.#factor(joined) : joined;
    }
    const [model] = options;
    if (options.every((option) => option[0].key === model[0].key)) {
      return [this.sequence([model[0], group(options.map((option) => option.slice(1)))])];
    }
    const end = model[model.length - 1];
    if (options.every((option) => option[option.length - 1].key === end.key)) {
      return [this.sequence([group(options.map((option) => option.slice(0, -1))), end])];
    }
    // Words go longest first, in one order; the order of other options is the search's to choose.
    const areWords = options.every((option) => option.length === 1 && option[0].kind === "word");
    return [...options].sort((a, b) =>
      areWords ? width(b, "min") - width(a, "min") || (keyOf(a) < keyOf(b) ? -1 : 1) : 0,
    );
  }
}

/** `ababab` becomes `(?:ab){3}`. */
function foldRepeats(nodes: Node[]): Node[] {
  for (let start = 0; start + 6 <= nodes.length; start++) {
    for (let size = 2; size <= 3; size++) {
      let end = start + size;
      while (end < nodes.length && nodes[end].key === nodes[end - size].key) end++;
      const count = Math.floor((end - start) / size);
      if (count >= 3)
        return nodes.toSpliced(start, count * size, group([nodes.slice(start, start + size)], count, count));
    }
  }
  return nodes;
}

/** Assertions at one position hold in any order, and this one lets the lookarounds among them merge. */
const boundaryFirst = (nodes: Node[]): Node[] =>
  nodes.every(isAssertion) ? nodes.sort((a, b) => Number(b === BOUNDARY) - Number(a === BOUNDARY)) : nodes;

export function simplify(pattern: Pattern, dialect: Dialect): Pattern {
  const simplifier = new Simplifier(dialect, pattern.ignoreCase);
  const body = simplifier.sequence(pattern.body);
  const from = body.findIndex((node) => !isAssertion(node));
  const to = body.findLastIndex((node) => !isAssertion(node)) + 1;
  const after = simplifier.sequence(boundaryFirst([...body.slice(to), ...pattern.after]));
  const isEndImplied = after[0] === BOUNDARY && to > 0 && simplifier.sequence([body[to - 1], BOUNDARY]).length === 1;
  return {
    before: simplifier.sequence(boundaryFirst([...pattern.before, ...body.slice(0, from)])),
    body: body.slice(from, to),
    after: isEndImplied ? after.slice(1) : after,
    ignoreCase: pattern.ignoreCase,
  };
}
