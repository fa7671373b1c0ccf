import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { sheet } from "../tagger/sheet.ts";
import { parentsOf, toExample } from "../text/example.ts";
import { TEXT_LIMITS } from "../text/limits.ts";
import type { TaggedRecord } from "../text/record.ts";
import { awkwardText, marked, markupOf } from "../text/test-support.ts";
import { evaluate } from "./evaluate.ts";
import { addresses, read, reread, shareRight, taught } from "./test-support.ts";

describe("a model learns from a few examples", () => {
  test.each([
    [
      "a label that repeats",
      ["[item eggs], [item milk] and [item bread]", "[item tea] and [item rice]", "[item jam], [item ham], [item oil]"],
      ["[item figs], [item nuts], [item salt] and [item soap]"],
    ],
    [
      "several fragments in a text",
      [
        "from [address [number 12] [street Elm Road]] to [address [number 4] [street Oak Lane]]",
        "we live at [address [number 9] [street Ash Street]] now",
        "is [address [number 71] [street Mill Road]] far from here",
      ],
      ["from [address [number 3] [street Fir Street]] to [address [number 88] [street Yew Road]] now"],
    ],
    [
      "a span that is a whole sentence",
      [
        "I tried it. [question Why does it fail?]",
        "[question How do I sort a list?] Thanks.",
        "It works now.",
        "[question What is a monad?]",
        "The build is slow. [question Where is the cache?] I looked.",
      ],
      ["It broke. [question How do I undo a commit?]"],
    ],
    [
      "an edge inside a token",
      ["[kind Apt][unit 5] [street Elm Road]", "[kind Apt] [unit 7] [street Oak Lane]"],
      ["[kind Apt][unit 12] [street Ash Street]"],
    ],
    [
      "Chinese",
      [
        "[city 北京市][district 朝阳区][road 建国路][number 88号]",
        "[city 上海市][district 黄浦区][road 南京东路][number 5号]",
        "[city 广州市][district 天河区][road 体育西路][number 191号]",
      ],
      ["[city 深圳市][district 福田区][road 益田路][number 33号]"],
    ],
    [
      "Russian",
      [
        "[city Москва], [street улица Ленина], [house 5]",
        "[city Казань], [street улица Баумана], [house 17]",
        "[city Нижний Новгород], [street проспект Гагарина], [house 23]",
      ],
      ["[city Самара], [street улица Мира], [house 140]"],
    ],
    [
      "offsets after emoji",
      ["😀 pay [sum 12] now", "pay [sum 7] 🇬🇧 today", "👍🏽👍🏽 send [sum 90] please"],
      ["😀😀 pay [sum 45] please"],
    ],
    [
      "labels that are special in JavaScript",
      ["[__proto__ 12] [constructor Elm Road]", "[__proto__ 4] [constructor Oak Lane]"],
      ["[__proto__ 7] [constructor Ash Street]"],
    ],
  ])("%s", (_, lessons, unseen) => {
    expect(reread(taught(lessons), [...lessons, ...unseen])).toEqual([...lessons, ...unseen]);
  });

  test("whole fragments, which it then finds in prose, leaving other prose alone", () => {
    const model = taught(addresses(40, 1).map(({ text }) => toExample({ text, type: "address" })));
    const posts = [
      "We have moved to [address 14 Baker Street, Ipswich, IP1 3BX] and would love to see you.",
      "Please send it to [address 3 Mill Lane, Leeds, LS6 2QT].",
      "I think that the second one was much better than the first.",
      "Does anyone know why this takes 20 minutes?",
    ];
    expect(reread(model, posts)).toEqual(posts);
  });
});

describe("a model of addresses", () => {
  const model = taught(addresses(40, 2));
  const unseen = addresses(100, 3);

  test("tags unseen ones, and is right when it is confident", () => {
    const confident = unseen.filter(({ text }) => model.tag(text).confidence >= 0.9);
    expect(shareRight(model, unseen)).toBeGreaterThan(0.85);
    expect(confident.length).toBeGreaterThan(20);
    expect(shareRight(model, confident)).toBeGreaterThanOrEqual(0.9);
    expect(model.tag("colourless green ideas sleep").confidence).toBeLessThan(0.9);
  });

  test("explains a span by its terminals, its closest rule and the edits", () => {
    const street = model.tag("12 Xyzzy Raod, Ipswich, IP1 3BX", { explain: true }).spans[1];
    expect(street).toMatchObject({ label: "street", text: "Xyzzy Raod", membership: 0.875 });
    expect(street.explain).toMatchObject({
      terminals: [{ text: "Xyzzy", terminal: "word" }, { text: "Raod" }],
      rule: expect.stringContaining("streetending"),
      edits: [{ operation: "substitute", text: "Raod", cost: 0.25 }],
    });
  });

  test("gives the same answer whatever it tagged before", () => {
    const forwards = unseen.map(({ text }) => model.tag(text));
    expect(unseen.toReversed().map(({ text }) => model.tag(text))).toEqual(forwards.toReversed());
  });

  test("tags and learns a text of the greatest length without unlearning the rest, and refuses a longer one", () => {
    const long = taught(addresses(20, 2));
    const line = "[number 12] [street Elm Road], [town Ipswich], [postcode IP1 3BX]\n";
    const { text, spans } = marked(line.repeat(100));
    const example = { text: text.padEnd(TEXT_LIMITS.textLength, "and so on".padEnd(40)), spans };
    expect(long.tag(example.text).spans.length).toBeGreaterThan(300);
    long.learn(example);
    expect(markupOf(long.tag(example.text))).toBe(markupOf(example));
    expect(shareRight(long, unseen)).toBeGreaterThan(0.8);
    expect(() => long.tag(`${example.text}.`)).toThrow("the limit is 100000");
  });
});

