import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { learnRegex, Tagger } from "../../src/index.ts";
import { address, addresses } from "../support/addresses.ts";
import { newDatabasePath } from "../support/folder.ts";
import { answersOf, learnedAfresh, openWorkspace, taughtCollection } from "../support/workspace.ts";

test("a tagger in memory answers as a stored collection does", async () => {
  const places = await taughtCollection(openWorkspace(newDatabasePath()), 20);
  const tagger = learnedAfresh(addresses(21));
  tagger.forget(address(20).text);
  tagger.rebuild();
  expect(await answersOf(tagger)).toEqual(await answersOf(places));
  expect(tagger.evaluate(addresses(30, 50))).toEqual(await places.evaluate(addresses(30, 50)));
  expect(tagger.tag({ text: "x", id: 4, meta: null })).toMatchObject({ id: 4, meta: null });
  expect(() => new Tagger({ starter: "moon" })).toThrow("no starter");
});

test("a regex is learned from plain examples", () => {
  const examples = [11, 208, 3, 47, 590, 62].map((number) => ({
    text: `ticket #${number} was seen 2 times`,
    spans: [{ start: 7, end: 8 + String(number).length }],
  }));
  const { pattern, flags, group } = learnRegex(examples, { budget: 500 });
  expect(new RegExp(pattern, flags).exec("ticket #77 was seen 9 times")?.[group]).toBe("#77");
});

test("tagging with an untaught starter loads no Drizzle, zod or Hono, even beside a database", async () => {
  const db = newDatabasePath();
  await openWorkspace(db).create("other");
  // Drizzle is bundled, so it is known by the symbol that marks its classes, in whichever file holds it.
  const hook = `export function resolve(name, context, next) {
    if (/drizzle|zod|hono|piscina/.test(name)) throw new Error("loaded " + name);
    return next(name, context);
  }
  export async function load(url, context, next) {
    const loaded = await next(url, context);
    if (String(loaded.source).includes("drizzle:entityKind")) throw new Error("loaded drizzle");
    return loaded;
  }`;
  const script = `import { register } from "node:module";
    register(${JSON.stringify(`data:text/javascript,${encodeURIComponent(hook)}`)});
    const { Workspace } = await import(${JSON.stringify(new URL("../../dist/index.js", import.meta.url))});
    const workspace = new Workspace(${JSON.stringify(db)});
    console.log((await (await workspace.collection("address-uk")).tag("4 Mill Lane Hull")).spans[0].label);
    await workspace.collection("other").catch((error) => console.log(error.message));
    await workspace.close();`;
  writeFileSync(`${db}.mjs`, script);
  const output = execFileSync(process.execPath, ["--no-deprecation", `${db}.mjs`], { encoding: "utf8" });
  expect(output).toMatch(/^address\nloaded drizzle/);
});
