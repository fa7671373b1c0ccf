import { FragtagError } from "../../errors.ts";
import { checkText } from "../../text/example.ts";
import type { ExampleInput, SpanInput } from "../../text/record.ts";
import { invalid, isObject, type JsonObject } from "../json.ts";
import type { LabelOptions, Skip } from "./example-row.ts";
import { type OffsetUnit, quotesMatch, toSpans } from "./offset-units.ts";

/** How many keys of `data` are tried as the text. */
const MOST_KEYS = 50;

/** A task of the full export, or a row of JSON_MIN. */
export function isLabelStudio(record: JsonObject): boolean {
  if (record.text === undefined && isObject(record.data)) return true;
  return record.spans === undefined && ("annotation_id" in record || flatRegions(record).length > 0);
}

export function labelStudioExample(task: JsonObject, options: LabelOptions): ExampleInput | Skip {
  const data = isObject(task.data) ? task.data : task;
  const annotations = data === task ? flatAnnotations(task) : fullAnnotations(task);
  if ("skip" in annotations) return annotations;

  const readings = annotations.map((regions) => readRegions(data, regions, options));
  const keyOf = ({ spans }: Reading) => spans.map(({ start, end, label }) => `${start} ${end} ${label}`).sort();
  if (new Set(readings.map((reading) => keyOf(reading).join("\n"))).size > 1) {
    throw invalid(`Its ${readings.length} annotations disagree. Mark one as ground truth, or delete the others.`);
  }
  return { ...readings[0], id: task.id };
}

const objectsIn = (list: unknown): JsonObject[] => (Array.isArray(list) ? list.filter(isObject) : []);

function flatRegions(row: JsonObject): JsonObject[] {
  return Object.values(row).flatMap((list) => objectsIn(list).filter((item) => Array.isArray(item.labels)));
}

function flatAnnotations(row: JsonObject): JsonObject[][] | Skip {
  const regions = flatRegions(row);
  return regions.length > 0 ? [regions] : { skip: "It has no labels, and JSON_MIN does not say if it was cancelled." };
}

/** The labelled regions of each annotation that counts. Predictions are not truth. */
function fullAnnotations(task: JsonObject): JsonObject[][] | Skip {
  const all = objectsIn(task.annotations ?? task.completions);
  const kept = all.filter((annotation) => !annotation.was_cancelled && !annotation.skipped);
  if (kept.length === 0) return { skip: all.length > 0 ? "Its annotation was cancelled." : "It has no annotation." };
  const truth = kept.filter((annotation) => annotation.ground_truth);
  return (truth.length > 0 ? truth : kept).map((annotation) => {
    const results = objectsIn(annotation.result);
    if (results.some((result) => result.type === "hypertextlabels")) {
      throw invalid("Its offsets point into HTML. Only Text projects can be read.");
    }
    return objectsIn(results.filter((result) => result.type === "labels").map((result) => result.value));
  });
}

interface Reading {
  text: string;
  spans: SpanInput[];
}

/** The export names neither the labelled key of `data` nor the offsets' unit, so the quoted words decide both. */
function readRegions(data: JsonObject, regions: JsonObject[], options: LabelOptions): Reading {
  const given = regions.flatMap((region) => [region.labels].flat().map((label) => ({ ...region, label })));
  const named = data[options.column ?? "text"];
  const candidates =
    typeof named === "string" || options.column !== undefined ? [named] : Object.values(data).slice(0, MOST_KEYS);
  const texts = [...new Set(candidates.filter((value) => typeof value === "string"))];
  for (const text of texts) checkText(text);

  for (const unit of options.offsets ? [options.offsets] : (["code-points", "utf-16"] as const)) {
    const readings = texts.flatMap((text) => readingOf(text, given, unit) ?? []);
    if (readings.length === 1) return readings[0];
    if (readings.length > 1) return askForKey(data);
  }
  if (texts.length === 0) return askForKey(data);
  throw invalid("A span's offsets do not point at the words that it quotes.");
}

function readingOf(text: string, given: JsonObject[], unit: OffsetUnit): Reading | undefined {
  try {
    const spans = toSpans(text, given, unit);
    return quotesMatch(text, spans) ? { text, spans } : undefined;
  } catch (error) {
    if (error instanceof FragtagError) return undefined;
    throw error;
  }
}

function askForKey(data: JsonObject): never {
  throw invalid(`Name the key that holds the text with --column: ${Object.keys(data).slice(0, MOST_KEYS).join(", ")}.`);
}
