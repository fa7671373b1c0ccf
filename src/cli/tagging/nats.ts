/** `fragtag tag --nats`: the same input and output as local tagging, with the workers in between. */
import { Job, type JobOptions } from "../../cluster/job.ts";
import { RowSender, type TaggedRows } from "../../cluster/row-sender.ts";
import { FragtagError } from "../../errors.ts";
import { openTexts, type Piece, rowsOf } from "../../formats/read-texts.ts";
import { checkText } from "../../text/example.ts";
import { InputFile } from "../input.ts";
import { note, write } from "../output.ts";
import { withProgress } from "../progress.ts";
import { type Print, printer, startOutput } from "./print.ts";
import { type Layout, type Rendered, render } from "./render.ts";
import type { TagFileOptions } from "./tag-file.ts";

/** Batches sent and not yet printed. It bounds the memory, and how many workers one file can keep busy. */
const WINDOW = 64;

export type NatsTagOptions = TagFileOptions & Omit<JobOptions, "onNote"> & { text?: string };

export async function tagOnWorkers(path: string, options: NatsTagOptions): Promise<void> {
  if (options.learn !== "off") {
    throw new FragtagError("invalid", "Workers cannot learn. Leave out --learn, or --nats and FRAGTAG_NATS.");
  }
  const source = options.text ?? new InputFile(path);
  const job = await Job.start({ ...options, onNote: (message) => note(message, "yellow") });
  try {
    await (typeof source === "string" ? tagText(job, source, options) : tagFile(job, source, options));
  } finally {
    await job.close();
  }
}

const typesOf = (job: Job) => ({ model: async () => ({ types: () => job.types().map((type) => ({ type })) }) });

async function tagText(job: Job, text: string, options: NatsTagOptions): Promise<void> {
  checkText(text);
  const [sent] = new RowSender(job).send([{ line: 1, text }]);
  const tagged = await sent;
  const { output, bad } = toRendered(tagged, await startOutput(typesOf(job), {}, options));
  if (bad.length > 0) throw new FragtagError("invalid", bad[0].error);
  await write(output);
}

async function tagFile(job: Job, file: InputFile, options: NatsTagOptions): Promise<void> {
  const input = await file.naming(openTexts(file, { ...options, format: options.input, name: file.path }));
  const layout = await startOutput(typesOf(job), input, options);
  await withProgress((progress) => {
    const print = printer(file, process.stdout.isTTY ? undefined : progress);
    return tagInOrder(new RowSender(job), file.namingEach(input.pieces), layout, print);
  });
}

async function tagInOrder(sender: RowSender, pieces: AsyncIterable<Piece>, layout: Layout, print: Print) {
  const unprinted: Promise<void>[] = [];
  let last = Promise.resolve();
  let hasFailed = false;
  try {
    for await (const piece of pieces) {
      if (hasFailed) break;
      for (const sent of sender.send(rowsOf(piece))) {
        sent.catch(() => {}); // a failure waits its turn, so that all before it is printed
        last = last.then(async () => print(toRendered(await sent, layout)));
        last.catch(() => (hasFailed = true));
        if (unprinted.push(last) >= WINDOW) await unprinted.shift();
      }
    }
  } finally {
    await last;
  }
}

function toRendered({ rows, lines, records }: TaggedRows, layout: Layout): Rendered {
  return layout === "jsonl" && lines ? { output: lines, rows: rows.length, bad: [] } : render(rows, records(), layout);
}
