import { type Chunks, peek, readChunks } from "./chunks.ts";
import { detectFormat, type ExampleFormat } from "./detect.ts";
import { invalid } from "./json.ts";
import { aboutItem, readJsonItems } from "./json-items.ts";
import { looksLikeConll, readConll } from "./labels/conll.ts";
import { exampleRow, type LabelOptions } from "./labels/example-row.ts";
import { jsonExamples } from "./labels/json-record.ts";
import { type LineBlock, mapLines, readLineBlocks } from "./lines.ts";
import { type BadRow, type Bytes, type ExampleRow, isBadRow } from "./rows.ts";

export interface ExampleOptions extends LabelOptions {
  /** Default: from `name`'s extension and the first line. Each tool's JSON is told apart by its keys. */
  format?: ExampleFormat;
  /** The file's name. */
  name?: string;
  /** A WHATWG label. A byte-order mark overrides it. Default: UTF-8. */
  encoding?: string;
}

type Batch = (ExampleRow | BadRow)[];

/** The examples of a file in any label format, in batches. A row that cannot be used is a `BadRow` in its place. */
export async function* readExamples(source: Bytes, options: ExampleOptions = {}): AsyncGenerator<Batch> {
  const text = readChunks(source, options.encoding);
  const { format, chunks } = options.format ? { format: options.format, chunks: text } : await detect(text, options);
  for await (const batch of await readFormat(format, chunks, options)) if (batch.length > 0) yield batch;
}

async function detect(text: Chunks, options: ExampleOptions): Promise<{ format: ExampleFormat; chunks: Chunks }> {
  const first = await peek(text, 1);
  const format = detectFormat(first.head, options.name, options.column !== undefined);
  if (format !== "lines" && format !== "tsv") return { format, chunks: first.chunks };
  // CoNLL has no extension of its own: it is saved as .txt and .tsv, or with none.
  const { head, chunks } = await peek(first.chunks, 20);
  if (options.column === undefined && looksLikeConll(head)) return { format: "conll", chunks };
  const isXml = /^\s*<\?xml\s/.test(head) || (options.type === undefined && /^\s*<[\p{L}!]/u.test(head));
  return { format: isXml ? "xml" : format, chunks };
}

async function readFormat(format: ExampleFormat, chunks: Chunks, options: LabelOptions): Promise<AsyncIterable<Batch>> {
  switch (format) {
    case "lines":
      return readByLine(chunks, (block) => mapLines(block, (text, line) => plainExample(text, line, options)));
    case "jsonl":
      return readByLine(chunks, (block) => mapLines(block, (text, line) => jsonExamples(text, line, options)).flat());
    case "json":
      return readByItem(chunks, options);
    case "conll":
      return readConll(chunks, options);
    case "xml":
      return (await import("./labels/parserator.ts")).readParserator(chunks, options);
    default:
      return (await import("./labels/field-table.ts")).readFieldTable(chunks, options);
  }
}

function plainExample(text: string, line: number, options: LabelOptions): ExampleRow | BadRow {
  if (options.type !== undefined) return exampleRow(line, () => ({ text }), options);
  throw invalid("Plain lines carry no labels. Pass --type to teach each line as one fragment, or --input FORMAT.");
}

async function* readByLine(chunks: Chunks, read: (block: LineBlock) => Batch): AsyncGenerator<Batch> {
  for await (const block of readLineBlocks(chunks)) yield isBadRow(block) ? [block] : read(block);
}

async function* readByItem(chunks: Chunks, options: LabelOptions): AsyncGenerator<Batch> {
  for await (const items of readJsonItems(chunks)) {
    yield items.flatMap((item) =>
      jsonExamples(item.source, item.line, options).map((row) =>
        isBadRow(row) ? { ...row, error: aboutItem(item, row.error) } : row,
      ),
    );
  }
}
