import { setImmediate } from "node:timers/promises";
import { isRefusal } from "../../collection/checks.ts";
import type { Collection } from "../../collection/collection.ts";
import type { TagOptions } from "../../collection/types.ts";
import { type Piece, rowsOf } from "../../formats/read-texts.ts";
import { isBadRow, type TextRow } from "../../formats/rows.ts";
import type { InputFile } from "../input.ts";
import { write } from "../output.ts";
import type { Progress } from "../progress.ts";
import { count } from "../views/text.ts";
import { type Layout, type Rendered, render, type TagSettings } from "./render.ts";
import { TagThreads } from "./threads.ts";

export type Print = (rendered: Rendered) => Promise<void>;

/** Writes each piece's records, reports its bad rows, and shows how far the file has come. */
export function printer(file: InputFile, progress?: Progress): Print {
  const started = performance.now();
  let total = 0;
  return ({ output, rows, bad }) => {
    for (const row of bad) file.report(row);
    total += rows;
    const rate = Math.round((total * 1000) / (performance.now() - started));
    progress?.update(file.done, `${count(total, "text")}, ${count(rate, "text")} a second`);
    return write(output);
  };
}

/** Tags pieces on several threads, and prints each as soon as all before it are printed. */
export async function tagInParallel(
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
      last = Promise.all([threads.tag(piece), last]).then(([rendered]) => print(rendered));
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
export async function tagAndStore(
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
