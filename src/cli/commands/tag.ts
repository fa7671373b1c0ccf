import { availableParallelism } from "node:os";
import { type Command, Option } from "commander";
import type { Collection } from "../../collection/collection.ts";
import { storesResults } from "../../collection/tagging.ts";
import { LEARN_MODES, type TagOptions } from "../../collection/types.ts";
import { TEXT_FORMATS, type TextFormat } from "../../formats/detect.ts";
import { InputFile } from "../input.ts";
import { addNatsTagOptions } from "../nats-options.ts";
import {
  addFileOptions,
  type CollectionOptions,
  collectionCommand,
  type FileOptions,
  wholeNumber,
} from "../options.ts";
import { isForReading, note, paint, write } from "../output.ts";
import type { NatsTagOptions } from "../tagging/nats.ts";
import type { TagFileOptions } from "../tagging/tag-file.ts";
import { recordLines, teachingCommand } from "../views/record.ts";
import { count } from "../views/text.ts";
import { withCollection } from "../workspace.ts";

interface Options extends CollectionOptions, FileOptions<TextFormat>, TagOptions {
  text?: string;
  output?: "jsonl" | "csv" | "tsv";
  bom?: boolean;
  nats?: string;
  threads?: number;
}

/** The options with their defaults filled in. */
type Settled = CollectionOptions & TagFileOptions;

/** By default no more than this: one thread reads and writes for all, and each holds a copy of the model. */
const USEFUL_THREADS = 16;
const MOST_THREADS = 256;

export const command = collectionCommand("tag", "Tag texts: one output record for each input record, in order", [
  'tag -c address-uk --text "25 St Nicholas Street Ipswich IP1 1TW" --explain',
  "tag addresses.txt -c address-us > tagged.jsonl",
  "tag shops.csv -c address-uk --column address --output csv > tagged.csv",
  "tag posts.jsonl -c forum --review > tagged.jsonl",
])
  .argument("[file]", "plain lines, JSON Lines, JSON, CSV or TSV (default: stdin)")
  .option("--text <text>", "tag this one text")
  .addOption(
    new Option("--output <format>", "a table keeps your columns, and adds one for each type")
      .choices(["jsonl", "csv", "tsv"])
      .conflicts("pretty"),
  )
  .option("--bom", "start a table with a byte-order mark, which Excel needs to read UTF-8")
  .option("--explain", "add each span's terminals, closest rule, edits and rivals")
  .addOption(new Option("--learn <mode>", "keep results as automatic examples").choices(LEARN_MODES).default("off"))
  .option("--review", "add doubtful texts to the review queue")
  .addOption(
    new Option("--threads <n>", `the most to use for a large input; else one a core, up to ${USEFUL_THREADS}`)
      .env("FRAGTAG_THREADS")
      .argParser(wholeNumber(1, MOST_THREADS)),
  );

addFileOptions(command, TEXT_FORMATS);
addNatsTagOptions(command).action(async (path: string | undefined, options: Options, self: Command) => {
  if (path !== undefined && options.text !== undefined) self.error("error: give a file or --text, not both");
  if (options.explain && (options.output ?? "jsonl") !== "jsonl") {
    self.error("error: a table has no room for --explain");
  }
  const settled: Settled = {
    ...options,
    output: options.output ?? (isForReading(options) ? "pretty" : "jsonl"),
    threads: options.threads ?? Math.min(availableParallelism(), USEFUL_THREADS),
  };
  if (options.nats) {
    const { tagOnWorkers } = await import("../tagging/nats.ts");
    return tagOnWorkers(path ?? "-", settled as Settled & NatsTagOptions);
  }
  return withCollection(options, async (collection) => {
    await collection.settle();
    const before = storesResults(options) ? await collection.info() : undefined;
    if (options.text === undefined) await tagFile(collection, path ?? "-", settled);
    else await tagText(collection, options.text, settled);
    if (!before) return;
    const { automatic, queued } = await collection.info();
    const learned =
      options.learn === "off" ? "" : `Learned ${count(automatic - before.automatic, "automatic example")}. `;
    note(`${learned}The review queue holds ${count(queued, "text")}.`);
  });
});

// The readers and writers of files are loaded only when needed, which spares one text some 50 modules.

async function tagText(collection: Collection, text: string, options: Settled): Promise<void> {
  const record = await collection.tag(text, options);
  if (options.output === "jsonl") return write(`${JSON.stringify(record)}\n`);
  if (options.output !== "pretty") {
    const [{ startOutput }, { render }] = [await import("../tagging/print.ts"), await import("../tagging/render.ts")];
    return write(render([{ line: 1, text }], [record], await startOutput(collection, {}, options)).output);
  }
  const where = ["-c", collection.name, ...(command.getOptionValueSource("db") === "cli" ? ["--db", options.db] : [])];
  const advice = ["", paint.dim("To correct it, edit the spans and run:"), teachingCommand(record, where)];
  await write(`${[...recordLines(record), ...(options.explain ? advice : [])].join("\n")}\n`);
}

async function tagFile(collection: Collection, path: string, options: Settled): Promise<void> {
  const file = new InputFile(path);
  await (await import("../tagging/tag-file.ts")).tagFile(collection, file, options);
}
