import { check } from "recheck";
import { describe, expect, test } from "vitest";
import { Random } from "../text/random.ts";
import { checkRegexExamples, learnRegex } from "./learn-regex.ts";
import type { RegexExample, RegexResult } from "./result.ts";
import { extractWithNode, f1Of, generate, marked, TASKS, wanted } from "./test-support.ts";

const budget = 10_000;
const scoreOn = (result: RegexResult, examples: RegexExample[]) =>
  f1Of(
    extractWithNode(
      result,
      examples.map((example) => example.text),
    ),
    wanted(examples),
  );

function joined(examples: RegexExample[], separator: string): RegexExample {
  let offset = 0;
  const spans = examples.flatMap(({ text, spans }) => {
    const moved = spans.map(({ start, end }) => ({ start: start + offset, end: end + offset }));
    offset += [...text].length + separator.length;
    return moved;
  });
  return { text: examples.map((example) => example.text).join(separator), spans };
}

test.each(Object.keys(TASKS) as (keyof typeof TASKS)[])("learns a short, safe regex for %s", async (task) => {
  const result = learnRegex(generate(task, 80, 1));
  expect(scoreOn(result, generate(task, 300, 2)), result.pattern).toBeGreaterThan(0.98);
  expect(result.pattern.length).toBeLessThan(50);
  expect(result).toMatchObject({ flavor: "js", quality: "good", wrong: 0, misses: [], examples: 80 });
  for (const { pattern, flags } of [result, ...result.alternatives]) {
    const found = await check(pattern, flags, { timeout: null, attackTimeout: null, incubationTimeout: null });
    expect(found.status === "unknown" ? found.error : found.complexity.type, pattern).toMatch(
      /safe|constant|linear|polynomial/,
    );
  }
});

test("keeps the whole word of a context", () => {
  expect(learnRegex(generate("destination", 60, 1), { budget }).pattern).toContain("dst=");
});

test("gives the same result for the same seed", () => {
  const examples = generate("date", 40, 1);
  const result = learnRegex(examples, { seed: 7, budget: 3000 });
  learnRegex(generate("hashtag", 20, 1), { budget: 500 });
  expect(learnRegex(examples, { seed: 7, budget: 3000, onProgress() {} })).toEqual(result);
});

test("reports progress that only rises, and ends on its pattern", () => {
  const steps: { done: number; best?: string }[] = [];
  const { pattern } = learnRegex(generate("email", 40, 1), { budget, onProgress: (step) => steps.push(step) });
  const shares = steps.map((step) => step.done);
  expect(shares.length).toBeGreaterThan(5);
  expect(shares).toEqual(shares.toSorted((a, b) => a - b));
  expect(steps.at(-1)).toEqual({ done: 1, best: pattern });
});

test("lists wrong labels as misses, and does not fit them", () => {
  const examples = [
    ...generate("address", 60, 1),
    marked("😀 left unmarked 10.20.30.40 here"),
    marked("the «zebra» was marked by mistake"),
  ];
  const result = learnRegex(examples, { budget });
  expect(result.misses).toEqual([
    { example: 60, text: examples[60].text, missed: [], unwanted: [{ start: 16, end: 27, text: "10.20.30.40" }] },
    { example: 61, text: examples[61].text, missed: [{ start: 4, end: 9, text: "zebra" }], unwanted: [] },
  ]);
  expect(result.training.f1).toBeCloseTo(scoreOn(result, examples), 3);
  expect([result, ...result.alternatives].map((one) => one.pattern).join()).not.toContain("zebra");
});

test("says so when no regex fits, though the search can fit its own examples in part", () => {
  const random = new Random(1);
  const word = () => Array.from({ length: 2 + random.below(7) }, () => random.pick([..."abcdefgh"])).join("");
  const examples = Array.from({ length: 40 }, () =>
    marked(random.shuffled([`«${word()}»`, ...Array.from({ length: 7 }, word)]).join(" ")),
  );
  const result = learnRegex(examples, { budget });
  expect(result.quality).toBe("poor");
  expect(result.verdict).toMatch(/^No regex/);
  expect(result.f1).toBeLessThan(0.4);
});

