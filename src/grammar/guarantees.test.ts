import { deserialize, serialize } from "node:v8";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Grammars } from "./grammars.ts";
import {
  alphabet,
  elementsOf,
  expand,
  forget,
  plainCosts,
  plainDistance,
  rulesOf,
  scoreOf,
  sequenceOf,
  taught,
  teach,
} from "./test-support.ts";

const runs = { seed: 1, numRuns: 200 };
const row = (words: string[], minLength: number, maxLength: number) =>
  fc.array(fc.constantFrom(...words), { minLength, maxLength, size: "max" }).map((list) => list.join(" "));
const TERMINALS = ["w", "pn", "city", "n", "se"];
const TOKENS = [...TERMINALS, "w~se", "w~pn", "pc"];
const flat = fc.array(row(TERMINALS, 0, 4), { minLength: 1, maxLength: 90, size: "max" });
const probes = fc.array(row(TOKENS, 0, 6), { minLength: 4, maxLength: 4 });

// Fragments that may be fields of each other, or of themselves. A field's own sequence is taught with it.
interface Fragment {
  type: string;
  parts: (string | Fragment)[];
}
const fragment = (depth: number): fc.Arbitrary<Fragment> => {
  const terminal = fc.constantFrom(...TERMINALS);
  const part = depth === 0 ? terminal : fc.oneof(terminal, fragment(depth - 1));
  return fc.record({ type: fc.constantFrom("a", "b", "c"), parts: fc.array(part, { maxLength: 3 }) });
};
const fragments = fc.array(fragment(2), { minLength: 1, maxLength: 5 });
const within = (outer: Fragment): Fragment[] => [
  outer,
  ...outer.parts.flatMap((part) => (typeof part === "string" ? [] : within(part))),
];
const textOf = ({ parts }: Fragment): string =>
  parts.map((part) => (typeof part === "string" ? part : textOf(part))).join(" ");
const derived = ({ parts }: Fragment) =>
  parts.map((part) => (typeof part === "string" ? part : `<${part.type}>`)).join(" ");

function learn(examples: Fragment[]): Grammars {
  const grammars = new Grammars(alphabet);
  for (const each of examples.flatMap(within)) teach(grammars, each.type, derived(each));
  return grammars;
}

/** All that a user can see of the grammars. */
function observe(grammars: Grammars, texts: string[]) {
  const scores = texts.map((text) => grammars.score(alphabet.derive(text)));
  const costs = scores.map((list, i) => {
    const symbols = alphabet.derive(texts[i]);
    return list.map(({ type }) => grammars.cost(grammars.typeId(type), symbols, 0, symbols.length));
  });
  return { printed: grammars.print(), scores, costs };
}

describe("coverage", () => {
  test("every taught fragment has membership 1, through fields and cycles", () => {
    fc.assert(
      fc.property(fragments, (examples) => {
        const grammars = learn(examples);
        for (const each of examples.flatMap(within)) {
          expect(scoreOf(grammars, each.type, textOf(each)).membership).toBe(1);
        }
      }),
      runs,
    );
  });

  test("a fragment thousands of symbols long is covered, alone or as a field", () => {
    const long = Array.from({ length: 5000 }, (_, i) => TERMINALS[(i * i) % 5]).join(" ");
    const grammars = taught({ body: [long], post: ["pc <body> pc"] });
    expect(scoreOf(grammars, "body", long).membership).toBe(1);
    expect(scoreOf(grammars, "body", `pc ${long}`).cost.total).toBe(1);
    expect(scoreOf(grammars, "post", `pc ${long} pc`).membership).toBe(1);
  });
});

