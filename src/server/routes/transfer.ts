import { z } from "zod";
import { readCollection, writeCollection } from "../../formats/collection-export.ts";
import { readExamples } from "../../formats/read-examples.ts";
import { isBadRow } from "../../formats/rows.ts";
import { EXAMPLE_OUTPUTS, writeExamples } from "../../formats/write-examples.ts";
import { type Api, COLLECTION } from "../api.ts";
import { bodyChunks, NDJSON } from "../body.ts";
import { SERVER_LIMITS } from "../limits.ts";
import { collectionSchema, flag } from "../schemas.ts";
import { inChunks, Streamed } from "../streaming.ts";
import { FileReport, fileReportSchema, labelFileQuery } from "./examples.ts";

const TEXT = "text/plain; charset=utf-8";

const scores = { precision: z.number(), recall: z.number(), f1: z.number(), support: z.int() };
const spans = z.array(z.object({ start: z.int(), end: z.int(), label: z.string(), text: z.string() }));
const evaluation = {
  ...scores,
  records: z.int(),
  exact: z.number().describe("The share of records with every span right."),
  types: z.array(z.object({ type: z.string(), ...scores })),
  misses: z.array(z.object({ text: z.string(), confidence: z.number(), missing: spans, extra: spans })),
};

export function addTransferRoutes(api: Api): void {
  api.route({
    method: "get",
    path: `${COLLECTION}/export`,
    tag: "Collections",
    summary: "Export the whole collection, its examples, or its grammars",
    access: "read",
    query: z.object({ format: z.enum(["collection", ...EXAMPLE_OUTPUTS, "grammar"]).default("collection") }),
    produces: [NDJSON, "text/plain"],
    async handle({ collection, query: { format }, outgoing }) {
      api.files.take(outgoing);
      const source = await collection();
      if (format === "grammar") return new Streamed(TEXT, inChunks([await source.notation()]));
      const data = await source.export();
      const lines = format === "collection" ? writeCollection(data) : writeExamples(data.examples, format);
      return new Streamed(format === "conll" ? TEXT : NDJSON, inChunks(lines));
    },
  });

  api.route({
    method: "post",
    path: `${COLLECTION}/import`,
    tag: "Collections",
    summary: "Import an exported collection under this name, whole or not at all",
    access: "write",
    query: z.object({ replace: flag.describe("Erases a collection that has the name already.") }),
    upload: true,
    reply: collectionSchema,
    async handle({ param, query, incoming }) {
      const data = await readCollection(bodyChunks(incoming, SERVER_LIMITS.fileBytes));
      return (await api.workspace.import(data, { name: param("name"), replace: query.replace })).info();
    },
  });

  api.route({
    method: "post",
    path: `${COLLECTION}/evaluate`,
    tag: "Examples",
    summary: "Measure the collection against a file of labels, without learning from it",
    description: "Gives precision, recall and F1 for each type, the exact records, and the misses.",
    access: "read",
    query: labelFileQuery,
    upload: true,
    reply: fileReportSchema.extend(evaluation),
    async handle({ collection, query, incoming }) {
      const target = await collection();
      const report = new FileReport();
      const file = bodyChunks(incoming, SERVER_LIMITS.fileBytes);
      async function* examples() {
        for await (const rows of readExamples(file, await report.readOptions(query, target))) {
          for (const row of rows) {
            if (isBadRow(row)) report.add(row);
            else yield row.example;
          }
        }
      }
      return { ...(await target.evaluate(examples())), ...report };
    },
  });
}
