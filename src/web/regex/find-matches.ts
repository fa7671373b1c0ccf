import type { PrintedRegex, RegexResult } from "../../regex/result.ts";
import { codePointOffsets } from "../../text/offsets.ts";
import type { Range } from "../spans/words.ts";

/** On such text, the flavors agree about every pattern that JavaScript's strict syntax accepts. */
const PLAIN_ASCII = /^[ -~\n]*$/;

/** What a pattern extracts from a text, or undefined if the browser's engine cannot stand in for the flavor's. */
export function findMatches(regex: PrintedRegex & Pick<RegexResult, "flavor">, text: string): Range[] | undefined {
  const isNative = regex.flavor === "js";
  if (!isNative && !PLAIN_ASCII.test(text)) return undefined;
  let compiled: RegExp;
  try {
    compiled = new RegExp(regex.pattern, [...new Set(`${regex.flags}gd${isNative ? "" : "u"}`)].join(""));
  } catch {
    return undefined;
  }
  const toCodePoints = codePointOffsets(text);
  return [...text.matchAll(compiled)].flatMap(({ indices }) => {
    const [start, end] = indices?.[regex.group] ?? [0, 0];
    return start < end ? [{ start: toCodePoints(start), end: toCodePoints(end) }] : [];
  });
}