describe("no over-generalisation", () => {
  test("the rules spell out exactly the taught sequences that no other one covers, and support adds up", () => {
    fc.assert(
      fc.property(flat, (texts) => {
        const covers = (general: string, text: string) => plainDistance(alphabet.derive(text), general) === 0;
        const distinct = [...new Set(texts)];
        const general = distinct.filter((text) => !distinct.some((other) => other !== text && covers(other, text)));
        const { rules } = taught({ t: texts }).list()[0];
        expect(rules.flatMap(({ elements }) => [...new Set(expand(elements))]).sort()).toEqual(general.sort());
        expect(rules.reduce((sum, { support }) => sum + support, 0)).toBe(texts.length);
      }),
      runs,
    );
  });

  test("a full product of terminals, and runs of every length, each become one rule", () => {
    const options = ["n", "pc", "se", "w"];
    const product = expand(Array(5).fill({ kind: "choice", options: elementsOf(options.join(" ")) }));
    const lengths = Array.from({ length: 60 }, (_, i) => "w ".repeat(i + 1));
    const grammars = taught({ product, lengths });
    expect(rulesOf(grammars, "product")).toEqual([Array(5).fill("(n|pc|se|w)").join(" ")]);
    expect(rulesOf(grammars, "lengths")).toEqual([`w${" [w]".repeat(59)}`]);
  });

  test("a reply's rules hold only what was taught before and after it", () => {
    fc.assert(
      fc.property(flat, (texts) => {
        const grammars = taught({ t: texts.slice(1) });
        const isSubset = (rule: string) => grammars.overlap(rule, "t").cost.total === 0;
        const { operation, before, after } = teach(grammars, "t", texts[0]);
        expect(operation === "none").toBe(texts.includes(texts[0], 1));
        if (operation === "none") return;
        expect(isSubset(after as string)).toBe(true);
        expect(grammars.ruleTester(after as string)(sequenceOf(grammars, texts[0]))).toBe(true);
        expect(forget(grammars, "t", texts[0])).toEqual({
          type: "t",
          operation: "remove",
          before: after,
          after: before,
        });
        expect(before === null ? operation === "add" : isSubset(before)).toBe(true);
      }),
      runs,
    );
  });

  test("cost is the least distance to a taught sequence, and the rule given is that close", () => {
    fc.assert(
      fc.property(flat, probes, (texts, strings) => {
        const grammars = taught({ t: texts });
        for (const text of strings) {
          const symbols = alphabet.derive(text);
          const least = Math.min(...texts.map((each) => plainDistance(symbols, each)));
          const { cost, rule } = scoreOf(grammars, "t", text);
          expect(cost.total).toBeCloseTo(least, 8);
          expect(grammars.cost(0, symbols, 0, symbols.length)).toBeCloseTo(least, 8);
          expect(scoreOf(taught({}, `t ::= ${rule}`), "t", text).cost.total).toBeCloseTo(least, 8);
        }
      }),
      runs,
    );
  });

  test("so it is for strings of several machine words", () => {
    const sequences = fc.array(row(TERMINALS, 20, 110), { minLength: 1, maxLength: 8 });
    fc.assert(
      fc.property(sequences, fc.oneof(row(TOKENS, 20, 200), row(TERMINALS, 20, 200)), (texts, text) => {
        const symbols = alphabet.derive(text);
        const least = Math.min(...texts.map((each) => plainDistance(symbols, each)));
        const grammars = taught({ t: texts });
        expect(grammars.cost(0, symbols, 0, symbols.length)).toBeCloseTo(least, 8);
        expect(scoreOf(grammars, "t", text).cost.total).toBeCloseTo(least, 8);
      }),
      runs,
    );
  });

  test("so it is for a string far longer than the rules, which have fields", () => {
    const sequences = fc.array(row([...TERMINALS, "<a>", "<b>"], 1, 30), { minLength: 1, maxLength: 4 });
    fc.assert(
      fc.property(sequences, row(TOKENS, 24, 60), (texts, text) => {
        const spelled = texts.map((each) => each.replaceAll("<a>", "se").replaceAll("<b>", "pn"));
        const least = Math.min(...spelled.map((each) => plainDistance(alphabet.derive(text), each)));
        expect(scoreOf(taught({ t: texts, a: ["se"], b: ["pn"] }), "t", text).cost.total).toBeCloseTo(least, 8);
      }),
      { ...runs, numRuns: 100 },
    );
  });

  test("with fields, cost is the least over all splits", () => {
    fc.assert(
      fc.property(fragments, probes, (examples, strings) => {
        const grammars = learn(examples);
        const all = examples.flatMap(within);
        const rules = new Map(
          grammars.types.map((type) => [type, all.filter((f) => f.type === type).map((f) => elementsOf(derived(f)))]),
        );
        for (const text of strings) {
          const symbols = alphabet.derive(text);
          for (const [type, costs] of plainCosts(rules, symbols)) {
            const least = costs[0][symbols.length];
            expect(scoreOf(grammars, type, text).cost.total).toBeCloseTo(least, 8);
            expect(grammars.cost(grammars.typeId(type), symbols, 0, symbols.length)).toBeCloseTo(least, 8);
          }
        }
      }),
      { ...runs, numRuns: 100 },
    );
  });
});

