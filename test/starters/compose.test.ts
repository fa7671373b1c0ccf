import { expect, test } from "vitest";
import { Composer } from "../../scripts/starters/compose.ts";

const draw = (template: string, seed = 1) => {
  const composer = new Composer([], { town: ["Ely", "Rye"] }, seed);
  return Array.from({ length: 200 }, () => composer.compose(template).text);
};

test("spans nest, count code points and follow a filter that changes the length", () => {
  expect(new Composer([]).compose("🎉 {address: {upper> {street: Straße}, {city: Ulm}}}\\n")).toEqual({
    text: "🎉 STRASSE, ULM\n",
    spans: [
      { start: 2, end: 14, label: "address" },
      { start: 2, end: 9, label: "street" },
      { start: 11, end: 14, label: "city" },
    ],
  });
});

test("each part gives all of its choices and no others", () => {
  expect(new Set(draw("{08-10}"))).toEqual(new Set(["08", "09", "10"]));
  expect(new Set(draw("{town}{50% !}"))).toEqual(new Set(["Ely", "Ely!", "Rye", "Rye!"]));
  expect(new Set(draw("{a\\|b|0* never|}"))).toEqual(new Set(["a|b", ""]));
});

test("the seed alone decides the examples", () => {
  expect(draw("{1-999}")).toEqual(draw("{1-999}"));
  expect(draw("{1-999}")).not.toEqual(draw("{1-999}", 2));
});

test("a fault in a template is named", () => {
  expect(() => draw("{village}")).toThrow('no section or source "village"');
  expect(() => draw("{town")).toThrow("not closed");
});
