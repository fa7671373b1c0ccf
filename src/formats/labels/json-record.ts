import { checkText } from "../../text/example.ts";
import type { ExampleInput } from "../../text/record.ts";
import { EXPORT_FORMAT } from "../collection-export.ts";
import { invalid, isObject, type JsonObject, parseJson, toBadRow } from "../json.ts";
import type { BadRow, ExampleRow } from "../rows.ts";
import { exampleRow, type LabelOptions, type Skip, UNLABELLED } from "./example-row.ts";
import { isLabelStudio, labelStudioExample } from "./label-studio.ts";
import { locateFields } from "./locate-fields.ts";
import { toSpans } from "./offset-units.ts";
import { regexGeneratorExamples } from "./regex-generator.ts";

/** The examples in one JSON value, whichever tool wrote it. */
export function jsonExamples(source: string, line: number, options: LabelOptions): (ExampleRow | BadRow)[] {
  let value: unknown;
  try {
    value = parseJson(source);
  } catch (error) {
    return [toBadRow(error, line)];
  }
  if (isObject(value) && value.format === EXPORT_FORMAT) throw invalid("This is a collection export. Use import.");
  if (isObject(value) && value.text === undefined && Array.isArray(value.examples)) {
    return regexGeneratorExamples(value.examples, line, options);
  }
  return [exampleRow(line, () => readRecord(value, options), options)];
}

function readRecord(value: unknown, options: LabelOptions): ExampleInput | Skip {
  if (typeof value === "string" && options.type !== undefined) return { text: value };
  if (Array.isArray(value) && typeof value[0] === "string" && isObject(value[1])) {
    return { text: value[0], spans: toSpans(value[0], value[1].entities, options.offsets ?? "code-points") };
  }
  if (!isObject(value)) throw invalid('Expected an object such as {"text": ..., "spans": [...]}.');
  if (isLabelStudio(value)) return labelStudioExample(value, options);

  const key = options.column ?? "text";
  // Some doccano versions call the text "data".
  const text = value[key] ?? value.data;
  if (typeof text !== "string") throw invalid(`Expected a string under "${key}". Name another key with --column.`);
  checkText(text);
  const skip = prodigySkip(value);
  if (skip) return skip;
  const example = { text, type: value.type as string | undefined, id: value.id, meta: value.meta };
  const spans = readSpans(text, value, options);
  return "skip" in spans ? spans : { ...example, spans };
}

function prodigySkip(record: JsonObject): Skip | undefined {
  if (record.answer === "reject" || record.answer === "ignore") return { skip: `Its answer is "${record.answer}".` };
  // ner.teach asks about one suggestion at a time, in the view "ner".
  if (record.answer === "accept" && record._view_id === "ner") {
    return { skip: "It judges one suggestion, and leaves the rest of the text unlabelled." };
  }
  return undefined;
}

function readSpans(text: string, record: JsonObject, options: LabelOptions): ReturnType<typeof toSpans> | Skip {
  const spans = record.spans ?? record.ents;
  if (spans != null) return toSpans(text, spans, options.offsets ?? "code-points");
  if (isObject(record.fields)) {
    const fields = Object.entries(record.fields).flatMap(([label, values]) =>
      [values ?? []].flat().map((value) => ({ label, value: fieldValue(label, value) })),
    );
    return locateFields(text, fields);
  }

  const listed = record.entities ?? record.label ?? record.labels ?? record.annotations;
  if (listed != null) {
    if (!Array.isArray(listed) || listed.some((item) => typeof item === "string")) {
      throw invalid("Its label is a class for the whole text, not a list of spans.");
    }
    const isSpacy =
      listed === record.entities &&
      !record.relations &&
      !listed.some((item) => isObject(item) && "start_offset" in item);
    if (!isSpacy && listed.length === 0 && !options.keepEmpty && options.type === undefined) return UNLABELLED;
    return toSpans(text, listed, options.offsets ?? (isSpacy ? "code-points" : "utf-16"));
  }

  // Labels under a key that is not known must not be taught as "nothing here".
  const unknown = Object.keys(record).find((key) => !NOT_LABELS.has(key) && typeof (record[key] ?? "") === "object");
  if (unknown !== undefined && (record.type ?? options.type) === undefined) {
    throw invalid(`It has "${unknown}" but no "spans". Rename that key, or add "spans": [] to teach "nothing here".`);
  }
  return [];
}

const NOT_LABELS = new Set(["id", "meta", "tokens"]);

function fieldValue(label: string, value: unknown): string {
  if (typeof value === "string" || typeof value === "number") return String(value);
  throw invalid(`The field "${label}" must be a string or a list of strings.`);
}
