/** Start-up time and memory. */
import { Client } from "../client.ts";
import { runCli, type Usage, withServer } from "../processes.ts";
import { atMost, duration, megabytes, type Row, whole } from "../report.ts";
import { LARGE_SIZE, type Rig, USUAL, USUAL_SIZE } from "../rig.ts";
import { toJsonLines } from "../texts.ts";
import { median } from "../timing.ts";

const table = "Start-up and memory";
const STARTS = 5;
const CHUNK_LINES = 1_000;

/** Seconds from starting a server to its first record. */
export function serverStart(db: string, text: string): Promise<number> {
  const started = performance.now();
  return withServer(db, async (server) => {
    await new Client(server, USUAL).tag(text);
    return (performance.now() - started) / 1000;
  });
}

export async function* start(rig: Rig): AsyncGenerator<Row> {
  const { db, texts } = await rig.taught(LARGE_SIZE);
  const starts: number[] = [];
  const runs: Usage[] = [];
  for (const text of texts.records(STARTS)) {
    starts.push(await serverStart(db, text));
    runs.push(await runCli("tag", "-c", "address-uk", "--db", rig.newPath("db"), "--text", text));
  }
  const server = `server start to first record, ${whole(LARGE_SIZE)} examples`;
  yield { table, measure: server, cells: atMost(median(starts), duration, 2, 0.5) };
  const cli = "cold `fragtag tag -c address-uk --text`";
  yield { table, measure: `${cli}, time`, cells: atMost(median(runs.map((run) => run.wall)), duration, 0.5) };
  yield { table, measure: `${cli}, memory`, cells: atMost(median(runs.map((run) => run.megabytes)), megabytes, 150) };
}

export async function* memory(rig: Rig, streamed: number): AsyncGenerator<Row> {
  const { db, texts } = await rig.taught(USUAL_SIZE);
  const peaks = await withServer(db, async (server) => {
    const after = new Map<number, number>();
    function* chunks() {
      for (let sent = 0; sent < streamed; sent += CHUNK_LINES) {
        if (after.size === 0 && sent >= streamed / 5) after.set(sent, server.peakMegabytes());
        yield toJsonLines(texts.records(CHUNK_LINES).map((text) => ({ text })));
      }
    }
    const lines = await new Client(server, USUAL).stream("POST", "/tag", chunks());
    return after.set(lines, server.peakMegabytes());
  });
  for (const [lines, peak] of peaks) {
    const measure = `server's peak memory, ${whole(lines)} lines into a stream`;
    yield { table, measure, cells: atMost(peak, megabytes, 300, 150) };
  }
}
