import type { ExampleInput, Span } from "../../text/record.ts";
import type { Chunks } from "../chunks.ts";
import { invalid } from "../json.ts";
import { readLineBlocks } from "../lines.ts";
import { type BadRow, type ExampleRow, FILE_LIMITS, isBadRow } from "../rows.ts";
import { exampleRow, type LabelOptions } from "./example-row.ts";

/** IOB1, IOB2, IOE2, IOBES and BILOU. A label may hold hyphens of its own. */
const TAG = /^(?:O|([BIESLU])-(.+))$/;

interface Token {
  word: string;
  /** B, I, E, S, L or U; undefined outside a span. */
  place?: string;
  label?: string;
  /** Its line holds a whole record. */
  inSentence?: boolean;
}

export function looksLikeConll(head: string): boolean {
  const lines = head.split("\n").filter((line) => line.trim() !== "");
  const tagged = lines.map(tokensOf).filter((tokens) => tokens !== undefined);
  // Addresses can end in " O", so most lines must be tagged, and tags of only O prove little.
  return tagged.length > lines.length * 0.7 && (lines.length > 5 || tagged.flat().some((token) => token.label));
}

/** A line's tokens: one in columns, or a whole sentence of spaCy's `word|TAG`. Undefined if it has no tag. */
function tokensOf(line: string): Token[] | undefined {
  const trimmed = line.trim();
  const cells = trimmed.split(trimmed.includes("\t") ? "\t" : /\s+/).map((cell) => cell.trim());
  if (cells[0] === "-DOCSTART-") return [];
  const token = cells.length > 1 ? toToken(cells[0], cells[cells.length - 1]) : undefined;
  if (token) return [token];
  const sentence = cells.map((cell) => {
    const parts = cell.split("|");
    return parts.length > 1 ? toToken(parts[0] || "|", parts[parts.length - 1]) : undefined;
  });
  return sentence.every((item) => item !== undefined)
    ? sentence.map((item) => ({ ...item, inSentence: true }))
    : undefined;
}

function toToken(word: string, tag: string): Token | undefined {
  const match = TAG.exec(tag);
  return match ? { word, place: match[1], label: match[2] } : undefined;
}

/** Tokens and their tags, with a blank line after each record. A record's text is its tokens joined by spaces. */
export async function* readConll(chunks: Chunks, options: LabelOptions): AsyncGenerator<(ExampleRow | BadRow)[]> {
  const rows: (ExampleRow | BadRow)[] = [];
  let record: { line: number; tokens: Token[]; length: number; fault?: BadRow } | undefined;

  function endRecord(): void {
    if (record?.fault) rows.push(record.fault);
    else if (record && record.tokens.length > 0) {
      const { tokens } = record;
      rows.push(exampleRow(record.line, () => joinTokens(tokens), options));
    }
    record = undefined;
  }

  function readLine(text: string, line: number): void {
    const tokens = text.trim() === "" ? [] : tokensOf(text);
    if (tokens?.length === 0) {
      endRecord();
      return;
    }
    // `#` is also a token, so a line is a comment only if it has no tag and comes before a record's tokens.
    if (!tokens && !record && text.startsWith("#")) return;
    record ??= { line, tokens: [], length: 0 };
    record.length += text.length;
    if (!tokens) {
      record.fault ??= { line, error: "Expected a token, then a tag such as O, B-street or I-street." };
    } else if (record.length > FILE_LIMITS.lineLength) {
      record.fault ??= { line: record.line, error: "The record is too long. Put a blank line after each record." };
    } else {
      for (const token of tokens) record.tokens.push(token);
    }
    if (tokens?.[0].inSentence) endRecord();
  }

  for await (const block of readLineBlocks(chunks)) {
    if (isBadRow(block)) throw invalid(`Line ${block.line}: ${block.error}`);
    for (const [index, text] of block.text.split("\n").entries()) readLine(text, block.line + index);
    yield rows.splice(0);
  }
  endRecord();
  yield rows;
}

function joinTokens(tokens: Token[]): ExampleInput {
  const spans: Span[] = [];
  let open: Span | undefined;
  let start = 0;
  for (const { word, place = "O", label } of tokens) {
    const end = start + [...word].length;
    if (label === undefined) open = undefined;
    else if (open?.label === label && "IEL".includes(place)) open.end = end;
    else {
      open = { start, end, label };
      spans.push(open);
    }
    if ("ESLU".includes(place)) open = undefined;
    start = end + 1;
  }
  return { text: tokens.map((token) => token.word).join(" "), spans };
}
