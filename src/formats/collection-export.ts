/**
 * A whole collection as JSON Lines, one thing a line, so that two exports diff well:
 *
 *     {"format":"fragtag-collection","version":1,"name":"shops","starter":"address-uk"}
 *     {"terminal":{"name":"chain","words":["Tesco"]}}
 *     {"rules":"one line of the written rules"}
 *     {"example":{"text":"...","spans":[...]}}
 *     {"review":{"text":"..."}}
 *     {"regex":{"type":"postcode",...}}
 *     {"end":true}
 */
import type { TerminalDefinition } from "../terminals/definition.ts";
import { checkText, toExample } from "../text/example.ts";
import type { ExampleInput } from "../text/record.ts";
import { readChunks } from "./chunks.ts";
import { checkDepth, invalid, isObject, type JsonObject, parseJson, toBadRow } from "./json.ts";
import { mapLines, readLineBlocks } from "./lines.ts";
import { type Bytes, FILE_LIMITS, isBadRow } from "./rows.ts";
import { type OwnExample, toJson } from "./write-examples.ts";

export const EXPORT_FORMAT = "fragtag-collection";
export const EXPORT_VERSION = 1;

export type ExportedExample = OwnExample & { automatic?: boolean };

export interface ExportedReview {
  text: string;
  id?: unknown;
  meta?: unknown;
}

/** A finished regex. Any keys beside `type` are the collection's own, and are carried unchanged. */
export type ExportedRegex = { type: string } & JsonObject;

export interface CollectionExport {
  name: string;
  starter?: string;
  /** The user's own. Reading checks only that each is an object with a name. */
  terminals: TerminalDefinition[];
  /** The user's written rules, or "". */
  rules: string;
  /** In teaching order. */
  examples: Iterable<ExportedExample>;
  review: Iterable<ExportedReview>;
  regexes: Iterable<ExportedRegex>;
}

export interface ImportedCollection extends CollectionExport {
  examples: ExportedExample[];
  review: ExportedReview[];
  regexes: ExportedRegex[];
}

/** The export's lines, each with its line feed. */
export function* writeCollection(collection: CollectionExport): Generator<string> {
  const line = (value: object) => `${JSON.stringify(value)}\n`;
  yield line({ format: EXPORT_FORMAT, version: EXPORT_VERSION, name: collection.name, starter: collection.starter });
  for (const terminal of collection.terminals) yield line({ terminal });
  if (collection.rules !== "") for (const rules of collection.rules.split("\n")) yield line({ rules });
  for (const example of collection.examples) {
    yield line({ example: { ...toJson(example), automatic: example.automatic || undefined } });
  }
  for (const review of collection.review) yield line({ review });
  for (const regex of collection.regexes) yield line({ regex });
  yield line({ end: true });
}

/** Reads an export whole. Any fault throws and names its line, so that half a collection is never imported. */
export async function readCollection(source: Bytes, options: { encoding?: string } = {}): Promise<ImportedCollection> {
  let collection: ImportedCollection | undefined;
  const rules: string[] = [];
  let ended = false;

  function readLine(text: string): void {
    if (!collection) {
      collection = readHeader(text);
      return;
    }
    const entry = parseJson(text);
    if (ended) throw invalid("There is more after the export's end. Import one collection at a time.");
    if (!isObject(entry) || Object.keys(entry).length !== 1) throw invalid("Expected an object with one key.");
    if (entry.end === true) ended = true;
    else if (typeof entry.rules === "string") rules.push(entry.rules);
    else addEntry(collection, entry);
  }

  for await (const block of readLineBlocks(readChunks(source, options.encoding), FILE_LIMITS.itemLength)) {
    if (isBadRow(block)) throw invalid(`Line ${block.line}: ${block.error}`);
    mapLines(block, (text, line) => {
      try {
        readLine(text);
      } catch (error) {
        throw invalid(`Line ${line}: ${toBadRow(error, line).error}`);
      }
    });
  }
  if (!collection) throw invalid("The export is empty.");
  if (!ended) throw invalid('The export is cut short: its last line should be {"end":true}.');
  return { ...collection, rules: rules.join("\n") };
}

function readHeader(text: string): ImportedCollection {
  const header = text.includes(EXPORT_FORMAT) ? parseJson(text) : undefined;
  if (!isObject(header) || header.format !== EXPORT_FORMAT) {
    throw invalid("This is not a collection export. To teach a file of examples, use learn.");
  }
  const { version, name, starter } = header;
  if (typeof version === "number" && version > EXPORT_VERSION) {
    throw invalid(
      `The export has version ${version}, and this fragtag reads up to ${EXPORT_VERSION}. Upgrade fragtag.`,
    );
  }
  if (version !== EXPORT_VERSION || typeof name !== "string" || (starter != null && typeof starter !== "string")) {
    throw invalid('The header needs a whole number as "version" and strings as "name" and any "starter".');
  }
  return { name, starter: starter ?? undefined, terminals: [], rules: "", examples: [], review: [], regexes: [] };
}

function addEntry(collection: ImportedCollection, entry: JsonObject): void {
  const { terminal, example, review, regex } = entry;
  for (const value of Object.values(terminal ?? example ?? review ?? regex ?? {})) checkDepth(value);
  if (isObject(terminal) && typeof terminal.name === "string") {
    collection.terminals.push(terminal as unknown as TerminalDefinition);
  } else if (isObject(example)) {
    const { text, spans } = toExample(example as unknown as ExampleInput);
    collection.examples.push({
      text,
      spans,
      id: example.id,
      meta: example.meta,
      automatic: example.automatic === true,
    });
  } else if (isObject(review) && typeof review.text === "string") {
    checkText(review.text);
    collection.review.push({ ...review, text: review.text });
  } else if (isObject(regex) && typeof regex.type === "string") {
    collection.regexes.push({ ...regex, type: regex.type });
  } else {
    throw invalid("Expected a terminal with a name, rules, an example, a review text or a regex with a type.");
  }
}
