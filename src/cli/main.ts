#!/usr/bin/env node
import { createRequire } from "node:module";
import { Command, CommanderError } from "commander";
import { FragtagError } from "../errors.ts";
import { ClosedOutput, ExitCode, note } from "./output.ts";

/** Each is a file in `commands/` that exports `command`. Only the one that is run gets loaded. */
const COMMANDS = {
  "Tagging:": ["tag", "score", "overlap", "eval", "regex"],
  "Teaching:": ["learn", "review", "examples", "forget", "grammar", "rules", "terminals"],
  "Collections:": ["collections", "create", "delete", "export", "import", "backup"],
  "Serving:": ["serve", "worker"],
};

const EXAMPLES = `
Examples:
  fragtag tag -c address-uk --text "25 St Nicholas Street Ipswich IP1 1TW"
  fragtag tag shops.csv -c address-uk --column address --output csv > tagged.csv
  fragtag learn labels.jsonl -c mine
  fragtag serve

The starters address-uk, address-us and forum work with no set-up.
Run "fragtag COMMAND --help" for a command's options.`;

async function run(): Promise<void> {
  const program = new Command("fragtag")
    .description("Turns messy text into labelled fragments, and learns from each correction at once.")
    .version(createRequire(import.meta.url)("../../package.json").version)
    .enablePositionalOptions()
    .showHelpAfterError("Add --help for usage.")
    .addHelpText("after", EXAMPLES)
    .exitOverride();
  const all = Object.entries(COMMANDS).flatMap(([group, names]) => names.map((name) => ({ group, name })));
  const named = all.filter(({ name }) => name === process.argv[2]);
  for (const { group, name } of named.length > 0 ? named : all) {
    const { command }: { command: Command } = await import(`./commands/${name}.ts`);
    program.addCommand(command.copyInheritedSettings(program).helpGroup(group));
  }
  await program.parseAsync();
}

try {
  await run();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : ExitCode.usage;
  } else if (error instanceof FragtagError) {
    note(`error: ${error.message}`, "red");
    process.exitCode = ExitCode.failed;
  } else if (!(error instanceof ClosedOutput)) {
    throw error;
  }
}
