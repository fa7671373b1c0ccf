import { FragtagError } from "../errors.ts";
import type { Chunks } from "./chunks.ts";
import { invalid } from "./json.ts";
import { FILE_LIMITS } from "./rows.ts";

export interface JsonItem {
  line: number;
  /** Its place in the array, from 1, since a whole array may stand on one line. */
  position?: number;
  source: string;
}

/**
 * Cuts a JSON array into its items, or a run of objects into each, so that a large export is never held whole and
 * each item has a line. It follows only brackets and strings; `JSON.parse` checks the rest.
 */
export async function* readJsonItems(chunks: Chunks): AsyncGenerator<JsonItem[]> {
  let line = 1;
  let inArray = false;
  let position = 0;
  let item: JsonItem | undefined;
  let depth = 0;
  let inString = false;
  let escaped = false;

  for await (const chunk of chunks) {
    const items: JsonItem[] = [];
    let from = 0;
    for (let at = 0; at < chunk.length; at++) {
      const char = chunk[at];
      if (char === "\n") line++;
      if (inString) {
        inString = escaped || char !== '"';
        escaped = !escaped && char === "\\";
        continue;
      }
      if (item && inArray && depth === 0 && (char === "," || char === "]")) {
        items.push({ ...item, source: item.source + chunk.slice(from, at) });
        item = undefined;
      }
      if (!item) {
        if (char === "," || char.trim() === "") continue;
        if (char === (inArray ? "]" : "[")) {
          inArray = !inArray;
          continue;
        }
        if (!inArray && char !== "{") {
          yield items;
          throw invalid(`Line ${line} is not valid JSON: expected an array or an object, but found "${char}".`);
        }
        item = { line, position: inArray ? ++position : undefined, source: "" };
        from = at;
      }
      if (char === '"') inString = true;
      else if (char === "{" || char === "[") depth++;
      else if ((char === "}" || char === "]") && --depth === 0 && !inArray) {
        items.push({ ...item, source: item.source + chunk.slice(from, at + 1) });
        item = undefined;
      }
    }
    if (item) item.source += chunk.slice(from);
    yield items;
    if (item && item.source.length > FILE_LIMITS.itemLength) {
      const message = `The JSON value on line ${item.line} is longer than the limit of ${FILE_LIMITS.itemLength} characters.`;
      throw new FragtagError("too-large", message);
    }
  }
  if (item || inArray) {
    throw invalid(`The JSON is cut short, or a bracket or quote from line ${item?.line ?? line} on is never closed.`);
  }
}

/** Says which item of an array a message is about. */
export function aboutItem(item: JsonItem, message: string): string {
  return item.position === undefined ? message : `Item ${item.position}: ${message}`;
}
