import { SaxesParser } from "saxes";
import { FragtagError } from "../../errors.ts";
import { codePointOffsets } from "../../text/offsets.ts";
import type { ExampleInput, Span } from "../../text/record.ts";
import type { Chunks } from "../chunks.ts";
import { invalid } from "../json.ts";
import { type BadRow, type ExampleRow, FILE_LIMITS } from "../rows.ts";
import { exampleRow, type LabelOptions } from "./example-row.ts";

/** A stretch of a record: a token's element, or the text between two. */
interface Part {
  text: string;
  label?: string;
}

/** The elements' levels. The two wrappers' names vary by module. */
const Depth = { record: 2, token: 3 } as const;
const UNLABELLED_ELEMENTS = new Set(["NotAddress", "Null"]);

/** parserator's training XML, as in usaddress and probablepeople: `<Collection><Record><Label>token</Label> ...`. */
export async function* readParserator(chunks: Chunks, options: LabelOptions): AsyncGenerator<(ExampleRow | BadRow)[]> {
  const parser = new SaxesParser();
  const rows: (ExampleRow | BadRow)[] = [];
  let depth = 0;
  let line = 0;
  let parts: Part[] = [];
  let nested = false;

  parser.on("error", (error) => {
    throw invalid(`Line ${parser.line} is not valid XML: ${error.message.replace(/^\d+:\d+: /, "")}`);
  });
  parser.on("opentag", ({ name }) => {
    if (++depth === Depth.record) [line, parts, nested] = [parser.line, [{ text: "" }], false];
    else if (depth === Depth.token) parts.push({ text: "", label: name });
    else if (depth > Depth.token) nested = true;
  });
  for (const event of ["text", "cdata"] as const) {
    parser.on(event, (text) => {
      if (depth >= Depth.record) parts[parts.length - 1].text += text;
    });
  }
  parser.on("closetag", () => {
    if (depth === Depth.token) parts.push({ text: "" });
    if (depth-- !== Depth.record) return;
    if (nested) rows.push({ line, error: "A token's element holds another element, which parserator XML never does." });
    else rows.push(exampleRow(line, () => joinParts(parts), options));
  });

  let started = false;
  let unfinished = 0;
  for await (const chunk of chunks) {
    // Blank lines above the declaration are not valid XML, but do no harm.
    const text: string = started ? chunk : chunk.trimStart();
    if (!started) parser.line += chunk.slice(0, chunk.length - text.length).split("\n").length - 1;
    started ||= text !== "";
    parser.write(text);
    unfinished = rows.length > 0 ? 0 : unfinished + chunk.length;
    yield rows.splice(0);
    if (unfinished > FILE_LIMITS.lineLength) {
      const message = `The record near line ${parser.line} is longer than the limit of ${FILE_LIMITS.lineLength} characters.`;
      throw new FragtagError("too-large", message);
    }
  }
  if (started) parser.close();
}

/** Joins the text, merges neighbours that share a label, and leaves trailing commas out of the spans. */
function joinParts(parts: Part[]): ExampleInput {
  if (parts.length === 1) throw invalid("The record holds no labelled elements.");
  let text = "";
  const spans: Span[] = [];
  let open: Span | undefined;
  for (const [index, part] of parts.entries()) {
    const isBlank = part.text.trim() === "";
    if (part.label === undefined && isBlank && part.text.includes("\n")) {
      // A line break between elements is the file's layout.
      if (index > 0 && index < parts.length - 1) text += " ";
      continue;
    }
    let length = part.text.length;
    while (length > 0 && /[\s,;]/.test(part.text[length - 1])) length--;
    const start = text.length + part.text.search(/[^\s,;]/);
    const end = text.length + length;
    text += part.text;
    if (length === 0) continue;
    if (part.label === undefined || UNLABELLED_ELEMENTS.has(part.label)) open = undefined;
    else if (open?.label === part.label) open.end = end;
    else {
      open = { start, end, label: part.label };
      spans.push(open);
    }
  }
  const toCodePoints = codePointOffsets(text);
  return {
    text,
    spans: spans.map((span) => ({ ...span, start: toCodePoints(span.start), end: toCodePoints(span.end) })),
  };
}
