import { Command, InvalidArgumentError, Option } from "commander";
import type { OutputOptions } from "./output.ts";

export interface DatabaseOptions extends OutputOptions {
  db: string;
}

export interface CollectionOptions extends DatabaseOptions {
  collection: string;
}

const COMMON = "Common options:";

/** A command with the options that all share. `examples` are shown by `--help`, each after "fragtag". */
export function databaseCommand(name: string, description: string, examples: string[]): Command {
  const option = (flags: string, help: string) => new Option(flags, help).helpGroup(COMMON);
  return new Command(name)
    .description(description)
    .addOption(option("--db <path>", "the database file").env("FRAGTAG_DB").default("fragtag.db"))
    .addOption(option("--json", "print JSON, as in a pipe"))
    .addOption(option("--pretty", "print for reading, as at a terminal").conflicts("json"))
    .addHelpText("after", `\nExamples:\n${examples.map((example) => `  fragtag ${example}`).join("\n")}`);
}

export function collectionCommand(name: string, description: string, examples: string[]): Command {
  const collection = new Option("-c, --collection <name>", "a collection or a starter");
  return databaseCommand(name, description, examples).addOption(
    collection.env("FRAGTAG_COLLECTION").default("default").helpGroup(COMMON),
  );
}

export const READING = "Reading files:";

export function encodingOption(): Option {
  const help = "such as windows-1252 or utf-16le (default: a byte-order mark, else UTF-8)";
  return new Option("--encoding <name>", help).helpGroup(READING);
}

export interface FileOptions<Format> {
  input?: Format;
  column?: string;
  delimiter?: string;
  header: boolean;
  encoding?: string;
}

export function addFileOptions(command: Command, formats: readonly string[]): Command {
  return command
    .optionsGroup(READING)
    .addOption(new Option("--input <format>", "default: from the extension or the first line").choices(formats))
    .option("--column <name>", 'the column (name or number) or JSON key that holds the text (default: "text")')
    .option("--delimiter <char>", "between a table's cells (default: comma, semicolon, tab or bar)")
    .option("--no-header", "a table's first row is data")
    .addOption(encodingOption());
}

/** Parses an option or argument that is a whole number. */
export function wholeNumber(least: number, most = Number.MAX_SAFE_INTEGER): (value: string) => number {
  return (value) => {
    if (/^\d+$/.test(value) && Number(value) >= least && Number(value) <= most) return Number(value);
    const range = most === Number.MAX_SAFE_INTEGER ? `of ${least} or more` : `from ${least} to ${most}`;
    throw new InvalidArgumentError(`It must be a whole number ${range}.`);
  };
}

/** Parses an option or argument that may be given several times. */
export function repeated<T>(parse: (value: string) => T): (value: string, earlier?: T[]) => T[] {
  return (value, earlier = []) => [...earlier, parse(value)];
}