test("order independence: the same rules, memberships and closest rules in any order", () => {
  const orders = fc
    .tuple(fragments, flat)
    .map(([nested, texts]) => [...nested, ...texts.map((text) => ({ type: "d", parts: text.match(/\S+/g) ?? [] }))])
    .chain((all) => fc.tuple(fc.constant(all), fc.shuffledSubarray(all, { minLength: all.length })));
  fc.assert(
    fc.property(orders, probes, ([one, other], texts) => {
      expect(observe(learn(other), texts)).toEqual(observe(learn(one), texts));
    }),
    runs,
  );
});

describe("forgetting", () => {
  test("leaves what a collection that never saw the example has, whatever was cached meanwhile", () => {
    fc.assert(
      fc.property(fragments, fragments, probes, (kept, dropped, texts) => {
        const grammars = learn(dropped);
        for (const example of kept) {
          observe(grammars, texts);
          for (const each of within(example)) teach(grammars, each.type, derived(each));
        }
        expect(observe(grammars, texts)).toEqual(observe(learn([...dropped, ...kept]), texts));
        for (const each of dropped.flatMap(within)) forget(grammars, each.type, derived(each));
        expect(observe(grammars, texts)).toEqual(observe(learn(kept), texts));
      }),
      runs,
    );
  });

  test("a general sequence brings back the specific one that it had merged", () => {
    const grammars = taught({ t: ["n city", "n w", "n w"] });
    expect(grammars.list()[0].rules).toMatchObject([{ rule: "n w", support: 3 }]);
    expect(forget(grammars, "t", "n w").operation).toBe("none");
    expect(forget(grammars, "t", "n w")).toMatchObject({ operation: "remove", before: "n w", after: "n city" });
    expect(rulesOf(grammars, "t")).toEqual(["n city"]);
    expect(scoreOf(grammars, "t", "n w").membership).toBe(0.5);
  });

  test("the last example leaves no rule and no path in the index; one never taught changes nothing", () => {
    const grammars = taught({ t: ["n se"] });
    expect(forget(grammars, "t", "n").operation).toBe("none");
    forget(grammars, "t", "n se");
    expect(forget(grammars, "t", "n se").operation).toBe("none");
    expect(grammars.has(0)).toBe(false);
    expect(grammars.index.next(0, sequenceOf(grammars, "n")[0])).toBe(-1);
    expect(scoreOf(grammars, "t", "n se")).toMatchObject({ membership: 0, rule: null });
  });
});

describe("a snapshot", () => {
  test("restores the same grammars, with the same replies to later examples", () => {
    fc.assert(
      fc.property(fragments, fragments, probes, (earlier, later, texts) => {
        const grammars = learn(earlier);
        grammars.setWritten('x ::= "hello" <a>+');
        const restored = Grammars.restore(alphabet, deserialize(serialize(grammars.snapshot())));
        for (const each of later.flatMap(within)) {
          expect(teach(restored, each.type, derived(each))).toEqual(teach(grammars, each.type, derived(each)));
        }
        expect(observe(restored, texts)).toEqual(observe(grammars, texts));
      }),
      { ...runs, numRuns: 50 },
    );
  });

  test("is refused with other terminals", () => {
    const other = { ...alphabet, names: alphabet.names.toReversed() };
    expect(() => Grammars.restore(other, taught({}).snapshot())).toThrow(/other terminals/);
  });
});
