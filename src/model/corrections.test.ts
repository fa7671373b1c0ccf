import { describe, expect, test } from "vitest";
import { TEXT_LIMITS } from "../text/limits.ts";
import { marked } from "../text/test-support.ts";
import { addresses, read, reread, shareRight, taught } from "./test-support.ts";

const STREETS = ["[number 12] [street Elm Road]", "[number 4] [street Oak Lane]"];

describe("a correction", () => {
  test.each([30, 300])(
    "after %i examples, brings a new type that carries, holds for good and spares the rest",
    (count) => {
      const model = taught(addresses(count, 1));
      const correction = "[unit Flat 2], [number 8] [street Elm Road], [town Ipswich], [postcode IP1 3BX]";
      const similar = "[unit Flat 14], [number 61] [street Mill Lane], [town Leeds], [postcode LS6 2QT]";
      expect(reread(model, [similar])).not.toEqual([similar]);
      expect(model.learn(marked(correction))).toContainEqual(
        expect.objectContaining({ type: "unit", operation: "add" }),
      );
      expect(reread(model, [correction, similar])).toEqual([correction, similar]);
      expect(shareRight(model, addresses(50, 2))).toBeGreaterThan(0.85);
      for (const example of addresses(20, 3)) model.learn(example);
      expect(reread(model, [correction])).toEqual([correction]);
      expect(model.tag(marked(correction).text).confidence).toBe(1);
    },
  );

  test('can say "nothing here"', () => {
    const model = taught(STREETS);
    expect(read(model, "3 Blind Mice")).toContain("[");
    expect(model.learn(marked("3 Blind Mice"))).toEqual([]);
    expect(reread(model, ["3 Blind Mice", "Blind Mice", "[number 7] [street Ash Road]"])).toEqual([
      "3 Blind Mice",
      "Blind Mice",
      "[number 7] [street Ash Road]",
    ]);
  });

  test("holds for the same text with other digits, and short numbers of other lengths", () => {
    const model = taught([...STREETS, "😀 [shop [brand 7 Elm] Road] [branch 12] [zip 62701]"]);
    const twins = [
      "😀 [shop [brand 9 Elm] Road] [branch 40] [zip 10001]",
      "😀 [shop [brand 1234 Elm] Road] [branch 5] [zip 10001]",
      "😀 [shop [brand 70 Elm] Road] [branch 5] [zip 10001]",
    ];
    expect(reread(model, twins)).toEqual(twins);
    expect(twins.map((twin) => model.tag(marked(twin).text).confidence)).toEqual([0.98, 0.98, 0.98]);
    expect(model.tag("😀 7 Elm Road 12 627").confidence).toBeLessThan(0.98);
  });

  test("does not settle other digits where people's examples disagree, or where it cut a number", () => {
    const model = taught(["in [year 1999]", "in [room 12]", "at [a 1]", "at [b 2]", "on [day 31][month 12]"]);
    const twins = ["in [year 2024]", "in [room 40]", "at [a 1]", "at [b 2]", "on [day 01][month 02]"];
    expect(reread(model, twins)).toEqual(twins);
    for (const text of ["in 123", "at 3", "on 123"]) expect(model.tag(text).confidence).toBeLessThan(0.98);
  });

  test("that would pass the limit on types changes nothing", () => {
    const model = taught(STREETS);
    const before = model.snapshot();
    const markup = Array.from({ length: TEXT_LIMITS.types }, (_, at) => `[t${at} x]`).join(" ");
    expect(() => model.learn(marked(markup))).toThrow("at most 500 types");
    expect(Buffer.compare(model.snapshot(), before)).toBe(0);
  });
});

