import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { alphabet, scoreOf, sequenceOf, taught, teach } from "./test-support.ts";

const address = () =>
  taught({
    number: ["n"],
    street: ["w se", "w w se"],
    city: ["pn"],
    address: ["<number> <street> <city>", "<street> <city> pc"],
  });

describe("membership", () => {
  test("a misspelling costs 1 - grade, and commas cost nothing", () => {
    expect(scoreOf(taught({ t: ["n w se pn"] }), "t", "n, w w~se; pn")).toEqual({
      type: "t",
      membership: 1 - 0.25 / 4,
      rule: "n w se pn",
      cost: { insertions: 0, deletions: 0, substitutions: 0.25, total: 0.25 },
    });
  });

  test("it stops at 0, and an empty string fits only a rule that can be empty", () => {
    const grammars = taught({ long: ["n n n n"], empty: [""] });
    expect(scoreOf(grammars, "long", "se")).toMatchObject({ membership: 0, cost: { total: 4 } });
    expect(scoreOf(grammars, "long", ",").membership).toBe(0);
    expect(scoreOf(grammars, "empty", ",")).toMatchObject({ membership: 1, rule: '""' });
  });

  test("all types come best first", () => {
    const scores = address().score(alphabet.derive("n w se pn"));
    expect(scores.map(({ type, membership }) => [type, membership])).toEqual([
      ["address", 1],
      ["street", 0.5],
      ["city", 0.25],
      ["number", 0.25],
    ]);
  });

  test("a missing field costs its shortest string", () => {
    expect(scoreOf(address(), "address", "n pn").cost).toMatchObject({ insertions: 2, total: 2 });
  });

  test("of equally close rules, the best supported is given", () => {
    expect(scoreOf(taught({ t: ["n se se", "pc pc n", "pc pc n"] }), "t", "n").rule).toBe("pc pc n");
  });
});

describe("given fields", () => {
  const symbols = alphabet.derive("bt n w w~se pn bt");
  const [number, street, city] = [
    { type: 0, from: 1, to: 2, cost: 0 },
    { type: 1, from: 2, to: 4, cost: 0.25 },
    { type: 2, from: 4, to: 5, cost: 0 },
  ];

  test("each adds its own cost", () => {
    const grammars = address();
    expect(grammars.cost(3, symbols, 1, 5, [number, street, city])).toBe(0.25);
    expect(grammars.explain(3, symbols, 1, 6, [number, street, city])).toEqual({
      rule: "<number> <street> <city>",
      edits: [
        { operation: "substitute", from: 2, to: 4, expected: "<street>", cost: 0.25 },
        { operation: "delete", from: 5, to: 6, cost: 1 },
      ],
    });
  });

  test("a written rule counts though it names none of them", () => {
    const grammars = address();
    grammars.setWritten("address ::= bt n w+ pn");
    expect(grammars.cost(3, symbols, 0, 5, [number, street, city])).toBe(0);
    expect(grammars.explain(3, symbols, 0, 5, [number, street, city])).toEqual({ rule: "bt n w+ pn", edits: [] });
  });

  test("the cost is the sum of the edits, and never below that of the best split", () => {
    const part = fc.record({
      type: fc.integer({ min: -1, max: 2 }),
      words: fc.array(fc.constantFrom("n", "w", "se", "pn", "w~se", "pc"), { maxLength: 3 }),
    });
    const grammars = address();
    fc.assert(
      fc.property(fc.array(part, { maxLength: 4 }), (parts) => {
        const all = alphabet.derive(parts.flatMap(({ words }) => words).join(" "));
        let to = 0;
        const fields = parts.flatMap(({ type, words }) => {
          const from = to;
          to += words.length;
          return type < 0 ? [] : [{ type, from, to, cost: grammars.cost(type, all, from, to) }];
        });
        const cost = grammars.cost(3, all, 0, to, fields);
        const { edits } = grammars.explain(3, all, 0, to, fields);
        expect(edits.reduce((sum, edit) => sum + edit.cost, 0)).toBeCloseTo(cost, 8);
        expect(cost).toBeGreaterThanOrEqual(grammars.cost(3, all, 0, to));
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});

test("explain goes inside fields, in text order", () => {
  expect(address().explain(3, alphabet.derive("bt n w w~se"), 0, 4)).toEqual({
    rule: "<number> <street> <city>",
    edits: [
      { operation: "delete", from: 0, to: 1, cost: 1 },
      { operation: "substitute", from: 3, to: 4, expected: "se", cost: 0.25 },
      { operation: "insert", from: 4, to: 4, expected: "<city>", cost: 1 },
    ],
  });
});

test("the index counts each type's fragments by their exact sequence", () => {
  const grammars = taught({ a: ["n w", "n w", "n pn"], b: ["n w"] });
  const node = sequenceOf(grammars, "n w").reduce((at, element) => grammars.index.next(at, element), 0);
  expect([grammars.index.support(node, 0), grammars.index.support(node, 1)]).toEqual([2, 1]);
  expect(grammars.index.next(node, 0)).toBe(-1);
});

test("a collection holds 500 types, and any name is ordinary", () => {
  const grammars = taught({});
  expect(teach(grammars, "__proto__", "n").type).toBe("__proto__");
  for (let i = 1; i < 500; i++) grammars.typeId(`type ${i}`);
  expect(() => grammars.typeId("more")).toThrow(/at most 500/);
  expect(() => grammars.setWritten("more ::= n")).toThrow(/Line 1, column 1.*at most 500/);
});

describe("a text of 50,000 symbols", () => {
  const symbols = alphabet.derive("w n ".repeat(25_000));

  test("has its exact cost against a flat type", () => {
    expect(taught({ t: ["n w se", "w"] }).score(symbols)[0].cost.total).toBe(49_998);
  });

  test("is refused by a search over splits, while `cost` and `explain` still answer", () => {
    const grammars = taught({ org: ["w", "<org> <org>", "<org> n"] });
    expect(() => grammars.score(symbols)).toThrow(/50000 symbols.*"org"/);
    expect(grammars.cost(0, symbols, 0, symbols.length)).toBeLessThan(symbols.length);
    expect(grammars.explain(0, symbols, 0, symbols.length).rule).not.toBeNull();
  });
});
