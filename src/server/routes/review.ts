import { z } from "zod";
import { type Api, COLLECTION } from "../api.ts";
import { flag, pageSize, paging, recordSchema } from "../schemas.ts";
import { idIn } from "./examples.ts";

const tag = "Review";
const dismissed = z.object({ dismissed: z.int() });

export function addReviewRoutes(api: Api): void {
  api.route({
    method: "get",
    path: `${COLLECTION}/review`,
    tag,
    summary: "List doubtful texts, the most useful to correct first",
    description:
      "Each is tagged as the collection would tag it now, and stands for its near-duplicates. " +
      "To accept or correct one, send it to `POST /examples`.",
    access: "read",
    query: z.object({ ...paging, explain: flag }),
    reply: z.object({
      items: z.array(
        recordSchema.extend({
          reviewId: z.int(),
          similar: z.int().describe("How many more queued texts are near-duplicates of this one."),
          similarTexts: z.array(z.string()).describe("The first few of them."),
        }),
      ),
      groups: z.int(),
      total: z.int(),
      doubtful: z.int().describe("The queued texts that the collection is still unsure of."),
    }),
    handle: async ({ collection, query }) => (await collection()).review.list(query),
  });

  api.route({
    method: "get",
    path: `${COLLECTION}/review/history`,
    tag,
    summary: "List whether each reviewed text was accepted unchanged, oldest first",
    access: "read",
    query: z.object({ limit: pageSize }),
    reply: z.object({ history: z.array(z.object({ at: z.iso.datetime(), accepted: z.boolean() })) }),
    handle: async ({ collection, query }) => ({ history: await (await collection()).review.history(query) }),
  });

  api.route({
    method: "post",
    path: `${COLLECTION}/review/{reviewId}/skip`,
    tag,
    summary: "Move a text and its near-duplicates to the end of the queue",
    access: "write",
    reply: z.object({ skipped: z.int() }),
    handle: async ({ collection, param }) => ({
      skipped: await (await collection()).review.skip(idIn(param("reviewId"), "review item")),
    }),
  });

  api.route({
    method: "delete",
    path: `${COLLECTION}/review/{reviewId}`,
    tag,
    summary: "Take a text out of the queue without teaching it",
    access: "write",
    query: z.object({ similar: flag.describe("Its near-duplicates go too.") }),
    reply: dismissed,
    handle: async ({ collection, param, query }) => ({
      dismissed: await (await collection()).review.dismiss(idIn(param("reviewId"), "review item"), query),
    }),
  });

  api.route({
    method: "delete",
    path: `${COLLECTION}/review`,
    tag,
    summary: "Empty the queue",
    access: "write",
    reply: dismissed,
    handle: async ({ collection }) => ({ dismissed: await (await collection()).review.clear() }),
  });
}
