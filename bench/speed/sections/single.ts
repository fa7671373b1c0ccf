/** One text a request, against a bare validated Hono route. */
import { Client } from "../client.ts";
import { type Server, withBareServer, withServer } from "../processes.ts";
import { atLeast, perSecond, type Row } from "../report.ts";
import { type Rig, USUAL, USUAL_SIZE } from "../rig.ts";
import type { Texts } from "../texts.ts";
import { median } from "../timing.ts";
import { OTHER_PEERS } from "./starters.ts";

const REQUESTS = 10_000;
/** The servers take turns. The first round is the warm-up. */
const ROUNDS = 4;

async function compare(servers: Server[], texts: Texts, connections: number): Promise<Row> {
  const rates = servers.map((): number[] => []);
  for (let round = 0; round < ROUNDS; round++) {
    const sent = texts.records(REQUESTS);
    for (const [side, server] of servers.entries()) {
      const before = server.cpuSeconds();
      await new Client(server, USUAL).flood(sent, connections);
      if (round > 0) rates[side].push(REQUESTS / (server.cpuSeconds() - before));
    }
  }
  const [rate, bareRate] = rates.map(median);
  return {
    table: OTHER_PEERS,
    measure: `single \`POST /tag\` against a bare Hono route, ${connections} at a time`,
    cells: { fragtag: perSecond(rate), peer: perSecond(bareRate), ...atLeast(rate / bareRate, 0.7, 0.9) },
  };
}

export async function* single(rig: Rig): AsyncGenerator<Row> {
  const { db, texts } = await rig.taught(USUAL_SIZE);
  yield* await withServer(db, (server) =>
    withBareServer(async (bare) => [await compare([server, bare], texts, 16), await compare([server, bare], texts, 1)]),
  );
}
