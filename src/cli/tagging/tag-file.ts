import { setImmediate } from "node:timers/promises";
import { isRefusal } from "../../collection/checks.ts";
import type { Collection } from "../../collection/collection.ts";
import { storesResults } from "../../collection/tagging.ts";
import type { TagOptions } from "../../collection/types.ts";
import type { TextFormat } from "../../formats/detect.ts";
import { openTexts, type Piece, rowsOf } from "../../formats/read-texts.ts";
import { isBadRow, type TextRow } from "../../formats/rows.ts";
import type { InputFile } from "../input.ts";
import type { FileOptions } from "../options.ts";
import { withProgress } from "../progress.ts";
import { type Print, type PrintOptions, printer, startOutput } from "./print.ts";
import { type Layout, render, type TagSettings } from "./render.ts";
import { TagThreads } from "./threads.ts";

export interface TagFileOptions extends FileOptions<TextFormat>, TagOptions, PrintOptions {
  threads: number;
}

export async function tagFile(collection: Collection, file: InputFile, options: TagFileOptions): Promise<void> {
  const input = await file.naming(openTexts(file, { ...options, format: options.input, name: file.path }));
  const pieces = file.namingEach(input.pieces);
  const layout = await startOutput(collection, input, options);
  await withProgress((progress) => {
    // Records scrolling past are progress enough, and would tear the bar.
    const print = printer(file, process.stdout.isTTY ? undefined : progress);
    if (storesResults(options)) return tagAndStore(collection, pieces, { ...options, layout }, print);
    const threads = layout === "pretty" ? 1 : options.threads;
    return tagInParallel(collection, { file, pieces }, { layout, explain: options.explain, threads }, print);
  });
}

/** Tags pieces on several threads, and prints each as soon as all before it are printed. */
async function tagInParallel(
  collection: Collection,
  input: { file: InputFile; pieces: AsyncIterable<Piece> },
  settings: TagSettings & { threads: number },
  print: Print,
): Promise<void> {
  const { file, pieces } = input;
  const threads = new TagThreads(await collection.model(), settings, settings.threads);
  const unprinted: Promise<void>[] = [];
  let last = Promise.resolve();
  try {
    for await (const piece of pieces) {
      await threads.expect(file.size ?? file.bytesRead, file.size !== undefined);
      last = Promise.all([threads.tag(piece), last]).then(([rendered]) =>
        print(rendered).then(() => threads.release(rendered)),
      );
      last.catch(() => {}); // it is awaited below, perhaps some pieces later
      unprinted.push(last);
      while (unprinted.length >= threads.window) await unprinted.shift();
      // Other threads' results arrive only between turns of the event loop.
      await setImmediate();
    }
  } finally {
    await last.finally(() => threads.close());
  }
}

/** With `learn` or `review`, each text can change the collection, so they go through it one by one. */
async function tagAndStore(
  collection: Collection,
  pieces: AsyncIterable<Piece>,
  options: TagOptions & { layout: Layout },
  print: Print,
): Promise<void> {
  for await (const piece of pieces) {
    const rows = rowsOf(piece);
    const texts = rows.filter((row): row is TextRow => !isBadRow(row));
    const results = await collection.tagBatch(texts, options);
    let next = 0;
    const records = rows.map((row) => {
      if (isBadRow(row)) return row;
      const result = results[next++];
      return isRefusal(result) ? { line: row.line, error: result.error } : result;
    });
    await print(render(rows, records, options.layout));
  }
}
