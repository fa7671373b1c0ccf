import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { NotationError } from "./grammars.ts";
import { printRule, type RuleElement } from "./rule.ts";
import { alphabet, elementsOf, plainCosts, rulesOf, scoreOf, taught, teach } from "./test-support.ts";

describe("reading", () => {
  test("comments, several lines, helpers, literals and repetition", () => {
    const grammars = taught(
      { street: ["w se"] },
      `\uFEFF@version 1\r\n# Addresses\r\naddress ::= [_flat] n street  # a learned type
         | "PO Box" n (pn |
             pc)+
       _flat ::= "flat" n
       address ::= pc*`,
    );
    expect(rulesOf(grammars, "address")).toEqual(["[_flat] n <street>", '"PO Box" n (pn|pc)+', "pc*"]);
    for (const text of ["Flat n, n w se", "n w se", "po box n pn pc pn", ""]) {
      expect(scoreOf(grammars, "address", text).membership).toBe(1);
    }
    expect(grammars.list().map(({ type }) => type)).toEqual(["address", "street"]);
  });

  test("a bare name is a terminal before it is a type", () => {
    const grammars = taught({ pc: ["n n"] }, "t ::= pc <pc>");
    expect(scoreOf(grammars, "t", "pc n n").membership).toBe(1);
  });

  test("a type with no examples yet is one symbol that nothing fits, until it has some", () => {
    const grammars = taught({}, "t ::= n <later>");
    expect(scoreOf(grammars, "t", "n se").membership).toBe(0.5);
    teach(grammars, "later", "se");
    expect(scoreOf(grammars, "t", "n se").membership).toBe(1);
  });

  test("rules that were accepted once load before the examples that they name", () => {
    const grammars = taught({});
    grammars.setWritten("t ::= n street", { accepted: true });
    expect(rulesOf(grammars, "t")).toEqual(["n <street>"]);
  });

  test("new rules replace the old, and learned rules stay", () => {
    const grammars = taught({ t: ["n"] }, 't ::= "a"');
    const [a, b] = [alphabet.derive("a"), alphabet.derive("b")];
    expect([grammars.cost(0, a, 0, 1), grammars.cost(0, b, 0, 1)]).toEqual([0, 1]);
    grammars.setWritten('t ::= "b"');
    expect([grammars.cost(0, a, 0, 1), grammars.cost(0, b, 0, 1)]).toEqual([1, 0]);
    grammars.setWritten("");
    expect([grammars.hasWritten, rulesOf(grammars, "t")]).toEqual([false, ["n"]]);
  });
});

