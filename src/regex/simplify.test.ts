import { expect, test } from "vitest";
import { Dialect } from "./dialect.ts";
import { parseSeed } from "./grammar-seeds.ts";
import { print } from "./print.ts";
import type { Flavor } from "./result.ts";
import { simplify } from "./simplify.ts";
import { BOUNDARY, chars, group, look, MANY, type Sequence, word } from "./tree.ts";

const printed = (body: Sequence, dialect: Dialect) =>
  print(simplify({ before: [], body, after: [], ignoreCase: false }, dialect), dialect).pattern;

test.each([
  [String.raw`[0-9][0-9]\d\d`, String.raw`\d{4}`],
  [String.raw`\d\d*`, String.raw`\d+`],
  [String.raw`(?:\d+)?-`, String.raw`\d*-`],
  [String.raw`[\w\d_a-z.]`, String.raw`[\w.]`],
  [String.raw`\d+\.\d+\.\d+\.\d+`, String.raw`(?:\d+\.){3}\d+`],
  [String.raw`\d+-\d+|\d+/\d+`, String.raw`\d+[/-]\d+`],
  [String.raw`\d{5}|\d{5}-\d{4}`, String.raw`\d{5}(?:-\d{4})?`],
])("%s becomes %s", (source, expected) => {
  const dialect = new Dialect("python", []);
  expect(printed(parseSeed(source, dialect) ?? [], dialect)).toBe(expected);
});

test("words that differ by a last letter print as one", () => {
  expect(printed([group([[word("http")], [word("https")]])], new Dialect("js", []))).toBe("https?");
});

test.each([
  ["pcre", String.raw`\d++\/`],
  ["java", String.raw`\d++/`],
  ["js", String.raw`\d+(?!\d)\/`],
  ["python", String.raw`\d+(?!\d)/`],
])("a possessive run in %s is %s", (flavor, expected) => {
  const dialect = new Dialect(flavor as Flavor, []);
  const digit = dialect.set([String.raw`\d`]);
  const body = [chars(digit, 1, MANY), look("after", true, [chars(digit)]), chars(dialect.set(["/"]))];
  expect(printed(body, dialect)).toBe(expected);
});

test("lookbehinds merge across a boundary", () => {
  const dialect = new Dialect("js", []);
  const notAfter = (mark: string) => look("before", true, [chars(dialect.set([mark]))]);
  expect(printed([notAfter("~"), BOUNDARY, notAfter("-"), word("id")], dialect)).toBe(String.raw`\b(?<![~-])id`);
});
