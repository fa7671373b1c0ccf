import type { z } from "zod";
import type { TerminalDefinition } from "../terminals/definition.ts";
import type { StoredRegex } from "./types.ts";

type Schemas = typeof import("./schemas.ts");

export function checkTerminals(terminals: readonly { name: string }[]): Promise<TerminalDefinition[]> {
  return checkEach(
    terminals,
    (schemas) => schemas.terminalSchema,
    ({ name }) => `The terminal ${JSON.stringify(name)}`,
  );
}

export function checkRegexes(regexes: readonly { type: string }[]): Promise<StoredRegex[]> {
  return checkEach(
    regexes,
    (schemas) => schemas.storedRegexSchema,
    ({ type }) => `The regex of ${JSON.stringify(type)}`,
  );
}

async function checkEach<Given, Checked>(
  values: readonly Given[],
  schemaOf: (schemas: Schemas) => z.ZodType<Checked>,
  nameOf: (value: Given) => string,
): Promise<Checked[]> {
  if (values.length === 0) return [];
  const schemas = await import("./schemas.ts");
  return values.map((value) => {
    schemas.parseAs(schemaOf(schemas), value, nameOf(value));
    // As given, so that its keys keep their order and the next export diffs cleanly.
    return structuredClone(value) as unknown as Checked;
  });
}
