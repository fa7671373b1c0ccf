import { describe, expect, test } from "vitest";
import { backtrackingDegree } from "../../src/regex/backtracking.ts";
import { learnRegex } from "../../src/regex/learn-regex.ts";
import { print } from "../../src/regex/print.ts";
import { FLAVORS } from "../../src/regex/result.ts";
import {
  ALPHABETS,
  breedPatterns,
  extractWithMatcher,
  f1Of,
  generate,
  TASKS,
  wanted,
} from "../../src/regex/test-support.ts";
import { ENGINES } from "./engines.ts";

describe.each(FLAVORS)("the %s flavor", (flavor) => {
  test.each(Object.entries(ALPHABETS))("extracts what the search thinks it does, in %s text", (_, alphabet) => {
    const { patterns, texts, dialect } = breedPatterns(flavor, alphabet, 3000, 3);
    const accepted = patterns.filter((pattern) => backtrackingDegree(pattern, dialect) <= 2);
    const printed = accepted.map((pattern) => print(pattern, dialect));
    const found = ENGINES[flavor](printed, texts);
    const differences = accepted.flatMap((pattern, at) => {
      const expected = extractWithMatcher(pattern, texts, dialect);
      const index = expected.findIndex((spans, text) => spans.join() !== found[at][text].join());
      return index < 0 ? [] : JSON.stringify([printed[at], texts[index], expected[index], found[at][index]]);
    });
    expect(accepted.length).toBeGreaterThan(2000);
    expect(differences.slice(0, 5)).toEqual([]);
  });

  test.each(Object.keys(TASKS) as (keyof typeof TASKS)[])("learns a regex for %s that works on new texts", (task) => {
    const [taught, unseen] = [generate(task, 80, 1), generate(task, 300, 2)];
    const result = learnRegex(taught, { flavor });
    const regexes = [result, ...result.alternatives];
    const found = ENGINES[flavor](
      regexes,
      [...taught, ...unseen].map((example) => example.text),
    );
    const claimed = [result.training, ...result.alternatives].map(({ f1 }) => expect.closeTo(f1, 3));
    expect(found.map((all) => f1Of(all.slice(0, taught.length), wanted(taught)))).toEqual(claimed);
    expect(f1Of(found[0].slice(taught.length), wanted(unseen)), result.pattern).toBeGreaterThan(0.97);
  });
});
