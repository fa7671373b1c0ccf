// Runs printed patterns in each flavor's real engine. The other programs read a line of texts, then a line for each
// regex with its pattern, flags and group; texts and patterns are UTF-8 in hex. For each regex they print a line of
// `start-end` extractions, with commas within a text and semicolons between texts.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { RE2JS } from "re2js";
import type { Flavor, PrintedRegex } from "../../src/regex/result.ts";
import { type Extractions, extractWithNode } from "../../src/regex/test-support.ts";

type Engine = (regexes: PrintedRegex[], texts: string[]) => Extractions[];

const hex = (text: string) => Buffer.from(text).toString("hex");

function program(command: string, script: string, ...options: string[]): Engine {
  return (regexes, texts) => {
    const lines = [
      texts.map(hex).join(" "),
      ...regexes.map(({ pattern, flags, group }) => `${hex(pattern)} ${flags} ${group}`),
    ];
    const path = fileURLToPath(new URL(script, import.meta.url));
    const output = execFileSync(command, [...options, path], {
      input: `${lines.join("\n")}\n`,
      encoding: "utf8",
      maxBuffer: 2 ** 28,
    });
    return output
      .split("\n", regexes.length)
      .map((line) => line.split(";").map((spans) => (spans === "" ? [] : spans.split(","))));
  };
}

function extractWithRe2({ pattern, flags, group }: PrintedRegex, texts: string[]): Extractions {
  const regex = RE2JS.compile(flags ? `(?${flags})${pattern}` : pattern);
  return texts.map((text) => {
    const found = [];
    const matcher = regex.matcher(text);
    while (matcher.find())
      found.push([matcher.start(group), matcher.end(group)].map((at) => [...text.slice(0, at)].length).join("-"));
    return found;
  });
}

export const ENGINES: Record<Flavor, Engine> = {
  js: (regexes, texts) => regexes.map((regex) => extractWithNode(regex, texts)),
  re2: (regexes, texts) => regexes.map((regex) => extractWithRe2(regex, texts)),
  python: program("python3", "extract.py", "-W", "error"),
  pcre: program("perl", "extract.pl"),
  java: program("java", "Extract.java"),
};
