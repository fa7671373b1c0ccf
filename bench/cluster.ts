// Times one worker against local tagging, and a correction's way to two workers, on a loopback nats-server.
// Usage: npx tsx bench/cluster.ts [--data ../shared/data] [--records 200000] [--corrections 20]
// It runs the built package, and reads each process's CPU time from /proc, so it needs Linux.
import { readFileSync } from "node:fs";
import { cpus, loadavg } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { Client } from "../test/cluster/client.ts";
import { type Process, Rig, until } from "../test/cluster/rig.ts";

const { values } = parseArgs({
  options: {
    data: { type: "string", default: "../shared/data" },
    records: { type: "string", default: "200000" },
    corrections: { type: "string", default: "20" },
  },
});
const COLLECTION = "address-uk";
const WARM_UP = 50_000;
const SINGLES = 10_000;
const TICKS_PER_SECOND = 100;

const corpus = readFileSync(`${values.data}/tagging/uk_pubs/train.jsonl`, "utf8").trim().split("\n");
const texts: string[] = corpus.map((line) => JSON.parse(line).text);
const linesOf = (count: number) =>
  Array.from({ length: count }, (_, id) => `${JSON.stringify({ text: texts[id % texts.length], id })}\n`);

function cpuSeconds({ child }: Process): number {
  const fields = readFileSync(`/proc/${child.pid}/stat`, "utf8").split(") ")[1].split(" ");
  return (Number(fields[11]) + Number(fields[12])) / TICKS_PER_SECOND;
}

const megabytes = ({ child }: Process) =>
  Math.round(Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, "utf8"))?.[1]) / 1024);

/** Records a second of wall time, and of each process's CPU time. */
async function rates(count: number, processes: Record<string, Process>, work: () => Promise<unknown>) {
  const before = Object.values(processes).map(cpuSeconds);
  const started = performance.now();
  await work();
  const result: Record<string, number> = { wall: Math.round((1000 * count) / (performance.now() - started)) };
  for (const [index, [name, each]] of Object.entries(processes).entries()) {
    result[name] = Math.round(count / (cpuSeconds(each) - before[index]));
  }
  return result;
}

/** Feeds a warm `fragtag tag` through its standard input. */
async function timeTagging(rig: Rig, options: string[], others: Record<string, Process>) {
  const tag = rig.fragtag("tag", "-c", COLLECTION, ...options);
  const feed = (input: string, total: number) => {
    tag.child.stdin.write(input);
    return until("the results", () => tag.lines === total);
  };
  const count = Number(values.records);
  const input = linesOf(count).join("");
  await feed(linesOf(WARM_UP).join(""), WARM_UP);
  const result = await rates(count, { tag, ...others }, () => feed(input, WARM_UP + count));
  const memory = megabytes(tag);
  tag.child.stdin.end();
  await tag.exited;
  const bytes = [input.length / count, tag.output.length / tag.lines].map(Math.round);
  return { perSecond: result, tagMegabytes: memory, requestBytes: bytes[0], resultBytes: bytes[1] };
}

async function timeSingles(rig: Rig, processes: Record<string, Process>) {
  const client = await Client.connect(rig);
  const lines = linesOf(SINGLES);
  const result = await rates(SINGLES, processes, async () => {
    while (lines.length > 0) {
      const sent = lines
        .splice(0, 500)
        .map((line) => client.publish("one", line, { "Fragtag-Collection": COLLECTION }));
      await Promise.all(sent);
    }
    await until("the results", async () => (await client.count("FRAGTAG_RESULTS")) === SINGLES);
  });
  await client.connection.close();
  return result;
}

/** From sending a correction to the moment at which the last worker has swapped to it. */
async function timeCorrections(rig: Rig, first: Process) {
  const [writer, second] = await Promise.all([rig.startWriter(), rig.startWorker()]);
  const workers = [first, second];
  const correct = (text: string) => writer.send("POST", `${COLLECTION}/examples`, { text, type: "address" });
  await correct(texts[0]);
  await writer.published(COLLECTION);
  const client = await Client.connect(rig);
  await until("both workers to load it", async () => {
    await client.tag(COLLECTION, texts[0]);
    return workers.every(({ log }) => log.includes("snapshot loaded"));
  });
  await client.connection.close();
  const delays: number[] = [];
  for (const text of texts.slice(1, 1 + Number(values.corrections))) {
    await sleep(1_000);
    const started = performance.now();
    await correct(text);
    const { version } = await writer.send("GET", COLLECTION);
    await Promise.all(workers.map((worker) => worker.logged(new RegExp(`"version":${version},.*snapshot loaded`))));
    delays.push(Math.round(performance.now() - started));
  }
  delays.sort((a, b) => a - b);
  const snapshotBytes = Number((await writer.logged(/"bytes":(\d+)/))[1]);
  return { medianMs: delays[delays.length >> 1], worstMs: delays.at(-1), snapshotBytes };
}

const rig = new Rig();
try {
  await rig.startNats();
  const worker = await rig.startWorker();
  const processes = { worker, nats: rig.nats as Process };
  const local = await timeTagging(rig, ["--threads", "1"], {});
  const batches = await timeTagging(rig, ["--nats", rig.url], processes);
  const share = (rate: number, localRate: number) => Number((rate / localRate).toFixed(2));
  const report = {
    local,
    batches,
    workerToLocal: {
      cpu: share(batches.perSecond.worker, local.perSecond.tag),
      wall: share(batches.perSecond.wall, local.perSecond.wall),
    },
    workerMegabytes: megabytes(worker),
    singlesPerSecond: await timeSingles(rig, processes),
    correction: await timeCorrections(rig, worker),
    machine: { node: process.version, cpu: cpus()[0].model, cores: cpus().length, load: loadavg()[0] },
  };
  console.log(JSON.stringify(report, null, 2));
} finally {
  await rig.close();
}
