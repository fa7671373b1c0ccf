// Measures the untaught address starters on public data. Needs a build.
// Usage: npx tsx bench/addresses.ts [--data ../shared/data] [--split dev] [--misses PART_OF_A_ROW'S_NAME]
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { createModel } from "../src/bundled/models.ts";
import type { Model } from "../src/model/model.ts";
import type { Example, TaggedRecord } from "../src/text/record.ts";
import {
  type Address,
  asMapData,
  fieldsMatch,
  insidePosts,
  pubs,
  readRows,
  restaurants,
  usaddress,
} from "./address-sets.ts";

const { values } = parseArgs({
  options: {
    data: { type: "string", default: "../shared/data" },
    split: { type: "string", default: "dev" },
    misses: { type: "string" },
  },
});
const corpus = (name: string) => `${values.data}/tagging/${name}/${values.split}.jsonl`;
const models = { us: createModel({ starter: "address-us" }), uk: createModel({ starter: "address-uk" }) };
const percent = (part: number, whole: number) => `${((100 * part) / whole).toFixed(1)}%`;

function report<Row extends { text: string }>(
  name: string,
  model: Model,
  rows: Row[],
  isRight: (record: TaggedRecord, row: Row) => boolean,
): void {
  const results = rows.map((row) => {
    const record = model.tag(row.text);
    return { record, right: isRight(record, row) };
  });
  const wrong = results.filter(({ right }) => !right);
  const sure = results.filter(({ record }) => record.confidence >= 0.9);
  const sureAndRight = percent(sure.filter(({ right }) => right).length, sure.length);
  console.log(
    `${name.padEnd(44)}${percent(wrong.length, rows.length).padStart(6)} wrong (${wrong.length} of ${rows.length});`,
    `${sureAndRight} right of the ${sure.length} at confidence 0.9 or more`,
  );
  if (values.misses === undefined || !name.includes(values.misses)) return;
  for (const { record } of wrong) {
    const fields = record.spans
      .filter(({ parent }) => parent !== undefined)
      .map((span) => `${span.label}=${span.text}`);
    console.log(`  ${JSON.stringify(record.text)}  ${fields.join(" | ")}`);
  }
}

function reportColdStart(starter: string, text: string): void {
  const main = fileURLToPath(new URL("../dist/cli/main.js", import.meta.url));
  const printUsage =
    "data:text/javascript,process.on('exit',()=>console.error(JSON.stringify(process.resourceUsage())))";
  const runs = Array.from({ length: 5 }, () => {
    const start = performance.now();
    const run = spawnSync(process.execPath, ["--import", printUsage, main, "tag", "-c", starter, "--text", text]);
    if (run.status !== 0) throw new Error(`fragtag tag failed: ${run.stderr}`);
    const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(String(run.stderr));
    return {
      seconds: (performance.now() - start) / 1000,
      cpu: (userCPUTime + systemCPUTime) / 1e6,
      megabytes: maxRSS / 1024,
    };
  });
  const { seconds, cpu, megabytes } = runs.sort((a, b) => a.seconds - b.seconds)[2];
  console.log(
    `${starter}, cold start: ${seconds.toFixed(2)} s, ${cpu.toFixed(2)} s of CPU, ${megabytes.toFixed(0)} MB (median of 5)`,
  );
}

const us = readRows<Address>(`${values.data}/addresses/us.jsonl`);
const written = { us: usaddress(corpus("us50")), uk: restaurants(corpus("uk_restaurants")) };
const mapped = { us, uk: asMapData(written.uk) };
const villages = asMapData(written.uk.filter(({ fields }) => fields.locality));
report("US, Senzing's test set", models.us, us, fieldsMatch);
report("US, us50", models.us, written.us, fieldsMatch);
report("US, usaddress's messy set", models.us, usaddress(corpus("us_addresses")), fieldsMatch);
report("UK, pubs", models.uk, pubs(corpus("uk_pubs")), fieldsMatch);
report("UK, restaurants", models.uk, written.uk, fieldsMatch);
report("UK, pubs as map data", models.uk, asMapData(pubs(corpus("uk_pubs"))), fieldsMatch);
report("UK, restaurants as map data", models.uk, mapped.uk, fieldsMatch);
report("UK, the same, only those with a village", models.uk, villages, fieldsMatch);

const hard = readRows<Address & { country: string }>(`${values.data}/hard-addresses.jsonl`);
const posts = ["stackoverflow", "wnut17"].flatMap((name) => readRows<Example>(corpus(name)));
const postTexts = posts.map(({ text }) => text);
for (const country of ["us", "uk"] as const) {
  const [model, name] = [models[country], country.toUpperCase()];
  const ownCases = hard.filter((row) => row.country === country || row.country === "none");
  report(`${name}, hard cases`, model, ownCases, fieldsMatch);
  for (const [style, addresses] of Object.entries({ "map data": mapped[country], written: written[country] })) {
    const unnamed = addresses.map(({ text, fields }) => ({ text: withoutName(text, fields.name), fields }));
    for (const anywhere of [false, true]) {
      const title = `${name}, ${style} ${anywhere ? "anywhere in a post" : "between posts"}`;
      report(title, model, insidePosts(unnamed, postTexts, anywhere), ({ spans }, { address }) =>
        spans.some(({ label, text }) => label === "address" && text === address),
      );
    }
  }
  report(`${name}, posts with no address`, model, posts, ({ spans }) => spans.length === 0);
}
reportColdStart("address-us", us[0].text);
reportColdStart("address-uk", written.uk[0].text);

function withoutName(text: string, name?: string): string {
  return name && text.startsWith(name) ? text.slice(name.length).replace(/^[, ]+/, "") : text;
}
