/** One text a request, against a bare validated Hono route. */
import { Client } from "../client.ts";
import { type Server, withBareServer, withServer } from "../processes.ts";
import { atLeast, perSecond, type Row } from "../report.ts";
import { type Rig, USUAL, USUAL_SIZE } from "../rig.ts";
import { median } from "../timing.ts";
import { OTHER_PEERS } from "./starters.ts";

const REQUESTS = 15_000;
/** The servers take turns. The first round is the warm-up. */
const ROUNDS = 4;

async function rateOn(server: Server, texts: string[]): Promise<number> {
  const before = server.cpuSeconds();
  await new Client(server, USUAL).flood(texts);
  return texts.length / (server.cpuSeconds() - before);
}

export async function* single(rig: Rig): AsyncGenerator<Row> {
  const { db, texts } = await rig.taught(USUAL_SIZE);
  const rounds: number[][] = [];
  await withServer(db, (server) =>
    withBareServer(async (bare) => {
      while (rounds.length < ROUNDS) {
        const round = texts.records(REQUESTS);
        rounds.push([await rateOn(server, round), await rateOn(bare, round)]);
      }
    }),
  );
  const [rate, bareRate] = [0, 1].map((side) => median(rounds.slice(1).map((round) => round[side])));
  yield {
    table: OTHER_PEERS,
    measure: "single `POST /tag` against a bare Hono route",
    cells: { fragtag: perSecond(rate), peer: perSecond(bareRate), ...atLeast(rate / bareRate, 0.7, 0.9) },
  };
}
