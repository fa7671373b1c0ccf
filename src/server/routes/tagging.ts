import { z } from "zod";
import type { Collection } from "../../collection/collection.ts";
import { inSlices } from "../../collection/slices.ts";
import { storesResults, tagEach } from "../../collection/tagging.ts";
import type { TagOptions } from "../../collection/types.ts";
import { TEXT_FORMATS } from "../../formats/detect.ts";
import { openTexts, rowsOf, type TextInput } from "../../formats/read-texts.ts";
import { type BadRow, isBadRow, type TextRow } from "../../formats/rows.ts";
import { toJsonLines } from "../../formats/write-records.ts";
import type { TableShape } from "../../formats/write-table.ts";
import type { TaggedRecord } from "../../text/record.ts";
import { type Api, COLLECTION } from "../api.ts";
import { bodyChunks, NDJSON } from "../body.ts";
import { type Access, requireWrite } from "../guard.ts";
import { SERVER_LIMITS } from "../limits.ts";
import { carried, fileQuery, recordSchema, tagQuery } from "../schemas.ts";
import { inPlace, Streamed } from "../streaming.ts";

const tag = "Tagging";
const CSV = "text/csv; charset=utf-8";

type Rows = (TextRow | BadRow)[];
/** Records for the rows of a piece, in batches. Each batch is used up before the next is asked for. */
type TagRows = (rows: Rows) => AsyncIterable<Iterable<TaggedRecord | BadRow>>;

export function addTaggingRoutes(api: Api): void {
  const { telemetry } = api;

  function checkAccess(access: Access, options: TagOptions): void {
    if (storesResults(options)) requireWrite(access);
  }

  function* counted(records: Iterable<TaggedRecord | BadRow>): Generator<TaggedRecord | BadRow> {
    for (const record of records) {
      if (!isBadRow(record)) telemetry.tagged(record.confidence);
      yield record;
    }
  }

  function rowTagger(collection: Collection, options: TagOptions): TagRows {
    return async function* (rows) {
      // A batch that stores something costs a commit, so those stay whole.
      if (storesResults(options))
        yield counted(await inPlace(rows, (good: TextRow[]) => collection.tagBatch(good, options)));
      else for await (const run of inSlices(rows)) yield counted(tagEach(await collection.model(), run, options));
    };
  }

  api.route({
    method: "post",
    path: `${COLLECTION}/tag`,
    tag,
    summary: "Tag a text, or a stream of them",
    description:
      "With NDJSON, records stream out while lines stream in, so the client must read while it writes. " +
      "A bad line gives `{line, error}` in its place. Without `learn` or `review`, nothing is stored.",
    access: "read",
    query: tagQuery,
    body: z
      .object({ text: z.string(), ...carried, explain: z.boolean().optional() })
      .meta({ example: { text: "25 St Nicholas Street Ipswich IP1 1TW" } }),
    reply: recordSchema,
    frequent: true,
    async handle({ collection, param, query, body, access }) {
      checkAccess(access, query);
      const target = api.workspace.known(param("name")) ?? (await collection());
      const record = await target.tag(body, body.explain ? { ...query, explain: true } : query);
      telemetry.tagged(record.confidence);
      return record;
    },
    async handleLines({ collection, query, incoming, access }) {
      checkAccess(access, query);
      const tagRows = rowTagger(await collection(), query);
      const { pieces } = await openTexts(bodyChunks(incoming), { format: "jsonl" });
      return asJsonLines(pieces, tagRows);
    },
  });

  api.route({
    method: "post",
    path: `${COLLECTION}/tag/file`,
    tag,
    summary: "Tag a file: plain lines, JSON, JSON Lines, CSV or TSV",
    description:
      "The reply starts once the whole file has arrived, which suits browsers. CSV output keeps the file's columns " +
      "and adds one for each type; a row that cannot be tagged has those empty.",
    access: "read",
    query: tagQuery.extend({
      ...fileQuery,
      input: z.enum(TEXT_FORMATS).optional(),
      output: z.enum(["jsonl", "csv"]).optional(),
    }),
    upload: true,
    produces: [NDJSON, "text/csv"],
    async handle({ collection, query, incoming, access }) {
      checkAccess(access, query);
      const target = await collection();
      const file: Buffer[] = [];
      for await (const chunk of bodyChunks(incoming, SERVER_LIMITS.fileBytes)) file.push(chunk);
      const { table, pieces } = await openTexts(file, { ...query, format: query.input });
      const tagRows = rowTagger(target, query);
      if (query.output !== "csv") return new Streamed(NDJSON, asJsonLines(pieces, tagRows));
      const types = (await target.model()).types().map(({ type }) => type);
      return new Streamed(CSV, asTable(pieces, tagRows, { table, types, delimiter: "," }));
    },
  });
}

async function* asJsonLines(pieces: TextInput["pieces"], tagRows: TagRows): AsyncGenerator<Uint8Array> {
  for await (const piece of pieces) for await (const records of tagRows(rowsOf(piece))) yield toJsonLines(records);
}

async function* asTable(pieces: TextInput["pieces"], tagRows: TagRows, shape: TableShape): AsyncGenerator<string> {
  const { tableHeader, tableRows } = await import("../../formats/write-table.ts");
  let started: TableShape | undefined;
  for await (const piece of pieces) {
    const rows = rowsOf(piece);
    if (rows.length === 0) continue;
    if (!started) {
      started = { ...shape, withId: rows.some((row) => !isBadRow(row) && row.id !== undefined) };
      yield tableHeader(started);
    }
    const unwritten = rows.values();
    for await (const records of tagRows(rows)) yield tableRows(started, unwritten, records);
  }
  if (!started) yield tableHeader(shape);
}
