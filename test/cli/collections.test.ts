import { expect, test } from "vitest";
import { Shell } from "./run.ts";

test("collections are created, backed up, and deleted only when confirmed", async () => {
  const shell = new Shell();
  const env = { FRAGTAG_DB: "mine.db" };
  const stored = async (...args) =>
    (await shell.json(["collections", ...args], { env })).collections
      .filter((item) => item.stored)
      .map(({ name }) => name);

  await shell.json(["create", "__proto__"], { env });
  await shell.json(["backup", "copy.db"], { env });
  expect(await shell.run(["delete", "__proto__"], { env })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("--yes"),
  });
  await shell.json(["delete", "__proto__", "--yes"], { env });
  expect(await stored()).toEqual([]);
  expect(await stored("--db", "copy.db")).toEqual(["__proto__"]);
});

test.each([
  [["tag", "--text", "a", "-c", "nope"], 1, /"nope".*address-uk/],
  [["tga"], 2, /Did you mean tag/],
  [["tag", "--threads", "0"], 2, /whole number/],
  [["tag", "a.txt", "--text", "a"], 2, /not both/],
  [["forget"], 2, /ids or --automatic/],
])("%j exits with %i and says why", async (args, code, message) => {
  expect(await new Shell().run(args)).toEqual({ stdout: "", stderr: expect.stringMatching(message), code });
});

test("help lists the commands, and gives examples", async () => {
  const shell = new Shell();
  expect(await shell.output(["--help"])).toMatch(/ {2}tag .* {2}learn .* {2}serve .*Examples:/s);
  expect(await shell.output(["learn", "--help"])).toContain("fragtag learn labels.jsonl");
});
