// Teaches each starter its generated examples and saves the result in dist/data. Name starters to build only those.
import { writeFileSync } from "node:fs";
import { COMPILED_DATA } from "../src/bundled/files.ts";
import { foundationOf, STARTERS } from "../src/bundled/models.ts";
import { Model } from "../src/model/model.ts";
import { toExample } from "../src/text/example.ts";
import type { ExampleInput } from "../src/text/record.ts";

const chosen = process.argv.slice(2);
for (const starter of chosen.length > 0 ? chosen : STARTERS) {
  const { examples }: { examples(): Iterable<ExampleInput> } = await import(`./starters/${starter}.ts`);
  const model = new Model(foundationOf(starter));
  const texts = new Set<string>();
  for (const example of examples()) {
    if (!texts.has(example.text)) model.learn(toExample(example));
    texts.add(example.text);
  }
  model.sealAsStarter();
  writeFileSync(new URL(`${starter}.bin`, COMPILED_DATA), model.snapshot());
}
