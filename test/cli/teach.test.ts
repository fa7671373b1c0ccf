import { expect, test } from "vitest";
import { addresses, PROBES, toNdjson } from "../support/addresses.ts";
import { fixture, Shell } from "./run.ts";

test("learn reports each row that it leaves out, and a second run adds nothing", async () => {
  const shell = new Shell();
  const files = [fixture("labels/prodigy.jsonl"), shell.write("bad.jsonl", '{"text":"a","spans":[{"label":"x"}]}')];
  const first = await shell.run(["learn", ...files]);
  expect(JSON.parse(first.stdout)).toMatchObject({ added: 3, unchanged: 0, skipped: 2, failed: 1 });
  expect(first.stderr).toMatch(/prodigy\.jsonl:4: skipped.*\n.*:5: skipped.*\nbad\.jsonl:1: error: .*start and end/);
  expect(first.code).toBe(1);
  expect(await shell.json(["learn", files[0]])).toMatchObject({ added: 0, unchanged: 3 });
  expect(await shell.json(["eval", fixture("labels/doccano.jsonl")])).toMatchObject({ records: 3, exact: 1, f1: 1 });
});

test("a file that cannot be read creates nothing", async () => {
  const shell = new Shell();
  const missing = await shell.run(["learn", fixture("labels/spans.jsonl"), "missing.csv"]);
  expect(missing).toMatchObject({ code: 1, stderr: expect.stringMatching(/missing\.csv.*no such file/) });
  expect((await shell.run(["learn", fixture("texts/addresses.txt")])).stderr).toMatch(/--type/);
  expect(shell.files()).toEqual([]);
});

test("a miss is queued, corrected in one command, and forgotten again", async () => {
  const shell = await Shell.taught();
  const text = "Zed Works Long Melford";
  const spans = ["--span", "name=Zed Works", "--span", "city=Long Melford"];
  const wanted = toNdjson([{ text, spans: [{ text: "Zed Works", label: "name" }] }]);
  expect(await shell.output(["eval", "-", "--pretty"], { stdin: wanted })).toMatch(/wanted +name +Zed Works/);

  await shell.output(["tag", "--text", text, "--review"]);
  expect(await shell.records(["review"])).toMatchObject([{ text }]);
  const lesson = await shell.json(["learn", "--text", text, "--type", "address", ...spans]);
  expect(lesson).toMatchObject({ outcome: "added", reviewed: true });
  const { scores } = await shell.json(["score", "Zed Works", "--type", "name"]);
  expect(scores).toMatchObject([{ type: "name", membership: 1 }]);

  expect(await shell.json(["forget", String(lesson.id)])).toMatchObject({ forgotten: 1 });
  expect(await shell.output(["grammar"])).not.toMatch(/^name ::=/m);
});

test("automatic examples are listed and dropped together", async () => {
  const shell = await Shell.taught();
  const stdin = toNdjson(addresses(3, 100));
  expect(await shell.records(["tag", "--learn", "all"], { stdin })).toHaveLength(3);
  expect(await shell.records(["examples", "--automatic"])).toHaveLength(3);
  expect(await shell.json(["forget", "--automatic"])).toEqual({ forgotten: 3 });
});

test("written rules and terminals are loaded, and an imported copy tags identically", async () => {
  const shell = await Shell.taught();
  await shell.json(["terminals", "--set", shell.write("t.json", '{"name": "chain", "words": ["Zedco"]}')]);
  await shell.json(["terminals", "-c", "fresh", "--set", "t.json"]);
  expect(await shell.json(["terminals", "chain", "-c", "fresh"])).toMatchObject({ words: ["Zedco"] });
  const broken = await shell.run(["rules", shell.write("bad.rules", "\nshop ::= (chain")]);
  expect(broken).toMatchObject({ code: 1, stderr: expect.stringMatching(/bad\.rules: Line 2, column \d+/) });
  await shell.json(["rules", shell.write("a.rules", "\uFEFFshop ::= chain number\r\n")]);
  expect(await shell.json(["overlap", "chain number", "shop"])).toMatchObject({ overlap: 1 });

  const exported = await shell.output(["export"]);
  const copy = ["--db", "copy.db"];
  await shell.json(["import", "-", ...copy], { stdin: exported });
  expect(await shell.output(["export", ...copy])).toBe(exported);
  const stdin = [...PROBES, "Zedco 12"].join("\n");
  const tagged = await shell.records(["tag"], { stdin });
  expect(tagged.at(-1).spans[0]).toMatchObject({ label: "shop", text: "Zedco 12" });
  expect(await shell.records(["tag", ...copy], { stdin })).toEqual(tagged);
  expect((await shell.run(["import", "-"], { stdin: exported })).stderr).toContain("--replace");
  expect(await shell.output(["export", "--format", "conll"])).toMatch(/^1\tB-house_number\nMill\tB-street\n/);
});

test("regex prints a pattern that extracts the type", async () => {
  const shell = await Shell.taught();
  const { pattern, flags, group } = await shell.json([
    "regex",
    "--type",
    "postcode",
    "--seed",
    "1",
    "--budget",
    "2000",
  ]);
  expect(new RegExp(pattern, flags).exec("9 Park Road York LS7 4AB")[group]).toBe("LS7 4AB");
});
