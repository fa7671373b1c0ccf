// Repeats Table 5 of Sharef, Martin and Shen on two corpora of UK addresses, each text taught whole as one type.
// Usage: npx tsx bench/table5.ts [--data ../shared/data]
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { builtinTerminals } from "../src/bundled/terminals.ts";
import { Grammars } from "../src/grammar/grammars.ts";
import type { TextSymbol } from "../src/terminals/symbol.ts";

const { values } = parseArgs({ options: { data: { type: "string", default: "../shared/data" } } });
const terminals = builtinTerminals();

function readStrings(...files: string[]): TextSymbol[][] {
  return files
    .flatMap((file) => readFileSync(`${values.data}/tagging/${file}.jsonl`, "utf8").trim().split("\n"))
    .map((line) => terminals.derive(JSON.parse(line).text));
}

function shuffled<Item>(items: Item[], seed: number): Item[] {
  let state = seed * 7919;
  const keyed = items.map((item) => {
    state = (state * 48271) % 2147483647;
    return { item, key: state };
  });
  return keyed.sort((a, b) => a.key - b.key).map(({ item }) => item);
}

const percent = (numbers: number[]) => ((100 * numbers.reduce((a, b) => a + b, 0)) / numbers.length).toFixed(1);
const summary = (scores: number[]) => `${percent(scores)} (${percent(scores.map((score) => Number(score === 1)))})`;

const forum = readStrings("stackoverflow/dev");
console.log("Mean membership in %, and in brackets the share of strings with membership 1.\n");
console.log(
  "| corpus | order | frozen | incremental, before learning | incremental, after | rules, frozen | rules, at the end | forum sentences |",
);
console.log(`|${" --- |".repeat(8)}`);
for (const corpus of ["uk_restaurants", "uk_pubs"]) {
  const strings = readStrings(`${corpus}/train`, `${corpus}/dev`);
  for (const order of [1, 2, 3]) {
    const grammars = new Grammars(terminals);
    const type = grammars.typeId("address");
    const membership = (symbols: TextSymbol[]) => grammars.score(symbols, type)[0].membership;
    const ruleCount = () => grammars.list(type)[0].rules.length;
    const learn = (symbols: TextSymbol[]) => {
      const sequence = symbols.map(({ fit }) => fit.terminal);
      grammars.add(type, sequence);
    };

    const test = shuffled(strings, order);
    for (const symbols of test.splice(0, Math.round(test.length / 4))) learn(symbols);
    const frozen = test.map(membership);
    const frozenRules = ruleCount();
    const before = test.map((symbols) => {
      const score = membership(symbols);
      learn(symbols);
      return score;
    });
    const scores = [frozen, before, test.map(membership)].map(summary);
    const cells = [corpus, order, ...scores, frozenRules, ruleCount(), summary(forum.map(membership))];
    console.log(`| ${cells.join(" | ")} |`);
  }
}
