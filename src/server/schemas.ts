/** The shapes that several routes share. A handler's result is checked against its schema by the compiler. */
import { z } from "zod";
import { regexResultSchema } from "../collection/schemas.ts";
import { LEARN_MODES } from "../collection/types.ts";
import { FLAVORS } from "../regex/result.ts";
import { SERVER_LIMITS } from "./limits.ts";

/** In a query, `?explain` alone means true. */
export const flag = z
  .stringbool({ truthy: ["true", "1", ""], falsy: ["false", "0"] })
  .meta({ type: "boolean" })
  .optional();
export const pageSize = z.coerce.number().int().min(0).max(SERVER_LIMITS.pageSize).optional();
export const paging = { offset: z.coerce.number().int().min(0).optional(), limit: pageSize };

export const tagQuery = z.object({
  explain: flag.describe("Adds to each span its terminals, the closest rule and the edits."),
  learn: z
    .enum(LEARN_MODES)
    .optional()
    .describe("Which results become automatic examples. With `confident`, the rest go to review."),
  review: flag.describe("Doubtful texts join the review queue."),
});

export const problemSchema = z
  .object({
    type: z.string(),
    title: z.string(),
    status: z.int(),
    detail: z.string().describe("The cause, and what to do."),
    line: z.int().optional().describe("Of a fault in written rules."),
    column: z.int().optional(),
  })
  .meta({ id: "Problem" });

const anyJson = z.unknown().optional();
export const carried = { id: anyJson.describe("Passed through."), meta: anyJson.describe("Passed through.") };

const span = z.object({
  start: z.int().describe("In Unicode code points."),
  end: z.int().describe("Exclusive."),
  label: z.string(),
});

const explanation = z.object({
  terminals: z.array(z.object({ text: z.string(), terminal: z.string(), membership: z.number() })),
  rule: z.string().nullable(),
  edits: z.array(
    z.object({
      operation: z.enum(["insert", "delete", "substitute"]),
      text: z.string().optional(),
      expected: z.string().optional(),
      cost: z.number(),
    }),
  ),
  alternatives: z.array(span.extend({ text: z.string(), confidence: z.number() })),
});

export const recordSchema = z
  .object({
    text: z.string(),
    confidence: z.number().describe("The probability that the whole tagging is right."),
    spans: z.array(
      span.extend({
        text: z.string(),
        membership: z.number().describe("How well the span fits its type's grammar."),
        confidence: z.number(),
        parent: z.int().optional().describe("The index of the span that this is a field of."),
        explain: explanation.optional(),
      }),
    ),
    ...carried,
  })
  .meta({ id: "Record" });

export const exampleInputSchema = z
  .looseObject({
    text: z.string(),
    type: z.string().optional().describe("Makes the whole text one fragment, with `spans` as its fields."),
    spans: z
      .array(span.partial({ start: true, end: true }).extend({ text: z.string().optional() }))
      .optional()
      .describe('Each with offsets, or with the `text` to locate. An empty list teaches "nothing here".'),
    ...carried,
  })
  // Labels under a misspelt or foreign key must not be taught as "nothing here".
  .refine(
    ({ text: _text, id: _id, meta: _meta, ...rest }) => rest.spans || rest.type || Object.keys(rest).length === 0,
    'it has unknown keys and neither "spans" nor "type". Send "spans": [] to teach "nothing here"',
  )
  .meta({
    id: "Example",
    example: { text: "12 Meredith Lane, Ipswich", type: "address", spans: [{ text: "Ipswich", label: "city" }] },
  });

export const storedExampleSchema = z
  .object({
    id: z.int(),
    text: z.string(),
    spans: z.array(span),
    externalId: anyJson.describe("The `id` that it was sent with."),
    meta: anyJson,
    automatic: z.boolean().describe("It came from tagging with `learn`."),
  })
  .meta({ id: "StoredExample" });

export const changesSchema = z.array(
  z
    .object({
      type: z.string(),
      operation: z.enum(["insert", "merge", "create", "add", "none", "remove"]),
      before: z.string().nullable(),
      after: z.string().nullable(),
    })
    .meta({ id: "Change" }),
);

export const costSchema = z
  .object({ insertions: z.number(), deletions: z.number(), substitutions: z.number(), total: z.number() })
  .meta({ id: "Cost" });

export const summarySchema = z.object({
  name: z.string(),
  starter: z.string().nullable(),
  stored: z.boolean().describe("False for a starter that has not been taught."),
  version: z.int().describe("Rises with each change to the examples, terminals or written rules."),
  examples: z.int().describe("The user's own, without a starter's."),
  automatic: z.int(),
  queued: z.int(),
});

export const collectionSchema = summarySchema
  .extend({
    types: z.array(z.object({ type: z.string(), support: z.int() })),
    rebuilding: z.boolean().describe("The weights are being rebuilt in the background."),
  })
  .meta({ id: "Collection" });

export const jobSchema = z
  .object({
    id: z.string(),
    collection: z.string(),
    type: z.string(),
    flavor: z.enum(FLAVORS),
    status: z.enum(["queued", "running", "done", "failed", "cancelled"]),
    progress: z.number().describe("From 0 to 1."),
    best: z.string().optional().describe("The best pattern so far."),
    result: regexResultSchema.optional(),
    error: z.string().optional(),
    createdAt: z.iso.datetime(),
  })
  .meta({ id: "Job" });

export const badRowSchema = z.object({
  line: z.int(),
  error: z.string(),
  skipped: z.literal(true).optional().describe("The file itself rules the row out."),
});

/** How to read an uploaded file. These have the names of the command line's options. */
export const fileQuery = {
  name: z.string().optional().describe("The file's name, whose extension gives the format unless `input` does."),
  encoding: z.string().optional().describe("Default: UTF-8, or what a byte-order mark says."),
  column: z.string().optional().describe("The column or key that holds the text."),
  delimiter: z.string().length(1).optional(),
  header: flag.describe("False if a table's first row is data."),
};
