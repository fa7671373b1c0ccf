import { onTestFinished } from "vitest";
import { addresses, toNdjson } from "../support/addresses.ts";
import { Client } from "./client.ts";
import { Rig } from "./rig.ts";

/** A rig whose processes and files go when the test ends. */
export function newRig(): Rig {
  const rig = new Rig();
  onTestFinished(() => rig.close());
  return rig;
}

/** NATS, a writer whose collection `places` is taught and published, workers, and a client. */
export async function startCluster(rig: Rig, workerCount: number, config?: string) {
  await rig.startNats(config);
  const starting = Array.from({ length: workerCount }, () => rig.startWorker());
  const [writer, ...workers] = await Promise.all([rig.startWriter(), ...starting]);
  await writer.send("PUT", "places", {});
  await writer.send("POST", "places/examples", toNdjson(addresses(40)));
  const version = await writer.published("places");
  return { rig, writer, workers, version, client: await Client.connect(rig) };
}

export const labelsOf = (record: { spans: { label: string }[] }) => record.spans.map(({ label }) => label);
