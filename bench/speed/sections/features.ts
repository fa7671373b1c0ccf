/** The wall time of each feature through each door, on a small collection and the usual one. */
import { createReadStream } from "node:fs";
import { writeFile } from "node:fs/promises";
import type { Example } from "../../../src/text/record.ts";
import { Client } from "../client.ts";
import { runCli, runNode, withServer } from "../processes.ts";
import { duration, type Row, whole } from "../report.ts";
import { fragtag, LIBRARY, type Rig, USUAL, USUAL_SIZE } from "../rig.ts";
import { medianSeconds, wallSeconds } from "../timing.ts";
import { serverStart } from "./footprint.ts";

const SMALL_SIZE = 100;
const CALLS = 100;
const CLI_CALLS = 1;
const TYPE = "postcode";
const PAIR = { source: "street_address", target: "name" };

interface Door {
  calls: number;
  tag(text: string): Promise<unknown>;
  membership(text: string): Promise<unknown>;
  overlap(): Promise<unknown>;
  regex(): Promise<unknown>;
  import(): Promise<unknown>;
  learn(example: Example): Promise<unknown>;
  forget(id: number): Promise<unknown>;
}

type Times = Record<string, number>;
type Timer = (door: Door) => Promise<Times>;

async function timeDoor(door: Door, examples: Example[]): Promise<Times> {
  const some = examples.slice(0, door.calls);
  return {
    tag: await medianSeconds(some, ({ text }) => door.tag(text)),
    membership: await medianSeconds(some, ({ text }) => door.membership(text)),
    overlap: await wallSeconds(() => door.overlap()),
    regex: await wallSeconds(() => door.regex()),
    import: await wallSeconds(() => door.import()),
    learn: await medianSeconds(some, (example) => door.learn(example)),
    forget: await wallSeconds(() => door.forget(1)),
  };
}

async function library(db: string, exported: string, time: Timer): Promise<Times> {
  const opening = `const { Workspace } = await import(${JSON.stringify(LIBRARY)});
    await (await new Workspace(${JSON.stringify(db)}).collection("${USUAL}")).tag("1 Mill Lane");`;
  const { wall } = await runNode("--input-type=module", "--eval", opening);
  const workspace = new fragtag.Workspace(db);
  const collection = await workspace.collection(USUAL);
  await writeFile(exported, fragtag.writeCollection(await collection.export()));
  const times = await time({
    calls: CALLS,
    tag: (text) => collection.tag(text),
    membership: (text) => collection.score(text),
    overlap: () => collection.overlap(PAIR.source, PAIR.target),
    regex: () => collection.learnRegex(TYPE),
    import: async () => workspace.import(await fragtag.readCollection(createReadStream(exported)), { name: "copy" }),
    learn: (example) => collection.learn(example),
    forget: (id) => collection.forget(id),
  });
  await workspace.close({ wait: false });
  return { ...times, "start-up": wall };
}

async function cli(db: string, exported: string, time: Timer): Promise<Times> {
  const run = (...args: string[]) => runCli(...args, "-c", USUAL, "--db", db);
  const spansOf = ({ text, spans }: Example) =>
    spans.flatMap(({ start, end, label }) => ["--span", `${label}=${[...text].slice(start, end).join("")}`]);
  const times = await time({
    calls: CLI_CALLS,
    tag: (text) => run("tag", "--text", text),
    membership: (text) => run("score", text),
    overlap: () => run("overlap", PAIR.source, PAIR.target),
    regex: () => run("regex", "--type", TYPE),
    import: () => runCli("import", exported, "-c", "copy", "--db", db),
    learn: (example) => run("learn", "--text", example.text, ...spansOf(example)),
    forget: (id) => run("forget", String(id)),
  });
  return { ...times, "start-up": times.tag };
}

async function http(db: string, exported: string, time: Timer): Promise<Times> {
  const startUp = await serverStart(db, "1 Mill Lane");
  const times = await withServer(db, (server) => {
    const client = new Client(server, USUAL);
    return time({
      calls: CALLS,
      tag: (text) => client.tag(text),
      membership: (text) => client.call("POST", "/membership", { text }),
      overlap: () => client.call("POST", "/overlap", PAIR),
      regex: () => client.learnRegex(TYPE),
      import: () => new Client(server, "copy").stream("POST", "/import", createReadStream(exported)),
      learn: (example) => client.call("POST", "/examples", example),
      forget: (id) => client.call("DELETE", `/examples/${id}`),
    });
  });
  return { ...times, "start-up": startUp };
}

export async function* features(rig: Rig): AsyncGenerator<Row> {
  for (const size of [SMALL_SIZE, USUAL_SIZE]) {
    // The library goes first, and writes the export that all three import.
    const exported = rig.newPath("jsonl");
    for (const [name, door] of Object.entries({ library, CLI: cli, HTTP: http })) {
      const { db, texts } = await rig.taught(size);
      const times = await door(db, exported, (opened) => timeDoor(opened, texts.originals));
      const cells = Object.fromEntries(Object.entries(times).map(([feature, time]) => [feature, duration(time)]));
      yield { table: "Each feature through each door", measure: `${name}, ${whole(size)} examples`, cells };
    }
  }
}
