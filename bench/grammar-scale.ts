// Times the grammars alone as a collection grows. Texts are derived to symbols before the clock starts.
// Usage: npx tsx bench/grammar-scale.ts [--data ../shared/data] [--sizes 5000,50000]
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { builtinTerminals } from "../src/bundled/terminals.ts";
import { type Field, Grammars } from "../src/grammar/grammars.ts";
import type { TextSymbol } from "../src/terminals/symbol.ts";
import type { Example } from "../src/text/record.ts";

const { values } = parseArgs({
  options: { data: { type: "string", default: "../shared/data" }, sizes: { type: "string", default: "5000,50000" } },
});
const terminals = builtinTerminals();

/** A text as its fields. */
type Parts = { label: string; symbols: TextSymbol[] }[];

function read(file: string): Parts[] {
  const lines = readFileSync(`${values.data}/tagging/${file}.jsonl`, "utf8").trim().split("\n");
  return lines.map((line) => {
    const { text, spans }: Example = JSON.parse(line);
    const characters = [...text];
    return spans.map(({ start, end, label }) => ({
      label,
      symbols: terminals.derive(characters.slice(start, end).join("")),
    }));
  });
}

let state = 1;
function pick<Item>(items: Item[]): Item {
  state = (state * 48271) % 2147483647;
  return items[state % items.length];
}

/** The records, and then as many more as it takes: each a record's labels with values drawn from all records. */
function extend(records: Parts[], size: number): Parts[] {
  const pools = new Map<string, Parts>();
  for (const part of records.flat()) {
    if (!pools.has(part.label)) pools.set(part.label, []);
    pools.get(part.label)?.push(part);
  }
  return Array.from({ length: size }, (_, i) => records[i] ?? pick(records).map((p) => pick(pools.get(p.label) ?? [])));
}

const whole = (parts: Parts) => parts.flatMap(({ symbols }) => symbols);
const sequenceOf = (symbols: TextSymbol[]) => symbols.map(({ fit }) => fit.terminal);

/** Median and 90th percentile in microseconds. Unlike a mean, these ignore the pauses of a busy machine. */
function timeEach<Item>(items: Item[], run: (item: Item) => unknown): string {
  const times = items.map((item) => {
    const start = performance.now();
    run(item);
    return (performance.now() - start) * 1000;
  });
  times.sort((a, b) => a - b);
  const [median, slow] = [0.5, 0.9].map((share) => times[Math.floor(times.length * share)]);
  return `${median.toFixed(median < 10 ? 1 : 0)} (${slow.toFixed(slow < 10 ? 1 : 0)})`;
}

function cpuMilliseconds(run: () => unknown): string {
  const start = process.cpuUsage();
  run();
  const { user, system } = process.cpuUsage(start);
  return ((user + system) / 1000).toFixed(0);
}

function costSpans(grammars: Grammars, parts: Parts, symbols: TextSymbol[], withFields: boolean): number {
  const fields: Field[] = [];
  let from = 0;
  for (const part of withFields ? parts : []) {
    const type = grammars.typeId(part.label);
    const to = from + part.symbols.length;
    fields.push({ type, from, to, cost: grammars.cost(type, symbols, from, to) });
    from = to;
  }
  return grammars.cost(grammars.typeId("record"), symbols, 0, symbols.length, fields);
}

function report(name: string, records: Parts[], unseen: Parts[], withFields: boolean): void {
  const grammars = new Grammars(terminals);
  const outer = grammars.typeId("record");
  const learn = (parts: Parts) => {
    if (!withFields) return grammars.add(outer, sequenceOf(whole(parts)));
    for (const { label, symbols } of parts) grammars.add(grammars.typeId(label), sequenceOf(symbols));
    const fields = parts.map(({ label }) => ~grammars.typeId(label));
    return grammars.add(outer, fields);
  };
  for (const parts of records.slice(0, -500)) learn(parts);
  const learning = timeEach(records.slice(-500), learn);

  // Copies get the code compiled, so that the timed queries are still new to the memo.
  const snapshot = grammars.snapshot();
  const restore = () => Grammars.restore(terminals, snapshot);
  const queries = unseen.map((parts) => ({ parts, symbols: whole(parts) }));
  const time = (run: (copy: Grammars, query: (typeof queries)[number]) => unknown, rounds: number) => {
    const copies = Array.from({ length: rounds }, restore);
    return copies.map((copy) => timeEach(queries, (query) => run(copy, query))).at(-1);
  };
  const tagging = time((copy, { parts, symbols }) => costSpans(copy, parts, symbols, withFields), 8);
  const membership = time((copy, { symbols }) => copy.score(symbols, outer), 2);
  const everyType = time((copy, { symbols }) => copy.score(symbols), 1);
  let rules = 0;
  const listing = cpuMilliseconds(() => {
    rules = grammars.list().reduce((sum, grammar) => sum + grammar.rules.length, 0);
  });
  const cells = [records.length, rules, learning, membership, everyType, tagging, listing, cpuMilliseconds(restore)];
  console.log(`| ${name} | ${cells.join(" | ")} |`);
}

console.log("Microseconds: the median, and in brackets the 90th percentile. The last two columns are CPU time.\n");
console.log(
  "| records | examples | rules | learn | membership | in every type | cost of a tagged record | list (ms) | restore (ms) |",
);
console.log(`|${" --- |".repeat(9)}`);
const [addresses, unseenAddresses] = [read("uk_restaurants/train"), read("uk_restaurants/dev")];
for (const size of values.sizes.split(",").map(Number)) {
  report("addresses, whole", extend(addresses, size), unseenAddresses, false);
  report("addresses with fields", extend(addresses, size), unseenAddresses, true);
}
report("citations with fields", read("citations/train"), read("citations/dev"), true);

// Real addresses repeat their shapes. These rarely do, so nearly every example is a rule of its own.
const pool = [...new Map(addresses.flatMap(whole).map((symbol) => [symbol.fit.terminal, symbol])).values()];
const noise = (count: number): Parts[] =>
  Array.from({ length: count }, (_, i) => [
    { label: "", symbols: Array.from({ length: 8 + (i % 5) }, () => pick(pool)) },
  ]);
report("random terminals", noise(100_000), noise(200), false);
