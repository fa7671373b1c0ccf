export const TEXT_FORMATS = ["lines", "jsonl", "json", "csv", "tsv"] as const;
export const EXAMPLE_FORMATS = [...TEXT_FORMATS, "conll", "xml"] as const;
export type TextFormat = (typeof TEXT_FORMATS)[number];
export type ExampleFormat = (typeof EXAMPLE_FORMATS)[number];

const EXTENSIONS = new Map<string, ExampleFormat>([
  ["txt", "lines"],
  ["jsonl", "jsonl"],
  ["ndjson", "jsonl"],
  ["json", "json"],
  ["csv", "csv"],
  ["tsv", "tsv"],
  ["tab", "tsv"],
  ["conll", "conll"],
  ["iob", "conll"],
  ["iob2", "conll"],
  ["bio", "conll"],
  ["xml", "xml"],
]);

const OBJECT_LINE = /^\s*\{[ \t]*["}]/;
/** spaCy's `["text", {"entities": ...}]`. */
const PAIR_LINE = /^\s*\[ *"(?:[^"\\]|\\.)*" *, *\{/;
const JSON_DOCUMENT = /^\s*(?:\{\s*$|\[\s*(?:$|\{\s*(?:"|$)|\[\s*(?:"|$)))/;

/** A file's format, from its name's extension and its first line. */
export function detectFormat(firstLine: string, name = "", hasColumn = false): ExampleFormat {
  const named = EXTENSIONS.get(/\.(\w+)$/.exec(name)?.[1].toLowerCase() ?? "");
  // Tools save JSON Lines as .json, and arrays as .jsonl.
  if (named === "json") return isWholeRecord(firstLine) && firstLine.endsWith("\n") ? "jsonl" : "json";
  if (named === "jsonl") return JSON_DOCUMENT.test(firstLine) ? "json" : "jsonl";
  if (named && named !== "lines") return named;
  const opensRecord = OBJECT_LINE.test(firstLine) || PAIR_LINE.test(firstLine);
  if (named ? isWholeRecord(firstLine) : opensRecord) return "jsonl";
  if (!named && JSON_DOCUMENT.test(firstLine)) return "json";
  return hasColumn ? "csv" : "lines";
}

function isWholeRecord(line: string): boolean {
  return PAIR_LINE.test(line) || (OBJECT_LINE.test(line) && line.trimEnd().endsWith("}"));
}
