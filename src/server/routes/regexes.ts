import { z } from "zod";
import { storedRegexSchema } from "../../collection/schemas.ts";
import { FragtagError } from "../../errors.ts";
import { FLAVORS, REGEX_BUDGET } from "../../regex/result.ts";
import { type Api, COLLECTION } from "../api.ts";
import { Reply } from "../reply.ts";
import { jobSchema } from "../schemas.ts";

const tag = "Regexes";
const flavor = z.enum(FLAVORS).optional();

export function addRegexRoutes(api: Api): void {
  const { jobs } = api.workspace;

  api.route({
    method: "post",
    path: `${COLLECTION}/types/{type}/regex`,
    tag,
    summary: "Start learning an extraction regex for a type",
    description: "The `Location` header names the job.",
    access: "write",
    body: z.strictObject({
      flavor,
      seed: z.int().optional().describe("The same seed and examples give the same regex."),
      budget: z.int().min(REGEX_BUDGET.least).max(REGEX_BUDGET.most).optional().describe("The most work to spend."),
    }),
    status: 202,
    reply: jobSchema,
    async handle({ collection, param, body }) {
      const job = await (await collection()).startRegex(param("type"), body);
      return Reply.json(job, 202, { location: `/v1/jobs/${job.id}` });
    },
  });

  api.route({
    method: "get",
    path: `${COLLECTION}/types/{type}/regex`,
    tag,
    summary: "Get a type's latest regex, and whether the collection has changed since",
    access: "read",
    query: z.object({ flavor }),
    reply: storedRegexSchema,
    async handle({ collection, param, query }) {
      const regex = await (await collection()).regex(param("type"), query.flavor);
      if (regex) return regex;
      const message = `No regex has been learned for ${JSON.stringify(param("type"))} yet. POST to this path to start.`;
      throw new FragtagError("not-found", message);
    },
  });

  api.route({
    method: "get",
    path: `${COLLECTION}/jobs`,
    tag,
    summary: "List a collection's recent jobs, newest first",
    access: "read",
    reply: z.object({ jobs: z.array(jobSchema) }),
    handle: async ({ collection }) => ({ jobs: await jobs.list((await collection()).name) }),
  });

  api.route({
    method: "get",
    path: "/v1/jobs/{id}",
    tag,
    summary: "Get a job's progress or result",
    access: "read",
    reply: jobSchema,
    handle: ({ param }) => jobs.get(param("id")),
  });

  api.route({
    method: "delete",
    path: "/v1/jobs/{id}",
    tag,
    summary: "Cancel a job",
    description: "One that has ended stays as it is.",
    access: "write",
    reply: jobSchema,
    handle: ({ param }) => jobs.cancel(param("id")),
  });
}
