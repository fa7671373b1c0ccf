import { z } from "zod";
import { FragtagError } from "../../errors.ts";
import { type Api, COLLECTION } from "../api.ts";
import { Reply } from "../reply.ts";
import { collectionSchema, summarySchema } from "../schemas.ts";

const tag = "Collections";

export function addCollectionRoutes(api: Api): void {
  const { workspace } = api;

  api.route({
    method: "get",
    path: "/v1/collections",
    tag,
    summary: "List the collections and the starters",
    access: "read",
    reply: z.object({ collections: z.array(summarySchema) }),
    handle: async () => ({ collections: await workspace.list() }),
  });

  api.route({
    method: "put",
    path: COLLECTION,
    tag,
    summary: "Create a collection",
    description: "201 if it is new, and 200 if it exists already. 409 if it exists and is built on another starter.",
    access: "write",
    body: z.strictObject({ from: z.string().optional().describe("The starter to copy.") }),
    reply: collectionSchema,
    async handle({ param, body }) {
      try {
        return Reply.json(await (await workspace.create(param("name"), body)).info(), 201);
      } catch (error) {
        if (!(error instanceof FragtagError && error.kind === "conflict")) throw error;
        return (await workspace.collection(param("name"), { create: true, ...body })).info();
      }
    },
  });

  api.route({
    method: "get",
    path: COLLECTION,
    tag,
    summary: "Describe a collection",
    access: "read",
    reply: collectionSchema,
    handle: async ({ collection }) => (await collection()).info(),
  });

  api.route({
    method: "delete",
    path: COLLECTION,
    tag,
    summary: "Erase a collection",
    description: "A taught starter goes back to how it came.",
    access: "write",
    reply: z.object({ deleted: z.string() }),
    async handle({ param }) {
      await workspace.delete(param("name"));
      return { deleted: param("name") };
    },
  });
}