test("offers shorter alternatives with their true scores", () => {
  const examples = generate("date", 80, 1);
  const { pattern, alternatives } = learnRegex(examples, { budget });
  expect(alternatives.length).toBeGreaterThan(0);
  for (const alternative of alternatives) {
    expect(alternative.pattern.length).toBeLessThan(pattern.length);
    expect(alternative.f1).toBeCloseTo(scoreOn(alternative as RegexResult, examples), 3);
  }
});

test("starts from the grammar's rules", () => {
  const random = new Random(1);
  const units = ["kg", "ml", "oz", "lb", "cm"];
  const line = () =>
    marked(`add «${random.below(500)} ${random.pick(units)}» of ${random.below(99)} ${random.pick(["to", "in"])} it`);
  const examples = Array.from({ length: 60 }, line).map((one) => joined([one, line()], " "));
  const seeds = [
    [
      { pattern: "[0-9]+", optional: false },
      { words: units, optional: false },
    ],
    [{ pattern: "(((", optional: true }],
  ];
  expect(learnRegex(examples, { budget: 100, seeds }).f1).toBe(1);
  expect(learnRegex(examples, { budget: 100 }).f1).toBeLessThan(1);
});

test("samples thousands of examples, and still learns a form that few of them have", () => {
  const rare = Array.from({ length: 60 }, (_, at) => marked(`sent on «${10 + at}.11.19${at + 20}» by post`));
  const result = learnRegex([...generate("date", 4000, 1), ...rare]);
  expect(result.training.f1).toBe(1);
  expect(result.examples).toBeGreaterThan(4000);
});

test.each([
  ["lines", "\n"],
  ["one line", " "],
])("learns from a single long text in %s", (_, separator) => {
  const text = joined(generate("email", 1500, 1), separator);
  expect(text.text.length).toBeGreaterThan(70_000);
  const result = learnRegex([text], { budget });
  expect(result.f1).toBeGreaterThan(0.95);
  expect(scoreOn(result, generate("email", 200, 2)), result.pattern).toBeGreaterThan(0.98);
});

test.each([
  ["one long run", [1, 2, 3].map((extra) => marked(`${"a".repeat(50_000)}«a»${"a".repeat(extra * 9000)}`))],
  ["long spans", [1, 2, 3].map((extra) => marked(`x «${"1.".repeat(20_000 + extra)}» y`))],
  ["regex syntax", ["(?<", "[^\\", "$^|", "\0\ud800"].map((text) => marked(`__proto__ «${text}» \\`))],
])("gives a pattern and its true score for %s", (_, examples) => {
  const result = learnRegex(examples, { budget: 1000 });
  expect(result.training.f1).toBeCloseTo(scoreOn(result, examples), 3);
});

describe("refuses", () => {
  const three = ["a «1»", "b «2»", "c «3»"].map(marked);

  test.each([
    [[], /No example has a span.*Add different texts/],
    [[marked("nothing")], /No example has a span/],
    [[three[0], three[1], three[1]], /Only 2 examples have a span/],
    [[...three, { text: "😀", spans: [{ start: 0, end: 2 }] }], /Example 4 has the span 0 to 2/],
    [[...three, { text: "x".repeat(100_001), spans: [] }], /Example 4 is longer/],
  ])("examples that it cannot learn from: %#", (examples, message) => {
    expect(() => checkRegexExamples(examples)).toThrow(message);
    expect(() => learnRegex(examples)).toThrow(message);
  });

  test.each([
    [{ flavor: "perl" as "js" }, /Choose from js, pcre/],
    [{ seed: 0.5 }, /whole number/],
    [{ budget: 0 }, /budget must be from 100/],
  ])("the options %j", (options, message) => {
    expect(() => learnRegex(three, options)).toThrow(message);
  });
});
