import { FragtagError } from "../../errors.ts";
import { Evaluator } from "../../model/evaluate.ts";
import { addExampleFileOptions, type ExampleFileOptions, ExampleFiles } from "../example-files.ts";
import { type CollectionOptions, collectionCommand, wholeNumber } from "../options.ts";
import { show } from "../output.ts";
import { withProgress } from "../progress.ts";
import { evaluationLines } from "../views/evaluation.ts";
import { count } from "../views/text.ts";
import { withCollection } from "../workspace.ts";

interface Options extends CollectionOptions, ExampleFileOptions {
  misses?: number;
}

const MISSES_SHOWN = 10;

export const command = collectionCommand("eval", "Compare the tagging with labelled examples; nothing is learned", [
  "eval held-out.jsonl -c mine",
  "eval cleaned.csv -c address-uk --column address --type address",
])
  .argument("<files...>", "any format that learn reads")
  .option("--misses <n>", `how many to show (default: ${MISSES_SHOWN} at a terminal, 1000 as JSON)`, wholeNumber(0));

addExampleFileOptions(command).action((paths: string[], options: Options) =>
  withCollection(options, async (collection) => {
    const files = new ExampleFiles(paths, options);
    await collection.settle();
    const model = await collection.model();
    const evaluator = new Evaluator();
    let seen = 0;
    await withProgress(async (progress) => {
      for await (const { file, rows } of files.batches(model.types().map(({ type }) => type))) {
        for (const { example } of rows) evaluator.add(example, model.tag(example.text));
        seen += rows.length;
        progress.update(file.done, count(seen, "example"));
      }
    });
    if (seen === 0) throw new FragtagError("invalid", "There are no examples to compare with.");
    const result = evaluator.result();
    await show(options, { ...result, misses: result.misses.slice(0, options.misses), ...files.unused }, () =>
      evaluationLines(result, options.misses ?? MISSES_SHOWN),
    );
  }),
);
