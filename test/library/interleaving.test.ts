import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { regexExamples } from "../../src/collection/regex-runner.ts";
import { address, addresses } from "../support/addresses.ts";
import { openWorkspace, taughtCollection } from "../support/workspace.ts";

test("an export leaves out an example that is forgotten after its page was read", async () => {
  const places = await taughtCollection(openWorkspace(":memory:"), 600);
  const exporting = places.export();
  await setImmediate();
  await places.forget(1);
  expect((await exporting).examples).toMatchObject(addresses(599, 1));
});

test("a regex job gets the later version of an example that is corrected while it reads them", async () => {
  const { text, spans } = address(0);
  const model = await (await taughtCollection(openWorkspace(":memory:"), 2)).model();
  const read = [...model.examples(), { text, spans: spans.filter(({ label }) => label !== "city") }];
  const examples = await regexExamples({ ...model, types: () => model.types(), examples: () => read.values() }, "city");
  expect(examples.map((example) => [example.text, example.spans.length])).toEqual([
    [address(1).text, 1],
    [text, 0],
  ]);
});
