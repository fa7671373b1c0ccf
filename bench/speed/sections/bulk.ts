/** A large file through the CLI and HTTP, against the CRF; and two cores against one. */
import { createReadStream } from "node:fs";
import type { Example } from "../../../src/text/record.ts";
import { Client } from "../client.ts";
import { runCli, runCliOn, withServer } from "../processes.ts";
import { atLeast, perSecond, type Row, whole } from "../report.ts";
import { type Rig, USUAL, USUAL_SIZE } from "../rig.ts";
import { medianSeconds } from "../timing.ts";
import { correctionRow, learningRow, TAGGING } from "./corpora.ts";
import { OTHER_PEERS } from "./starters.ts";

const ADDRESSES = 200_000;
const LARGE_FILE = 600_000;
const CORRECTIONS = 200;
const FLOOR = 6;

/** The CPU time of each door for the file, and the wall time of a correction over HTTP. */
async function timeDoors(db: string, file: string, corrections: Example[]) {
  const cli = await runCli("tag", file, "-c", USUAL, "--db", db, "--threads", "1");
  return withServer(db, async (server) => {
    const client = new Client(server, USUAL);
    const started = server.cpuSeconds();
    const lines = await client.stream("POST", "/tag", createReadStream(file));
    if (lines !== ADDRESSES) throw new Error(`The stream gave ${lines} records for ${ADDRESSES} texts.`);
    const doors = { CLI: cli.cpu, "HTTP NDJSON": server.cpuSeconds() - started };
    const correction = await medianSeconds(corrections, async (example) => {
      await client.call("POST", "/examples", example);
      await client.tag(example.text);
    });
    return { doors, correction };
  });
}

export async function* bulk(rig: Rig): AsyncGenerator<Row> {
  const { db, examples, usage, texts } = await rig.taught(USUAL_SIZE);
  const file = rig.saveTexts(texts.records(ADDRESSES));
  // One after the other, as the server and its client already take both cores.
  const { doors, correction } = await timeDoors(db, file, texts.originals.slice(0, CORRECTIONS));
  const { training, tagging } = await rig.crf(examples, [file]);
  for (const [door, cpu] of Object.entries(doors)) {
    const ratio = tagging[0] / cpu;
    const rates = { fragtag: perSecond(ADDRESSES / cpu), CRF: perSecond(ADDRESSES / tagging[0]) };
    yield {
      table: TAGGING,
      measure: `${door}, ${whole(ADDRESSES)} addresses`,
      cells: { ...rates, ...atLeast(ratio, FLOOR, 10) },
      bar: { label: `${door}, addresses`, ratio, floor: FLOOR },
    };
  }
  yield learningRow(`CLI to disk, ${USUAL}`, usage.cpu, training);
  yield correctionRow(`HTTP to disk, ${USUAL}`, correction, training);
}

export async function* threads(rig: Rig): AsyncGenerator<Row> {
  const { db, texts } = await rig.taught(USUAL_SIZE);
  const file = rig.saveTexts(texts.records(LARGE_FILE));
  const args = ["tag", file, "-c", USUAL, "--db", db];
  const [one, two] = [LARGE_FILE / (await runCliOn("0", args)).wall, LARGE_FILE / (await runCliOn("0,1", args)).wall];
  yield {
    table: OTHER_PEERS,
    measure: `CLI on 2 cores against 1, ${whole(LARGE_FILE)} addresses`,
    cells: { fragtag: perSecond(two), peer: perSecond(one), ...atLeast(two / one, 1.6, 1.9) },
  };
}
