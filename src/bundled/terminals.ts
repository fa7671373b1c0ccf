import { readFileSync } from "node:fs";
import { deserialize } from "node:v8";
import type { TerminalDefinition } from "../terminals/definition.ts";
import type { Lexicons } from "../terminals/lexicons.ts";
import { overlay, Terminals } from "../terminals/terminals.ts";
import { COMPILED_DATA, GRAMMARS } from "./files.ts";

let lexicons: Lexicons | undefined;
const loaded = new Map<string | undefined, Terminals>();

const readDefinitions = (path: string): TerminalDefinition[] =>
  JSON.parse(readFileSync(new URL(path, GRAMMARS), "utf8")).terminals;

/** The terminals that every collection starts with, and a starter's own over them. */
export function builtinTerminals(starter?: string): Terminals {
  let terminals = loaded.get(starter);
  if (!terminals) {
    lexicons ??= deserialize(readFileSync(new URL("lexicons.bin", COMPILED_DATA))) as Lexicons;
    const own = starter === undefined ? [] : readDefinitions(`${starter}/terminals.json`);
    terminals = new Terminals(overlay(readDefinitions("terminals.json"), own), lexicons);
    loaded.set(starter, terminals);
  }
  return terminals;
}
