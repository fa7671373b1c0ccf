// The small edits of a pattern. Mutation draws one at random; the last stage of a search tries them all.
import { type CharSet, DIGIT, type Dialect, isClass, SPACE, WORD } from "./dialect.ts";
import { type Chars, chars, type Group, group, look, MANY, type Node, optional, type Sequence } from "./tree.ts";

/** For each class, those a step wider or narrower. */
const RELATED_CLASSES = new Map([
  [DIGIT, [[WORD]]],
  [WORD, [[DIGIT], ["a-z"], ["A-Z"], ["a-z", "A-Z"], ["A-Z", DIGIT], ["a-z", DIGIT], ["\\p{L}"], ["\\p{L}", WORD]]],
  ["a-z", [[WORD], ["a-z", "A-Z"], ["a-f"], ["\\p{Ll}"]]],
  ["A-Z", [[WORD], ["a-z", "A-Z"], ["A-F"], ["\\p{Lu}"]]],
  ["a-f", [["a-z"], ["a-f", "A-F"], [WORD]]],
  ["A-F", [["A-Z"], ["a-f", "A-F"], [WORD]]],
  [" ", [[SPACE]]],
  [SPACE, [[" "]]],
]);

function setVariants(set: CharSet, dialect: Dialect): CharSet[] {
  const { members, negated } = set;
  const lists = members.flatMap((member, at) => {
    const wider = isClass(member) ? [[WORD], ["\\p{L}"]] : dialect.classesOf(member).map((name) => [name]);
    const related = (RELATED_CLASSES.get(member) ?? wider).filter((names) =>
      names.every((name) => name === " " || dialect.knowsClass(name)),
    );
    return [[], ...related].map((names) => members.toSpliced(at, 1, ...names));
  });
  return [...lists.map((list) => dialect.set(list, negated)), dialect.set([SPACE], true), dialect.dot];
}

function countVariants({ min, max }: Chars | Group): [number, number][] {
  const counts: [number, number][] = [
    [1, 1],
    [0, 1],
    [1, MANY],
    [0, MANY],
    [min, MANY],
    [min + 1, Math.max(max, min + 1)],
  ];
  if (min > 0) counts.push([min - 1, max]);
  if (max === MANY) counts.push([2, 2], [3, 3], [4, 4], [min, 2], [min, 3], [min, 4]);
  else counts.push([min, max + 1], [min, max - 1], [max, max], [min + 1, max + 1], [1, max]);
  return counts;
}

function charsVariants(node: Chars, dialect: Dialect): Sequence[] {
  const { set, min, max, lazy } = node;
  const variants = [
    ...setVariants(set, dialect).map((other) => [chars(other, min, max, lazy)]),
    ...countVariants(node).map(([least, most]) => [chars(set, least, most, lazy)]),
  ];
  // Lazy, and possessive.
  return max === MANY
    ? [...variants, [chars(set, min, max, !lazy)], [node, look("after", true, [chars(set)])]]
    : variants;
}

function groupVariants(node: Group): Sequence[] {
  const { options, min, max } = node;
  const counted = countVariants(node).map(([least, most]) => [group(options, least, most)]);
  if (options.length === 1) return counted;
  const fewer = options.map((_, at) => [group(options.toSpliced(at, 1), min, max)]);
  return [...counted.slice(0, 2), ...fewer, [group(options.toReversed(), min, max)]];
}

function nodeVariants(node: Node, dialect: Dialect): Sequence[] {
  if (node.kind === "chars") return charsVariants(node, dialect);
  if (node.kind === "group") return groupVariants(node);
  if (node.kind !== "word") return [];
  const sets = node.text <= "9999" ? [[DIGIT]] : [[WORD], ["a-z"], ["A-Z"], ["a-z", "A-Z"]];
  const runs = sets.flatMap((members) => [
    [chars(dialect.set(members), 1, MANY)],
    [chars(dialect.set(members), node.width)],
  ]);
  return [[optional([node])], ...runs];
}

/** Two neighbours as one run of either's characters. */
function fused(first: Node, second: Node | undefined, dialect: Dialect): Sequence[] {
  const leaves = [first, second].flatMap((node) => (node?.kind === "group" ? node.options.flat() : (node ?? [])));
  const sets = leaves.flatMap((node) => (node.kind === "chars" && !node.set.negated ? node.set : []));
  if (!second || sets.length < leaves.length) return [];
  return [[chars(dialect.set(sets.flatMap((set) => set.members)), 1, MANY)]];
}

/** The sequence with the node at `at` changed, or with a few from there on dropped, joined or made optional. */
export function variantsAt(nodes: Sequence, at: number, dialect: Dialect): { drop: number; put: Sequence }[] {
  const pair = nodes.slice(at, at + 2);
  const ofPair =
    pair.length < 2 ? [] : [[], [optional(pair)], [group([pair], 1, MANY)], ...fused(pair[0], pair[1], dialect)];
  return [
    ...[[], ...nodeVariants(nodes[at], dialect)].map((put) => ({ drop: 1, put })),
    ...ofPair.map((put) => ({ drop: 2, put })),
    { drop: nodes.length, put: [] },
    { drop: nodes.length, put: [optional(nodes.slice(at))] },
  ];
}