describe("errors", () => {
  const doubling = Array.from({ length: 40 }, (_, i) => `_h${i} ::= _h${i + 1} _h${i + 1}`).join("\n");
  const chain = Array.from({ length: 5000 }, (_, i) => `_h${i} ::= _h${i + 1}`).join("\n");

  test.each([
    ["t ::= n\nu ::= n citty", 2, 9, /"citty" is not a terminal or a type\. Did you mean "city"\?/],
    ['t ::= "😀" ?', 1, 11, /Write \[x\]/],
    ["t = n", 1, 3, /name ::= rule/],
    ["t ::= n\n  se", 2, 3, /start the line with "\|"/],
    ["t ::= (n | se\nu ::= n", 1, 7, /no closing "\)"/],
    ["t ::= n ]", 1, 9, /unexpected "\]"/],
    ["t ::= n |", 1, 9, /after "\|"/],
    ["t ::=\nu ::= n", 1, 3, /after "::="/],
    ['t ::= "abc\nu ::= "d"', 1, 7, /no closing "/],
    ['t ::= "\\d"', 1, 8, /unknown escape/],
    ["t ::= <>", 1, 7, /1 to 100 characters/],
    ["@version 2\nt ::= n", 1, 1, /version 2/],
    ["t ::= _a\n_a ::= n _b\n_b ::= [_a]", 1, 1, /_a uses _b uses _a/],
    [`t ::= ${"(".repeat(100_000)}`, 1, 57, /more than 50 deep/],
    [`t ::= _h0\n${doubling}\n_h40 ::= n`, 1, 1, /250000 elements/],
    [`t ::= _h0\n${chain}\n_h5000 ::= n`, 1, 1, /more than 50 deep/],
    ["n ".repeat(1_000_001), 1, 2_000_001, /longer than 2000000/],
  ])("case %#", (source, line, column, message) => {
    const grammars = taught({}, "old ::= n");
    const error = { name: "NotationError", kind: "invalid", line, column, message: expect.stringMatching(message) };
    expect(() => grammars.setWritten(source)).toThrow(expect.objectContaining(error));
    expect([grammars.types, rulesOf(grammars, "old")]).toEqual([["old"], ["n"]]);
  });

  test("any source is refused with a place, or loads, runs and prints", () => {
    const piece = fc.oneof(
      { weight: 8, arbitrary: fc.constantFrom(...'w n a <a> <b> _h "x" "" | | ( ) [ ] + * [w] (a|n)'.split(" ")) },
      fc.constantFrom("\na ::=", "\nb ::=", "\n_h ::=", "\n", "#", '"', "<", "\\", "::=", "@version 1"),
      fc.string({ unit: "binary", maxLength: 2 }),
    );
    let loaded = 0;
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 8 }), (pieces) => {
        const grammars = taught({});
        try {
          grammars.setWritten(`a ::= ${pieces.join(" ")}`);
        } catch (error) {
          expect(error).toBeInstanceOf(NotationError);
          return;
        }
        loaded++;
        const symbols = alphabet.derive("x w n x");
        grammars.matchWritten(symbols);
        expect(taught({}, grammars.print()).score(symbols)).toEqual(grammars.score(symbols));
      }),
      { seed: 1, numRuns: 4000 },
    );
    expect(loaded).toBeGreaterThan(100);
  });

  test("types that double each other, or are only a cycle, still score", () => {
    const types = Array.from({ length: 400 }, (_, i) => `t${i} ::= t${i + 1} t${i + 1}`).join("\n");
    const grammars = taught({}, `${types}\nt400 ::= n\nloop ::= loop`);
    expect(scoreOf(grammars, "t398", "n n n n").membership).toBe(1);
    expect(scoreOf(grammars, "t0", "n n n n").membership).toBe(0);
    expect(scoreOf(grammars, "loop", "n n").membership).toBe(0);
    expect(grammars.matchWritten(alphabet.derive("n n")).length).toBe(3);
  });
});

