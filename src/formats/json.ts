import { FragtagError } from "../errors.ts";
import { type BadRow, FILE_LIMITS } from "./rows.ts";

export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function invalid(message: string): FragtagError {
  return new FragtagError("invalid", message);
}

/** The row that reports a user's mistake. Any other error is a fault of ours, and is thrown on. */
export function toBadRow(error: unknown, line: number): BadRow {
  if (error instanceof FragtagError) return { line, error: error.message };
  throw error;
}

/** Parses a record. An integer too long for a double, such as a tweet's id, becomes a string and keeps its digits. */
export function parseJson(source: string): unknown {
  let value: unknown;
  try {
    value = JSON.parse(source);
  } catch (error) {
    throw invalid(`Not valid JSON: ${(error as Error).message.replace(/\s+/g, " ")}.`);
  }
  if (!isObject(value)) return value;
  const [inId, inMeta] = [holdsLongInteger(value.id, 0), holdsLongInteger(value.meta, 0)];
  return inId || inMeta ? JSON.parse(quoteLongIntegers(source)) : value;
}

/** Refuses a value that could not be written out again. */
export function checkDepth(value: unknown): void {
  holdsLongInteger(value, 0);
}

function holdsLongInteger(value: unknown, depth: number): boolean {
  if (typeof value === "number") return Math.abs(value) > Number.MAX_SAFE_INTEGER;
  if (typeof value !== "object" || value === null) return false;
  // Much deeper values would overflow the stack when they are written out again.
  if (depth >= FILE_LIMITS.depth) throw invalid(`"id" and "meta" may nest at most ${FILE_LIMITS.depth} levels deep.`);
  return Object.values(value).filter((inner) => holdsLongInteger(inner, depth + 1)).length > 0;
}

function quoteLongIntegers(json: string): string {
  let inString = false;
  return json.replace(/\\.|"|-?\d[\d.eE+-]*/g, (token) => {
    if (token === '"') inString = !inString;
    return !inString && /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token)) ? `"${token}"` : token;
  });
}