function expectValid({ text, confidence, spans }: TaggedRecord): void {
  const characters = [...text];
  expect(spans.map(({ parent }) => parent ?? -1)).toEqual(parentsOf(spans));
  for (const share of [confidence, ...spans.flatMap((span) => [span.confidence, span.membership])]) {
    expect(share >= 0 && share <= 1).toBe(true);
  }
  spans.forEach(({ start, end, text: words }, index) => {
    expect((spans[index - 1]?.start ?? 0) <= start && start < end && end <= characters.length).toBe(true);
    expect(words).toBe(characters.slice(start, end).join(""));
  });
}

test("any text can be taught and tagged, and gives valid nested spans", () => {
  const examples = fc
    .tuple(
      awkwardText.filter((text) => text.trim() !== ""),
      fc.array(fc.nat(), { minLength: 4, maxLength: 4 }),
    )
    .map(([text, picks]) => {
      const [a, b, c, d] = picks.map((pick) => pick % ([...text].length + 1)).sort((x, y) => x - y);
      const spans = [
        { start: a, end: d, label: "outer" },
        { start: b, end: c, label: picks[0] % 2 ? "inner" : "outer" },
      ];
      return toExample({ text, spans: spans.filter(({ start, end }) => start < end) });
    });
  const check = (lessons: ReturnType<typeof toExample>[], texts: string[], rules: string) => {
    const model = taught(lessons, { rules });
    const last = lessons.at(-1);
    if (last) expect(read(model, last.text)).toBe(markupOf(last));
    for (const text of [...texts, ...lessons.flatMap(({ text }) => [text, text.replaceAll("12", "345"), `${text} `])]) {
      const explained = model.tag(text, { explain: true });
      expectValid(explained);
      expect(model.tag(text).spans).toEqual(explained.spans.map(({ explain: _, ...span }) => span));
    }
  };
  const rules = fc.constantFrom("", "pair ::= word (number|punctuation)\ninner ::= emoji+");
  const property = fc.property(
    fc.array(examples, { maxLength: 4 }),
    fc.array(awkwardText, { minLength: 8 }),
    rules,
    check,
  );
  fc.assert(property, { seed: 1, numRuns: 20 });
});

test("an example with too many different chains of types is refused, and changes nothing", () => {
  const model = taught(["[a 1] [b x]"]);
  const fragment = (outer: number) => `[o${outer} ${Array.from({ length: 45 }, (_, at) => `[f${at} x]`).join(" ")}]`;
  const markup = Array.from({ length: 45 }, (_, outer) => fragment(outer)).join(" ");
  expect(() => model.learn(marked(markup))).toThrow("at most 2000 different chains");
  expect(model.types().map(({ type }) => type)).toEqual(["a", "b"]);
});

test("a text that is too long for so many types is refused, and changes nothing", () => {
  const markup = Array.from({ length: 300 }, (_, at) => `[t${at} x]`).join(" ");
  const long = "-".repeat(90_000);
  const model = taught(["[a 1] [b x]"]);
  expect(() => model.learn(marked(`${markup} ${long}`))).toThrow("90300 tokens, and with this many types the limit is");
  expect(model.types().map(({ type }) => type)).toEqual(["a", "b"]);
  expect(model.tag(long).text).toBe(long);
  model.learn(marked(markup));
  expect(() => model.tag(long)).toThrow("90000 tokens, and with this many types the limit is 82236");

  const before = model.tag("x 1");
  model.tag(long.slice(0, 15_000));
  const outsize = sheet.entered.length;
  expect(model.tag("x 1")).toEqual(before);
  expect(sheet.entered.length).toBeLessThan(outsize / 2);
});

test("models of different widths that take turns tag as they do alone", () => {
  const models = [taught(addresses(30, 1)), taught(["[a 1] [b x]", "at [a [c 12] [d Elm Road]] now"])];
  const texts = addresses(20, 2).map(({ text }) => text);
  const alone = models.map((model) => texts.map((text) => model.tag(text)));
  const inTurn = texts.map((text) => models.map((model) => model.tag(text)));
  expect(models.map((_, at) => inTurn.map((records) => records[at]))).toEqual(alone);
});

test("an evaluation counts exact spans and records, and lists the misses", () => {
  const model = taught(["[a 1] [b x]", "[a y]"]);
  const result = evaluate(model, ["[a 1] [a x]", "[a y]"].map(marked));
  expect(result).toMatchObject({ records: 2, exact: 0.5, precision: 2 / 3, recall: 2 / 3, support: 3 });
  expect(result.misses).toMatchObject([{ missing: [{ label: "a", text: "x" }], extra: [{ label: "b", text: "x" }] }]);
});