describe("printing", () => {
  test("rules line up, with their support", () => {
    const grammars = taught({ street: ["w se", "w w se", "n"] }, '_no ::= "no" | "nr"\nstreet ::= _no n');
    expect(grammars.print()).toBe(`@version 1

street ::= _no n  # written
         | w [w] se  # support 2
         | n  # support 1

_no ::= "no"
      | "nr"
`);
  });

  test("any type name loads again", () => {
    const name = fc.oneof(
      fc.string({ unit: "binary", minLength: 1 }),
      fc.constantFrom("_x", "a > b", "w", "a\\", "街"),
    );
    fc.assert(
      fc.property(name, (type) => {
        fc.pre(type.trim() !== "" && type !== "outer");
        const grammars = taught({});
        grammars.add(grammars.typeId(type), [0]);
        grammars.add(grammars.typeId("outer"), [1, ~0]);
        const symbols = alphabet.derive("n w");
        expect(taught({}, grammars.print()).score(symbols)).toEqual(grammars.score(symbols));
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});

describe("against a plain search", () => {
  const leaf = fc.constantFrom<RuleElement>(
    ...elementsOf("w pn n se <a> <b> <learned>"),
    { kind: "literal", text: "x" },
    { kind: "literal", text: "x y" },
  );
  const element = (depth: number): fc.Arbitrary<RuleElement> => {
    if (depth === 0) return leaf;
    const inner = element(depth - 1);
    return fc.oneof(
      { weight: 3, arbitrary: leaf },
      fc.tuple(inner, inner).map((elements): RuleElement => ({ kind: "sequence", elements })),
      fc.tuple(inner, inner).map((options): RuleElement => ({ kind: "choice", options })),
      inner.map((part): RuleElement => ({ kind: "optional", element: part })),
      fc
        .tuple(inner, fc.constantFrom(0, 1))
        .map(([part, min]): RuleElement => ({ kind: "repeat", element: part, min })),
    );
  };
  const rules = fc.array(fc.array(element(2), { minLength: 1, maxLength: 3 }), { minLength: 1, maxLength: 2 });
  const words = fc.array(fc.constantFrom("x", "y", "n", "se", "pn", "w~se", "w~pn"), { maxLength: 6 });

  const cases = fc.tuple(rules, rules, words).map(([a, b, text]) => {
    const written = new Map([
      ["a", [...a, elementsOf("se se")]],
      ["b", [...b, elementsOf("n n")]],
    ]);
    const source = [...written].map(([type, own]) => `${type} ::= ${own.map(printRule).join(" | ")}`).join("\n");
    const learned = ["n", "w se", "<learned> pn"];
    return { source, learned, text: text.join(" "), all: written.set("learned", learned.map(elementsOf)) };
  });

  test("cost, with cycles", () => {
    fc.assert(
      fc.property(cases, ({ source, learned, text, all }) => {
        const grammars = taught({ learned }, source);
        const symbols = alphabet.derive(text);
        const costs = plainCosts(all, symbols).get("a") as number[][];
        expect(scoreOf(grammars, "a", text).cost.total).toBeCloseTo(costs[0][symbols.length], 8);
        for (let from = 0; from <= symbols.length; from++) {
          expect(grammars.cost(1, symbols, from, symbols.length)).toBeCloseTo(costs[from][symbols.length], 8);
        }
      }),
      { seed: 1, numRuns: 200 },
    );
  });

  test("matches inside a text are true ones, and hold each type's leftmost-longest", () => {
    fc.assert(
      fc.property(cases, ({ source, learned, text, all }) => {
        const grammars = taught({ learned }, source);
        const symbols = alphabet.derive(text);
        const costs = plainCosts(all, symbols, 0.7);
        const matches = grammars.matchWritten(symbols);
        for (const { type, from, to } of matches) expect(costs.get(grammars.types[type])?.[from][to]).toBe(0);
        for (const type of ["a", "b"]) {
          for (let from = 0; from < symbols.length; from++) {
            const to = (costs.get(type) as number[][])[from].lastIndexOf(0);
            if (to <= from) continue;
            expect(matches).toContainEqual({ type: grammars.typeId(type), from, to });
            from = to - 1;
          }
        }
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});

describe("matching inside a text", () => {
  test("fields come with their fragment, and helpers do not", () => {
    const grammars = taught({ street: ["w se"] }, 'address ::= _at number street\nnumber ::= n\n_at ::= ["at"]');
    const matches = grammars.matchWritten(alphabet.derive("meet at n w w~se or n"));
    expect(matches.map(({ type, from, to }) => `${grammars.types[type]} ${from}-${to}`)).toEqual([
      "address 1-5",
      "number 2-3",
      "street 3-5",
      "number 6-7",
    ]);
  });

  test("a long text is matched to its end, though one rule fails late and another runs out of steps", () => {
    const symbols = alphabet.derive(`${"w ".repeat(50_000)} n se`);
    const grammars = taught({}, 'dear ::= <run> <run> pc\nquestion ::= w+ ("?"|se)\nrun ::= w+\nlast ::= n se');
    const matches = grammars.matchWritten(symbols);
    expect(matches.map(({ type, from, to }) => `${grammars.types[type]} ${from}-${to}`)).toEqual([
      "run 0-50000",
      "last 50000-50002",
    ]);
    expect(grammars.cost(grammars.typeId("run"), symbols, 0, 50_000)).toBe(0);
  });
});
