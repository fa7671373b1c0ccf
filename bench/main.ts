// Times the built package against its peers. A run of every section rewrites the figures in docs/speed.md.
// Usage: npm run bench -- [--only SECTION]... [--data ../shared/data] [--python python3] [--lines 1000000]
import { readFileSync, writeFileSync } from "node:fs";
import { availableParallelism, cpus, loadavg } from "node:os";
import { parseArgs } from "node:util";
import { toChart } from "./speed/chart.ts";
import { type Row, toTables } from "./speed/report.ts";
import { Rig } from "./speed/rig.ts";
import { bulk, threads } from "./speed/sections/bulk.ts";
import { corpora } from "./speed/sections/corpora.ts";
import { features } from "./speed/sections/features.ts";
import { memory, start } from "./speed/sections/footprint.ts";
import { latency } from "./speed/sections/latency.ts";
import { lengths, sizes } from "./speed/sections/scale.ts";
import { single } from "./speed/sections/single.ts";
import { starters } from "./speed/sections/starters.ts";

const SECTIONS = { starters, corpora, bulk, single, threads, start, memory, latency, sizes, lengths, features };
const PAGE = new URL("../docs/speed.md", import.meta.url);
const CHART = new URL("../docs/images/speed.svg", import.meta.url);
const FIGURES = /(?<=<!-- figures -->\n).*(?=<!-- end of figures -->)/s;

const { values } = parseArgs({
  options: {
    only: { type: "string", multiple: true },
    data: { type: "string", default: "../shared/data" },
    lines: { type: "string", default: "1000000" },
    python: { type: "string", default: process.env.FRAGTAG_BENCH_PYTHON ?? "python3" },
  },
});
const unknown = values.only?.find((name) => !Object.hasOwn(SECTIONS, name));
if (unknown) {
  console.error(`There is no section "${unknown}". Choose from ${Object.keys(SECTIONS).join(", ")}.`);
  process.exit(2);
}

const load = loadavg()[0].toFixed(1);
const rig = new Rig(values.data, values.python);
const rows: Row[] = [];
try {
  for (const [name, section] of Object.entries(SECTIONS)) {
    if (values.only && !values.only.includes(name)) continue;
    for await (const row of section(rig, Number(values.lines))) {
      rows.push(row);
      console.error(
        `${Math.round(process.uptime())} s, ${name}: ${row.measure}: ${Object.values(row.cells).join(", ")}`,
      );
    }
  }
} finally {
  rig.close();
}

const machine = `${availableParallelism()} cores of ${cpus()[0].model}, Node ${process.versions.node}`;
const figures = `Measured on ${machine}, with a load average of ${load} at the start.\n\n${toTables(rows)}`;
console.log(figures);
if (!values.only) {
  writeFileSync(
    PAGE,
    readFileSync(PAGE, "utf8").replace(FIGURES, () => figures),
  );
  writeFileSync(CHART, toChart(rows));
}
