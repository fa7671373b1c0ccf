import { builtinTerminals } from "../bundled/terminals.ts";
import { FragtagError } from "../errors.ts";
import type { Settings } from "../store/collections.ts";
import type { Carried } from "../store/texts.ts";
import { COLLECTION_LIMITS } from "./limits.ts";
import type { Refusal } from "./types.ts";

const NAME = /^[\p{L}\p{N}_](?:[\p{L}\p{M}\p{N}_. -]*[\p{L}\p{M}\p{N}_])?$/u;

export function checkName(name: string): void {
  if (typeof name === "string" && name.length <= COLLECTION_LIMITS.nameLength && NAME.test(name)) return;
  throw new FragtagError(
    "invalid",
    `A collection's name is 1 to ${COLLECTION_LIMITS.nameLength} letters, digits and underscores, with dots, hyphens or spaces only between them.`,
  );
}

/** @internal An input's `id` and `meta`, as they will read back from the database. */
export function carriedBy({ id, meta }: Carried): Carried {
  if (id === undefined && meta === undefined) return {};
  let json: string;
  try {
    json = JSON.stringify({ id, meta });
  } catch (cause) {
    throw new FragtagError("invalid", '"id" and "meta" must be values that JSON can hold.', { cause });
  }
  if (json.length > COLLECTION_LIMITS.carriedLength) {
    throw new FragtagError(
      "too-large",
      `"id" and "meta" take ${json.length} characters, and at most ${COLLECTION_LIMITS.carriedLength} are stored with a text.`,
    );
  }
  return JSON.parse(json);
}

/** @internal The user's terminals less one, which must be theirs, and which their written rules must not need. */
export function withoutTerminal({ starter, terminals, rules }: Settings, name: string): Settings["terminals"] {
  const rest = terminals.filter((terminal) => terminal.name !== name);
  if (rest.length === terminals.length) {
    throw new FragtagError("not-found", `No terminal named ${JSON.stringify(name)} has been added or changed here.`);
  }
  const isBuiltIn = builtinTerminals(starter ?? undefined).definitions.some((terminal) => terminal.name === name);
  if (!isBuiltIn && rules.split(/[^\w"<-]+/).includes(name)) {
    throw new FragtagError("conflict", `The written rules mention ${JSON.stringify(name)}. Change them first.`);
  }
  return rest;
}

/** The result, or the refusal of a bad input. Any other failure is thrown on. */
export function orRefusal<T>(attempt: () => T): T | Refusal {
  try {
    return attempt();
  } catch (error) {
    if (error instanceof FragtagError) return { error: error.message };
    throw error;
  }
}

export function isRefusal(result: object): result is Refusal {
  return "error" in result;
}
