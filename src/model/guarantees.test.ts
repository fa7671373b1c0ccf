import fc from "fast-check";
import { expect, test } from "vitest";
import { restoreModel } from "../bundled/models.ts";
import { builtinTerminals } from "../bundled/terminals.ts";
import { toExample } from "../text/example.ts";
import type { Example } from "../text/record.ts";
import { marked } from "../text/test-support.ts";
import type { Model } from "./model.ts";
import { taught } from "./test-support.ts";

const words = fc.constantFrom(
  "12",
  "Xyzzy",
  "Road",
  "Raod",
  "Apt5",
  "Ipswich",
  "Bury St Edmunds",
  "IP1 3BX",
  "-",
  "😀",
);
const texts = fc.array(words, { minLength: 1, maxLength: 4 }).map((parts) => parts.join(" "));

/** A fragment with up to two fields, whose edges may fall anywhere: inside a token, a phrase or a gap. */
const examples = fc
  .tuple(texts, fc.constantFrom("a", "b"), fc.array(fc.nat(), { maxLength: 4 }))
  .map(([text, type, picks]) => {
    const edges = [...new Set(picks.map((pick) => pick % ([...text].length + 1)))].sort((a, b) => a - b);
    const spans = [0, 2].flatMap((at) =>
      at + 1 < edges.length ? [{ start: edges[at], end: edges[at + 1], label: `f${at}` }] : [],
    );
    return toExample({ text, type, spans });
  });
const corpora = fc.uniqueArray(examples, { minLength: 2, maxLength: 4, selector: ({ text }) => text });
const probes = fc.array(texts, { minLength: 5, maxLength: 5 });
const settings = { seed: 1, numRuns: 25 };

const fragmentsOf = ({ text, spans }: Example) =>
  spans.map(({ start, end, label }) => ({ label, words: [...text].slice(start, end).join("") }));

/** Automatic examples join the grammars as any other does, and spare these tests the practice of the weights. */
function merged(corpus: Example[]): Model {
  const model = taught([]);
  for (const example of corpus) model.learn(example, { automatic: true });
  return model;
}

function memberships(model: Model, corpus: Example[], others: string[]) {
  const all = [...corpus.flatMap(fragmentsOf).map(({ words }) => words), ...others];
  return all.map((text) => Object.fromEntries(model.score(text).map(({ type, membership }) => [type, membership])));
}

test("every taught fragment and field has membership 1", () => {
  const check = (corpus: Example[]) => {
    const model = merged(corpus);
    for (const { label, words } of corpus.flatMap(fragmentsOf)) expect(model.score(words, label)[0].membership).toBe(1);
  };
  const cut = ["[a [f Apt][g 5] Bury [h St Edmunds]]", "[a [f IP1] [g 3BX]]"].map(marked);
  fc.assert(fc.property(corpora, check), { ...settings, numRuns: 100, examples: [[cut]] });
});

test("a type accepts just the sequences of terminals that it was taught", () => {
  const terminals = builtinTerminals();
  const plain = fc.array(fc.constantFrom("12", "7", "Road", "Lane", "Apt5", "-"), { minLength: 1, maxLength: 3 });
  const lists = fc.array(
    plain.map((parts) => parts.join(" ")),
    { minLength: 10 },
  );
  const sequenceOf = (text: string) =>
    terminals
      .derive(text)
      .map(({ fit }) => fit.terminal)
      .join();
  const check = (lessons: string[], others: string[]) => {
    const model = merged(lessons.map((text) => toExample({ text, type: "a" })));
    const known = new Set(lessons.map(sequenceOf));
    for (const text of others) expect(model.score(text)[0].membership === 1).toBe(known.has(sequenceOf(text)));
  };
  fc.assert(fc.property(lists, lists, check), settings);
});

test("a fragment accepts any taught value in each field, and no other order of fields", () => {
  const model = taught(["[a [n 12] [s Xyzzy Road]]", "[a [n 4b] [s Xyzzy Plugh Lane]]"]);
  expect(model.score("9c Plugh Street", "a")[0].membership).toBe(1);
  expect(model.score("Plugh Street 9", "a")[0].membership).toBeLessThan(1);
});

test("the order of the examples changes no membership", () => {
  const check = (corpus: Example[], others: string[]) => {
    expect(memberships(merged(corpus.toReversed()), corpus, others)).toEqual(
      memberships(merged(corpus), corpus, others),
    );
  };
  fc.assert(fc.property(corpora, probes, check), settings);
});

test("after an example is forgotten, memberships are as if it had never been taught", () => {
  const check = (corpus: Example[], others: string[]) => {
    const model = merged(corpus.slice(1, -1));
    model.learn(corpus[0]);
    model.learn(corpus[corpus.length - 1], { automatic: true });
    model.forget(corpus[0].text);
    expect(memberships(model, corpus, others)).toEqual(memberships(merged(corpus.slice(1)), corpus, others));
  };
  fc.assert(fc.property(corpora, probes, check), settings);
});

test("a running model learns just as one restored from its snapshot does, whatever it has cached", () => {
  const running = taught(["at [street Elm Road]"]);
  const probe = (model: Model) => ["at Oak Lane 5", "Fir Road", "go to 7 zone"].map((text) => model.tag(text));
  for (let round = 1; round <= 12; round++) {
    running.learn(marked(`Ash Road ${"y".repeat(round)}`));
    running.learn(marked(`[street Oak${"q".repeat(round)} Lane]`), { automatic: true });
    const restored = restoreModel(running.snapshot());
    for (const model of [running, restored]) model.learn(marked(`at Ze${"z".repeat(round)} Road`));
    expect(probe(restored)).toEqual(probe(running));
  }
});
