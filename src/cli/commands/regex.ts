import { Option } from "commander";
import type { RegexRequest } from "../../collection/types.ts";
import { FLAVORS, REGEX_BUDGET } from "../../regex/result.ts";
import { limitInlining } from "../compiler.ts";
import { type CollectionOptions, collectionCommand, wholeNumber } from "../options.ts";
import { ExitCode, note, printable, show } from "../output.ts";
import { withProgress } from "../progress.ts";
import { regexLines } from "../views/regex.ts";
import { withCollection } from "../workspace.ts";

export const command = collectionCommand(
  "regex",
  "Learn a regex that extracts a type, from the collection's examples",
  ["regex -c mine --type postcode", "regex -c mine --type postcode --flavor python --seed 2 --json"],
)
  .requiredOption("--type <type>", "the type to extract")
  .addOption(new Option("--flavor <flavor>", "the engine that will run it").choices(FLAVORS).default("js"))
  .option("--seed <n>", "the same seed and examples give the same regex (default: 1)", wholeNumber(0))
  .option(
    "--budget <n>",
    `the most work to spend on the search (default: ${REGEX_BUDGET.default})`,
    wholeNumber(REGEX_BUDGET.least, REGEX_BUDGET.most),
  )
  .action((options: CollectionOptions & RegexRequest & { type: string }) =>
    withCollection(options, async (collection) => {
      const { type, flavor, seed, budget } = options;
      limitInlining("regex");
      // Otherwise Ctrl-C would leave a stored job for a server to take up.
      const stop = new AbortController();
      process.once("SIGINT", () => stop.abort());
      try {
        const result = await withProgress((progress) =>
          collection.learnRegex(type, {
            flavor,
            seed,
            budget,
            signal: stop.signal,
            onProgress: (job) => progress.update(job.progress, printable(job.best ?? "")),
          }),
        );
        await show(options, result, () => regexLines(result));
      } catch (error) {
        if (!stop.signal.aborted) throw error;
        note("Cancelled.");
        process.exitCode = ExitCode.interrupted;
      }
    }),
  );
