/** How long single requests wait while other work runs on the same collection. */
import { createReadStream } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "../client.ts";
import { runCli, withServer } from "../processes.ts";
import { atMost, duration, type Row, whole } from "../report.ts";
import { LARGE_SIZE, type Rig, USUAL, USUAL_SIZE } from "../rig.ts";
import { median, percentile, wallSeconds } from "../timing.ts";

const INTERVAL_MS = 5;
const WARM_UP = 2_000;
const PROBES = 40_000;
const STREAMED = 150_000;
const LOADED = 2_500;
const EXPORTS = 3;

/** The snapshot that follows a change counts against that change, and not against the next load. */
const aftermath = () => sleep(1_500);

/** Requests leave on a timer, whether or not the last has been answered, so a stall counts for all that it delays. */
async function waitsDuring(client: Client, texts: string[], work: () => Promise<unknown>): Promise<number[]> {
  const waits: Promise<number>[] = [];
  const timer = setInterval(() => waits.push(wallSeconds(() => client.tag(texts.pop() as string))), INTERVAL_MS);
  await work().finally(() => clearInterval(timer));
  return Promise.all(waits);
}

type Loads = Record<string, (client: Client) => Promise<unknown>>;

async function measure(db: string, size: number, texts: string[], loads: Loads): Promise<Row[]> {
  return withServer(db, async (server) => {
    const client = new Client(server, USUAL);
    await client.flood(texts.splice(0, WARM_UP), 16);
    const rows: Row[] = [];
    for (const [name, load] of Object.entries(loads)) {
      const waits = await waitsDuring(client, texts, () => load(client));
      const { measured, ...limit } = atMost(percentile(waits, 0.99), duration, 0.05);
      const [middle, worst] = [median(waits), Math.max(...waits)].map(duration);
      const cells = { requests: whole(waits.length), median: middle, worst, p99: measured, ...limit };
      rows.push({ table: "Single requests during other work", measure: `${name}, ${whole(size)} examples`, cells });
    }
    return rows;
  });
}

export async function* latency(rig: Rig): AsyncGenerator<Row> {
  for (const size of [USUAL_SIZE, LARGE_SIZE]) {
    const { db, texts } = await rig.taught(size);
    const stream = rig.saveTexts(texts.records(STREAMED));
    const probes = texts.records(PROBES);
    const [overHttp, byCli] = [rig.save(texts.examples(LOADED)), rig.save(texts.examples(LOADED))];
    yield* await measure(db, size, probes, {
      nothing: () => sleep(1_000),
      "a bulk stream": (client) => client.stream("POST", "/tag", createReadStream(stream)),
      "a regex job": (client) => client.learnRegex("postcode"),
      "a rebuild": (client) =>
        client
          .call("DELETE", "/examples/1")
          .then(() => client.settle())
          .then(aftermath),
      "a bulk load over HTTP": (client) =>
        client.stream("POST", "/examples", createReadStream(overHttp)).then(aftermath),
      "a bulk load by the CLI": () => runCli("learn", byCli, "-c", USUAL, "--db", db).then(aftermath),
      async exports(client) {
        for (let done = 0; done < EXPORTS; done++) await client.stream("GET", "/export");
      },
    });
  }
}
