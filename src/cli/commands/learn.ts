import { type Command, InvalidArgumentError } from "commander";
import { isRefusal } from "../../collection/checks.ts";
import type { Workspace } from "../../collection/workspace.ts";
import { toExample } from "../../text/example.ts";
import type { SpanInput } from "../../text/record.ts";
import { limitInlining } from "../compiler.ts";
import { addExampleFileOptions, type ExampleFileOptions, ExampleFiles } from "../example-files.ts";
import { type CollectionOptions, collectionCommand, repeated } from "../options.ts";
import { note, show } from "../output.ts";
import { withProgress } from "../progress.ts";
import { changeLines } from "../views/changes.ts";
import { colouredText } from "../views/record.ts";
import { count } from "../views/text.ts";
import { findCollection, withWorkspace } from "../workspace.ts";

interface Options extends CollectionOptions, ExampleFileOptions {
  text?: string;
  span?: SpanInput[];
}

export const command = collectionCommand("learn", "Teach examples, and create the collection if it is new", [
  "learn labels.jsonl -c mine",
  "learn addresses.txt -c mine --type address",
  "learn cleaned.csv -c mine --column address",
  'learn -c mine --text "4 Mill Lane Hull" --span street="Mill Lane" --span city=Hull',
])
  .argument(
    "[files...]",
    "span JSON, spaCy, Prodigy, doccano, Label Studio, CoNLL, parserator, RegexGenerator, a table",
  )
  .option("--text <text>", 'teach this one text; with no --span or --type, as "nothing here"')
  .option("--span <label=words>", "a span of --text; give one for each, in text order", repeated(parseSpan));

addExampleFileOptions(command).action((paths: string[], options: Options, self: Command) => {
  const { text } = options;
  if ((text === undefined) === (paths.length === 0)) self.error("error: give either files (- for stdin) or --text");
  if (text === undefined && options.span) self.error("error: --span needs --text");
  return withWorkspace(options, (workspace) =>
    text === undefined ? learnFiles(workspace, paths, options) : learnText(workspace, text, options),
  );
});

function parseSpan(value: string): SpanInput {
  const at = value.indexOf("=");
  if (at < 1) throw new InvalidArgumentError('Write it as LABEL=WORDS, such as street="Mill Lane".');
  return { label: value.slice(0, at), text: value.slice(at + 1) };
}

async function learnText(workspace: Workspace, text: string, options: Options): Promise<void> {
  const example = toExample({ text, type: options.type, spans: options.span });
  const lesson = await (await workspace.collection(options.collection, { create: true })).learn(example);
  await show(options, lesson, () => [
    `Example ${lesson.id} ${lesson.outcome}: ${colouredText(example, { brackets: true })}`,
    ...changeLines(lesson.changes),
  ]);
}

async function learnFiles(workspace: Workspace, paths: string[], options: Options): Promise<void> {
  limitInlining("learning");
  const files = new ExampleFiles(paths, options);
  const counts = { added: 0, replaced: 0, unchanged: 0 };
  const create = () => workspace.collection(options.collection, { create: true });
  // A new collection waits for its first example, so a file that cannot be read leaves nothing behind.
  let collection = await findCollection(workspace, options.collection);
  const types = (await collection?.model())?.types().map(({ type }) => type) ?? [];

  const taught = () => counts.added + counts.replaced + counts.unchanged;
  await withProgress(async (progress) => {
    for await (const { file, rows } of files.batches(types)) {
      collection ??= await create();
      for (const [index, result] of (await collection.learnBatch(rows.map((row) => row.example))).entries()) {
        if (isRefusal(result)) files.reject(file, { line: rows[index].line, error: result.error });
        else counts[result.outcome]++;
      }
      progress.update(file.done, count(taught(), "example"));
    }
  }).catch((error) => {
    if (taught() > 0) note(`Taught ${count(taught(), "example")} before the error. A second run adds none twice.`);
    throw error;
  });
  if (!collection && files.unused.failed === 0) await create();

  const { added, ...others } = { ...counts, ...files.unused };
  const rest = Object.entries(others).flatMap(([outcome, number]) => (number > 0 ? `, ${number} ${outcome}` : []));
  await show(options, { collection: options.collection, added, ...others }, () => [
    `${options.collection}: ${count(added, "example")} added${rest.join("")}.`,
  ]);
}
