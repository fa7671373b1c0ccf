/** The shapes that both the HTTP API and an import must check. Load this late, since zod takes 50 ms to import. */
import { z } from "zod";
import { FragtagError } from "../errors.ts";
import { FLAVORS, type RegexResult } from "../regex/result.ts";
import type { TerminalDefinition } from "../terminals/definition.ts";
import { TOKEN_KINDS } from "../text/tokenise.ts";

export const terminalSchema = z.strictObject({
  name: z.string(),
  description: z.string().max(1_000).optional(),
  within: z.string().optional().describe("The more general terminal that holds every member of this one."),
  words: z.array(z.string()).optional().describe("Words and phrases that belong fully."),
  graded: z.array(z.strictObject({ text: z.string(), membership: z.number() })).optional(),
  lexicons: z.array(z.string()).optional().describe("Built-in word lists."),
  pattern: z.string().optional().describe("RE2 syntax; matches whole tokens."),
  tokens: z.enum(TOKEN_KINDS).optional(),
  fuzzy: z.boolean().optional().describe("Misspellings belong in part."),
  hint: z.boolean().optional().describe("Evidence only: no token derives to it."),
}) satisfies z.ZodType<TerminalDefinition>;

const printed = { pattern: z.string(), flags: z.string(), group: z.int() };
const scores = { precision: z.number(), recall: z.number(), f1: z.number() };
const found = z.array(z.object({ start: z.int(), end: z.int(), text: z.string() }));

export const regexResultSchema = z.object({
  ...printed,
  ...scores,
  flavor: z.enum(FLAVORS),
  seed: z.int(),
  quality: z.enum(["good", "fair", "poor"]),
  verdict: z.string(),
  training: z.object(scores),
  examples: z.int(),
  spans: z.int(),
  wrong: z.int(),
  misses: z.array(z.object({ example: z.int(), text: z.string(), missed: found, unwanted: found })),
  alternatives: z.array(z.object({ ...printed, ...scores })),
}) satisfies z.ZodType<RegexResult>;

export const storedRegexSchema = regexResultSchema.extend({
  type: z.string(),
  stale: z.boolean().describe("The collection has changed since this regex was learned."),
  createdAt: z.iso.datetime(),
});

// As zod's own `validate` does. Otherwise a list of a million bad items makes a million messages.
// Zod spreads this and then sets `async`, which V8 does many times faster if the key is there already.
const FIRST_FAULT_ONLY = { abortEarly: true, async: false } as z.core.ParseContext<z.core.$ZodIssue>;

/** The value as the schema reads it. A fault is reported as: `subject` is not valid, where, and why. */
export function parseAs<T>(schema: z.ZodType<T>, value: unknown, subject: string): T {
  const { data, error } = schema.safeParse(value, FIRST_FAULT_ONLY);
  if (!error) return data;
  const [{ path, message }] = error.issues;
  const place = path.length > 0 ? `"${z.core.toDotPath(path)}": ` : "";
  const cause = message.replace(/^Invalid input: /, "").slice(0, 300);
  throw new FragtagError("invalid", `${subject} is not valid: ${place}${cause}.`);
}
