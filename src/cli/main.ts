#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import { FragtagError } from "../errors.ts";
import { readManifest } from "../package-root.ts";
import { compileLoopsOnce } from "./compiler.ts";
import { ClosedOutput, ExitCode, note } from "./output.ts";

/** Only the one that is run gets loaded. */
const COMMANDS: Record<string, Record<string, () => Promise<{ command: Command }>>> = {
  "Tagging:": {
    tag: () => import("./commands/tag.ts"),
    score: () => import("./commands/score.ts"),
    overlap: () => import("./commands/overlap.ts"),
    eval: () => import("./commands/eval.ts"),
    regex: () => import("./commands/regex.ts"),
  },
  "Teaching:": {
    learn: () => import("./commands/learn.ts"),
    review: () => import("./commands/review.ts"),
    examples: () => import("./commands/examples.ts"),
    forget: () => import("./commands/forget.ts"),
    grammar: () => import("./commands/grammar.ts"),
    rules: () => import("./commands/rules.ts"),
    terminals: () => import("./commands/terminals.ts"),
  },
  "Collections:": {
    collections: () => import("./commands/collections.ts"),
    create: () => import("./commands/create.ts"),
    delete: () => import("./commands/delete.ts"),
    export: () => import("./commands/export.ts"),
    import: () => import("./commands/import.ts"),
    backup: () => import("./commands/backup.ts"),
  },
  "Serving:": {
    serve: () => import("./commands/serve.ts"),
    worker: () => import("./commands/worker.ts"),
  },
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
    .version(readManifest().version)
    .enablePositionalOptions()
    .showHelpAfterError("Add --help for usage.")
    .addHelpText("after", EXAMPLES)
    .exitOverride();
  const all = Object.entries(COMMANDS).flatMap(([group, commands]) =>
    Object.entries(commands).map(([name, load]) => ({ group, name, load })),
  );
  const named = all.filter(({ name }) => name === process.argv[2]);
  for (const { group, load } of named.length > 0 ? named : all) {
    const { command } = await load();
    program.addCommand(command.copyInheritedSettings(program).helpGroup(group));
  }
  compileLoopsOnce();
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