describe("forgetting", () => {
  test("removes an example's rules at once, and a type with its last example", () => {
    const model = taught([...STREETS, "[unit Flat 2]"]);
    expect(model.forget("never taught")).toEqual([]);
    expect(model.stale).toBe(false);
    expect(model.forget("Flat 2")).toMatchObject([{ type: "unit", operation: "remove" }]);
    expect(model.stale).toBe(true);
    expect(model.types().map(({ type }) => type)).toEqual(["number", "street"]);
    expect(read(model, "Flat 2")).not.toContain("[unit");
    expect(() => model.score("Flat 2", "unit")).toThrow("no type");
    expect([...model.examples()]).toEqual(STREETS.map(marked));
  });

  test("is what teaching the same text again does, unless the spans are the same", () => {
    const model = taught(STREETS);
    expect(model.learn(marked(STREETS[0]))).toEqual([]);
    expect(model.stale).toBe(false);
    model.learn(marked("[shop 12 Elm Road]"));
    expect(read(model, "12 Elm Road")).toBe("[shop 12 Elm Road]");
    expect(model.types().map(({ support }) => support)).toEqual([1, 1, 1]);
    expect(model.stale).toBe(true);
  });
});

describe("an automatic example", () => {
  test("joins the grammars, and never replaces a person's", () => {
    const model = taught(STREETS);
    expect(model.learn(marked("[street 12 Elm Road]"), { automatic: true })).toEqual([]);
    expect(reread(model, STREETS)).toEqual(STREETS);
    expect(model.score("Xyzzy Plugh Way", "street")[0].membership).toBeLessThan(1);
    model.learn(marked("[number 5] [street Xyzzy Plugh Way]"), { automatic: true });
    expect(model.score("Xyzzy Plugh Way", "street")[0].membership).toBe(1);
    expect(model.tag("5 Xyzzy Plugh Way").confidence).toBeLessThan(1);
  });

  test("gives way to a person's", () => {
    const model = taught(STREETS);
    model.learn(marked("[number 5] [street Ash Way]"), { automatic: true });
    model.learn(marked("[shop 5 Ash Way]"));
    expect(read(model, "5 Ash Way")).toBe("[shop 5 Ash Way]");
    expect([...model.examples()]).toHaveLength(3);
  });
});

describe("written rules and terminals", () => {
  const terminals = [{ name: "chain", within: "word", words: ["Co-op", "Spar"] }];

  test("find fragments with no examples", () => {
    const model = taught([], { terminals, rules: 'branch ::= chain ["no"] <code>\ncode ::= number' });
    const post = "try [branch Co-op no [code 12]] or [branch spar [code 4]], not Lidl";
    expect(reread(model, [post])).toEqual([post]);
  });

  test("work beside learned types, and a person's example overrules them", () => {
    const model = taught(["at [street Elm Road]", "in [street Oak Lane] now", "no [thing 5] here on the 1st"]);
    model.setRules("visit ::= ordinal <street>");
    const post = "in [visit 2nd [street Ash Road]] now";
    expect(reread(model, [post])).toEqual([post]);
    model.learn(marked("not 3rd Fir Road"));
    expect(read(model, "not 3rd Fir Road")).toBe("not 3rd Fir Road");
    model.setRules("");
    expect(read(model, marked(post).text)).not.toContain("[visit");
  });

  test("hold for a type that has examples, until examples test them", () => {
    const rules = 'ref ::= url\n| "trunk"';
    const model = taught(["see [ref 12] now", "[ref 7] is fixed", "it is fixed"], { rules });
    const posts = ["see [ref www.example.org/a] now", "it is [ref trunk] now"];
    expect(reread(model, posts)).toEqual(posts);
    for (const text of ["a trunk is big", "the trunk fell", "my trunk"]) model.learn(marked(text));
    expect(read(model, "that trunk is old")).toBe("that trunk is old");
  });

  test("derive the grammars again when they change, and change nothing when refused", () => {
    const lessons = ["[shop Spar 12]", "[shop Co-op 4]"];
    const model = taught(lessons);
    const before = model.notation();
    expect(() => model.setTerminals([{ name: "chain", pattern: "(" }])).toThrow("chain");
    expect(() => model.setRules("shop ::= (")).toThrow();
    expect([model.notation(), model.stale]).toEqual([before, false]);
    model.setTerminals(terminals);
    expect(model.grammars("shop")[0].rules).toMatchObject([{ rule: "chain number", support: 2 }]);
    expect(model.notation()).toBe(taught(lessons, { terminals }).notation());
    expect(reread(model, lessons)).toEqual(lessons);
    model.setTerminals([]);
    expect(model.notation()).toBe(before);
  });
});
