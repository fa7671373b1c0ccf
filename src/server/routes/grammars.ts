import { z } from "zod";
import { terminalSchema } from "../../collection/schemas.ts";
import { FragtagError } from "../../errors.ts";
import { type Api, COLLECTION } from "../api.ts";
import { costSchema, pageSize } from "../schemas.ts";

const tag = "Grammars";

const rulesSchema = z.object({ rules: z.string().describe("In the grammar notation.") });
const terminalsSchema = z.object({
  terminals: z.array(terminalSchema.extend({ own: z.boolean().describe("The user added or changed it.") })),
});

export function addGrammarRoutes(api: Api): void {
  api.route({
    method: "post",
    path: `${COLLECTION}/membership`,
    tag,
    summary: "Score a whole text against each type, best first",
    access: "read",
    body: z.object({ text: z.string(), type: z.string().optional() }),
    reply: z.object({
      scores: z.array(
        z.object({ type: z.string(), membership: z.number(), rule: z.string().nullable(), cost: costSchema }),
      ),
    }),
    handle: async ({ collection, body }) => ({ scores: await (await collection()).score(body.text, body.type) }),
  });

  api.route({
    method: "post",
    path: `${COLLECTION}/overlap`,
    tag,
    summary: "Measure how far one grammar lies within another",
    description: "Each side is a type's name or a rule.",
    access: "read",
    body: z.object({ source: z.string(), target: z.string() }),
    reply: z.object({
      overlap: z.number(),
      cost: costSchema,
      remainder: z.object({ source: z.array(z.string()), target: z.array(z.string()) }),
      exact: z.boolean().describe("False if the source has too many strings to try them all."),
    }),
    handle: async ({ collection, body }) => (await collection()).overlap(body.source, body.target),
  });

  api.route({
    method: "get",
    path: `${COLLECTION}/grammars`,
    tag,
    summary: "List each type's rules by support",
    access: "read",
    query: z.object({ type: z.string().optional() }),
    reply: z.object({
      grammars: z.array(
        z.object({
          type: z.string(),
          rules: z.array(
            z.object({
              rule: z.string(),
              support: z.int(),
              written: z.boolean(),
              elements: z.array(z.object({ kind: z.string() })).describe("The rule as a tree, for drawing it."),
            }),
          ),
        }),
      ),
    }),
    handle: async ({ collection, query }) => ({ grammars: await (await collection()).grammars(query.type) }),
  });

  api.route({
    method: "post",
    path: `${COLLECTION}/grammars/examples`,
    tag,
    summary: "List the examples behind a rule",
    description: "A starter's examples have no id.",
    access: "read",
    body: z.object({ type: z.string(), rule: z.string(), limit: pageSize }),
    reply: z.object({ examples: z.array(z.object({ text: z.string(), id: z.int().optional() })) }),
    handle: async ({ collection, body }) => ({
      examples: await (await collection()).examplesBehind(body.type, body.rule, body.limit),
    }),
  });

  api.route({
    method: "get",
    path: `${COLLECTION}/rules`,
    tag,
    summary: "Read the user's written rules",
    access: "read",
    reply: rulesSchema,
    handle: async ({ collection }) => ({ rules: await (await collection()).rules() }),
  });

  api.route({
    method: "put",
    path: `${COLLECTION}/rules`,
    tag,
    summary: "Replace the user's written rules",
    description: "A fault gives its `line` and `column`, and changes nothing.",
    access: "write",
    body: rulesSchema,
    reply: rulesSchema,
    async handle({ collection, body }) {
      await (await collection()).setRules(body.rules);
      return body;
    },
  });

  api.route({
    method: "get",
    path: `${COLLECTION}/terminals`,
    tag,
    summary: "List the terminals in force",
    access: "read",
    reply: terminalsSchema,
    handle: async ({ collection }) => ({ terminals: await (await collection()).terminals() }),
  });

  api.route({
    method: "put",
    path: `${COLLECTION}/terminals/{terminal}`,
    tag,
    summary: "Add or replace a terminal",
    description: "The grammars are derived again. One from `GET /terminals` can be edited and sent back as it is.",
    access: "write",
    body: terminalSchema.partial({ name: true }).extend({ own: z.boolean().optional().describe("Ignored.") }),
    reply: terminalSchema,
    async handle({ collection, param, body: { own: _, ...given } }) {
      const terminal = { name: param("terminal"), ...given };
      if (terminal.name !== param("terminal")) {
        throw new FragtagError("invalid", 'The "name" in the body differs from the one in the path.');
      }
      await (await collection()).setTerminal(terminal);
      return terminal;
    },
  });

  api.route({
    method: "delete",
    path: `${COLLECTION}/terminals/{terminal}`,
    tag,
    summary: "Remove a terminal that the user added, or undo the changes to a built-in one",
    access: "write",
    reply: z.object({ deleted: z.string() }),
    async handle({ collection, param }) {
      await (await collection()).removeTerminal(param("terminal"));
      return { deleted: param("terminal") };
    },
  });
}
