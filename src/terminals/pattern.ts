import { createRequire } from "node:module";
import { FragtagError } from "../errors.ts";

/** A terminal's regular expression. */
export interface Pattern {
  /** It can match nothing but letters and digits, so testing each distinct token once is enough. */
  withinToken: boolean;
  matchesWhole(token: string): boolean;
  /** The UTF-16 start and end, in turn, of each match that has no ASCII letter or digit on either side. */
  scan(text: string): readonly number[];
}

// Searching again after each match can be quadratic even in RE2, so a long text is searched in overlapping windows.
const WINDOW = 400;
const OVERLAP = 100;
const LARGEST_PROGRAM = 2000;
const NO_EDGES: readonly number[] = [];

/** The package's own patterns run natively. Any other runs in RE2, which cannot backtrack. */
export function compilePattern(written: string, trusted: boolean): Pattern {
  // People anchor a pattern to say "the whole token", which it always means here.
  const source = written.replace(/^\^|(?<!\\)\$(?:(\|)\^|$)/g, "$1");
  const withinToken = /^[a-z\d()|?*+]*$/i.test(
    source.replace(/\\d|\(\?:|\{[\d,]+\}|\[(?:\\d|\d-\d|[a-z]-[a-z]|[A-Z]-[A-Z]|[a-zA-Z\d])+\]/g, ""),
  );
  const { matchesWhole, scan } = trusted ? native(source) : linear(source);
  const sign = requiredSign(source);
  return { withinToken, matchesWhole, scan: sign ? (text) => (text.includes(sign) ? scan(text) : NO_EDGES) : scan };
}

/** A sign that every match holds, such as `@`. Most texts lack it, and need no search. */
function requiredSign(source: string): string | undefined {
  if (/\\Q|\[:|\[\^?\]/.test(source)) return undefined;
  let outermost = source.replace(/\\./g, "_").replace(/\[[^\]]*\]/g, "_");
  while (/\([^()]*\)/.test(outermost)) outermost = outermost.replace(/\([^()]*\)/g, "_");
  return outermost.includes("|") ? undefined : /[@#:/=&%~-](?![?*{])/.exec(outermost)?.[0];
}

function native(source: string): Omit<Pattern, "withinToken"> {
  const whole = new RegExp(`^(?:${source})$`, "i");
  // Taking in the character before a match is twice as fast as looking behind for it.
  const first = new RegExp(`(?:^|[^a-z\\d])(${source})(?![a-z\\d])`, "i");
  // That character may be the last of the match before, so any later search does look behind.
  const later = new RegExp(`(?<![a-z\\d])(?:${source})(?![a-z\\d])`, "gi");
  return {
    matchesWhole: (token) => whole.test(token),
    scan(text) {
      const found = first.exec(text);
      if (!found) return NO_EDGES;
      later.lastIndex = found.index + found[0].length;
      const edges = [later.lastIndex - found[1].length, later.lastIndex];
      for (let match = later.exec(text); match; match = later.exec(text)) edges.push(match.index, later.lastIndex);
      return edges;
    },
  };
}

function linear(source: string): Omit<Pattern, "withinToken"> {
  const whole = compileLinear(source);
  if (whole.programSize() > LARGEST_PROGRAM) throw new FragtagError("too-large", "its pattern repeats too much");
  // RE2 has no lookbehind, so each match takes in the character before it, and the text gets one at its start.
  const inside = compileLinear(`[^a-z\\d](${source})(?:$|[^a-z\\d])`);
  return {
    matchesWhole: (token) => whole.matches(token),
    scan(text) {
      const edges: number[] = [];
      const padded = ` ${text}`;
      for (let base = 0, from = 0; ; base += WINDOW - OVERLAP) {
        const window = padded.slice(base, base + WINDOW);
        const matcher = inside.matcher(window);
        const isLast = base + WINDOW >= padded.length;
        for (let at = Math.max(0, from - base); at < window.length && matcher.find(at); ) {
          const [start, end] = [matcher.start(1), matcher.end(1)];
          if (!isLast && start > WINDOW - OVERLAP) break;
          if (end > start) edges.push(base + start - 1, base + end - 1);
          at = Math.max(start, end - 1);
          from = base + at;
        }
        if (isLast) return edges;
      }
    },
  };
}

function compileLinear(source: string) {
  // Loaded on first use, as most collections have no pattern of their own.
  const { RE2JS } = createRequire(import.meta.url)("re2js") as typeof import("re2js");
  try {
    return RE2JS.compile(source, RE2JS.CASE_INSENSITIVE);
  } catch (cause) {
    const reason = (cause as Error).message;
    throw new FragtagError(
      "invalid",
      `its pattern is not RE2 syntax, which has no lookarounds or backreferences (${reason})`,
    );
  }
}
