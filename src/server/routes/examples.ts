import { z } from "zod";
import type { Collection } from "../../collection/collection.ts";
import { FragtagError } from "../../errors.ts";
import { EXAMPLE_FORMATS } from "../../formats/detect.ts";
import { OFFSET_UNITS } from "../../formats/labels/offset-units.ts";
import { type ExampleOptions, readExamples } from "../../formats/read-examples.ts";
import { type BadRow, type ExampleRow, isBadRow } from "../../formats/rows.ts";
import { type Api, COLLECTION } from "../api.ts";
import { bodyChunks } from "../body.ts";
import { SERVER_LIMITS } from "../limits.ts";
import {
  badRowSchema,
  changesSchema,
  exampleInputSchema,
  fileQuery,
  flag,
  paging,
  storedExampleSchema,
} from "../schemas.ts";
import { inPlace } from "../streaming.ts";

const tag = "Examples";

const lessonSchema = z
  .object({
    id: z.int(),
    outcome: z.enum(["added", "replaced", "unchanged"]),
    changes: changesSchema,
    replaced: storedExampleSchema.optional().describe("The earlier example of the same text."),
    reviewed: z.boolean().optional().describe("The text has left the review queue."),
    changedInQueue: z.int().optional().describe("With `rescore`: the queued texts that are now tagged differently."),
  })
  .meta({ id: "Lesson" });

const wholeType = z.string().optional().describe("Teaches each whole text as one fragment of this type.");

export const labelFileQuery = z.object({
  ...fileQuery,
  input: z.enum(EXAMPLE_FORMATS).optional(),
  type: wholeType,
  offsets: z.enum(OFFSET_UNITS).optional().describe("Default: the unit of the tool that wrote the file."),
  fields: z.string().optional().describe("A table's columns that hold fields, with commas between them."),
  "keep-empty": flag.describe('Teaches rows without labels as "nothing here".'),
});

export const fileReportSchema = z.object({
  unused: z.int().describe("How many rows could not be used."),
  rows: z.array(badRowSchema).describe(`The first ${SERVER_LIMITS.reportedRows} of them.`),
  notes: z.array(z.string()),
});

/** What a reply says of the parts of an uploaded label file that were not used. */
export class FileReport {
  unused = 0;
  readonly rows: BadRow[] = [];
  readonly notes: string[] = [];

  add(row: BadRow): void {
    if (this.unused++ < SERVER_LIMITS.reportedRows) this.rows.push(row);
  }

  async readOptions(query: z.output<typeof labelFileQuery>, collection: Collection): Promise<ExampleOptions> {
    return {
      ...query,
      format: query.input,
      fields: query.fields?.split(","),
      keepEmpty: query["keep-empty"],
      types: (await collection.model()).types().map(({ type }) => type),
      onNote: (note) => this.notes.push(note),
    };
  }
}

export function idIn(param: string, kind: string): number {
  if (/^\d{1,15}$/.test(param)) return Number(param);
  throw new FragtagError("not-found", `There is no ${kind} ${JSON.stringify(param)}: an id is a whole number.`);
}

export function addExampleRoutes(api: Api): void {
  async function* learnRows(collection: Collection, batches: AsyncIterable<(ExampleRow | BadRow)[]>) {
    for await (const rows of batches) {
      const lessons = await inPlace(rows, (good: ExampleRow[]) =>
        collection.learnBatch(good.map((row) => row.example)),
      );
      api.telemetry.taught(lessons.filter((lesson) => !isBadRow(lesson)).length);
      yield lessons;
    }
  }

  api.route({
    method: "post",
    path: `${COLLECTION}/examples`,
    tag,
    summary: "Teach an example, or a stream of them",
    description:
      "A reply, or a line of one, is sent only once its example is on disk. Teaching a text again replaces its " +
      "example. With NDJSON the client must read while it writes; a bad line gives `{line, error}` in its place.",
    access: "write",
    query: z.object({ type: wholeType, rescore: flag.describe("Adds `changedInQueue` to a single example's reply.") }),
    body: exampleInputSchema,
    reply: lessonSchema,
    async handle({ collection, query, body }) {
      const lesson = await (await collection()).learn({ type: query.type, ...body }, query);
      api.telemetry.taught(1);
      return lesson;
    },
    async handleLines({ collection, query, incoming }) {
      const batches = readExamples(bodyChunks(incoming), { format: "jsonl", type: query.type });
      return asLines(learnRows(await collection(), batches));
    },
  });

  api.route({
    method: "post",
    path: `${COLLECTION}/examples/file`,
    tag,
    summary: "Teach a file of labels",
    description: "spaCy, Prodigy, doccano, Label Studio, CoNLL, parserator XML, RegexGenerator, or a table of fields.",
    access: "write",
    query: labelFileQuery,
    upload: true,
    reply: fileReportSchema.extend({ added: z.int(), replaced: z.int(), unchanged: z.int() }),
    async handle({ collection, query, incoming }) {
      const target = await collection();
      const report = new FileReport();
      const counts = { added: 0, replaced: 0, unchanged: 0 };
      const file = bodyChunks(incoming, SERVER_LIMITS.fileBytes);
      for await (const lessons of learnRows(target, readExamples(file, await report.readOptions(query, target)))) {
        for (const lesson of lessons) {
          if (isBadRow(lesson)) report.add(lesson);
          else counts[lesson.outcome]++;
        }
      }
      return { ...counts, ...report };
    },
  });

  api.route({
    method: "post",
    path: `${COLLECTION}/undo`,
    tag,
    summary: "Take back one example",
    description: "Send the reply that teaching it gave. A replaced example comes back, and so does a reviewed text.",
    access: "write",
    body: z.object(lessonSchema.shape).omit({ changes: true, changedInQueue: true }),
    reply: z.object({ changes: changesSchema }),
    handle: async ({ collection, body }) => ({ changes: await (await collection()).undo(body) }),
  });

  api.route({
    method: "get",
    path: `${COLLECTION}/examples`,
    tag,
    summary: "List and search the examples, newest first",
    access: "read",
    query: z.object({
      search: z.string().optional().describe("Part of the text, in any letter case."),
      type: z.string().optional(),
      automatic: flag,
      ...paging,
    }),
    reply: z.object({ examples: z.array(storedExampleSchema.extend({ changes: changesSchema })), total: z.int() }),
    handle: async ({ collection, query }) => (await collection()).examples(query),
  });

  api.route({
    method: "delete",
    path: `${COLLECTION}/examples/{id}`,
    tag,
    summary: "Forget an example",
    description: "Its text is erased from the disk. The grammars change at once, and the weights after a rebuild.",
    access: "write",
    reply: z.object({ id: z.int(), changes: changesSchema }),
    async handle({ collection, param }) {
      const id = idIn(param("id"), "example");
      return { id, changes: await (await collection()).forget(id) };
    },
  });

  api.route({
    method: "delete",
    path: `${COLLECTION}/examples`,
    tag,
    summary: "Forget all automatic examples",
    access: "write",
    query: z.object({ automatic: z.literal("true", "only automatic=true can be forgotten together") }),
    reply: z.object({ forgotten: z.int() }),
    handle: async ({ collection }) => ({ forgotten: await (await collection()).forgetAutomatic() }),
  });
}

async function* asLines(batches: AsyncIterable<object[]>): AsyncGenerator<string> {
  for await (const batch of batches) yield batch.map((item) => `${JSON.stringify(item)}\n`).join("");
}
