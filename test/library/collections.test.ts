import { existsSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readCollection, writeCollection } from "../../src/index.ts";
import { address, addresses, PROBES } from "../support/addresses.ts";
import { newDatabasePath } from "../support/folder.ts";
import { answersOf, learnedAfresh, openWorkspace, taughtCollection } from "../support/workspace.ts";

describe("teaching", () => {
  test("the same examples twice add nothing twice, and a bad one is reported by position", async () => {
    const places = await taughtCollection(openWorkspace(newDatabasePath()), 10);
    const before = await places.info();
    const bad = { text: "short", spans: [{ start: 0, end: 9, label: "city" }] };
    expect(await places.learnAll([...addresses(10), bad])).toEqual({
      added: 0,
      replaced: 0,
      unchanged: 10,
      refused: [{ index: 10, error: expect.stringContaining("outside the text") }],
    });
    expect(await places.info()).toEqual(before);
  });

  test("a text taught again keeps its id, and undo brings the earlier example back", async () => {
    const places = await taughtCollection(openWorkspace(newDatabasePath()), 5);
    const first = await places.learn({ text: "Bath", type: "city", id: "row-1", meta: { by: "import" } });
    const second = await places.learn({ text: "Bath", type: "furniture" });
    expect(second).toMatchObject({ id: first.id, outcome: "replaced", replaced: { externalId: "row-1" } });
    expect((await places.tag("Bath")).spans).toMatchObject([{ label: "furniture" }]);

    await places.undo(second);
    expect((await places.tag("Bath")).spans).toMatchObject([{ label: "city" }]);
    expect((await places.examples({ search: "bath", limit: 1 })).examples).toMatchObject([second.replaced]);
    await places.undo(first);
    expect((await places.info()).examples).toBe(5);
  });

  test("forgetting an unknown id forgets nothing", async () => {
    const places = await taughtCollection(openWorkspace(newDatabasePath()), 3);
    await expect(places.forget([1, 99])).rejects.toThrow("no example 99");
    expect((await places.info()).examples).toBe(3);
  });

  test("examples are found by text in any case, by type and by page", async () => {
    const places = await taughtCollection(openWorkspace(newDatabasePath()), 12);
    await places.learn({ text: 'ÉCOLE "100%"', type: 'a"b' });
    const texts = async (query) => (await places.examples(query)).examples.map(({ text }) => text);
    expect(await texts({ search: 'école "100%' })).toEqual(['ÉCOLE "100%"']);
    expect(await texts({ type: 'a"b' })).toEqual(['ÉCOLE "100%"']);
    expect(await texts({ type: "a" })).toEqual([]);
    expect(await texts({ type: "address", offset: 1, limit: 2 })).toEqual([address(10).text, address(9).text]);
    const [{ rules }] = await places.grammars("unit");
    expect(await places.examplesBehind("unit", rules[0].rule)).toEqual([{ text: address(10).text, id: 11 }]);
  });

  test("odd names and texts survive a restart unchanged", async () => {
    const db = newDatabasePath();
    const text = "half \ud83d of 😀, and \0";
    const first = openWorkspace(db);
    await (await first.create("__proto__")).learn({ text, type: "constructor", meta: JSON.parse('{"__proto__":1}') });
    await first.close();
    const [stored] = (await (await openWorkspace(db).collection("__proto__")).examples()).examples;
    expect(stored).toMatchObject({ text, spans: [{ label: "constructor" }] });
    expect(JSON.stringify(stored.meta)).toBe('{"__proto__":1}');
  });
});

describe("the model follows the examples", () => {
  const change = fc.record({
    kind: fc.constantFrom("learn", "learn", "relabel", "forget", "restart"),
    number: fc.nat(7),
    door: fc.nat(1),
  });

  test("after any changes through two connections, both answer as a model learned afresh", async () => {
    const property = fc.asyncProperty(fc.array(change, { minLength: 15, maxLength: 30 }), async (changes) => {
      const db = newDatabasePath();
      const doors = [openWorkspace(db), openWorkspace(db)];
      await taughtCollection(doors[0], 3);
      const kept = new Map(addresses(3).map((example) => [example.text, example]));
      for (const { kind, number, door } of changes) {
        const places = await doors[door].collection("places");
        const example = address(number);
        if (kind === "relabel") example.spans.pop();
        if (kind === "restart") {
          await doors[door].close({ wait: false });
          doors[door] = openWorkspace(db);
        } else if (kind === "forget") {
          await places.forget((await places.examples({ search: example.text })).examples.map(({ id }) => id));
          kept.delete(example.text);
        } else if ((await places.learn(example)).outcome !== "unchanged") {
          kept.delete(example.text);
          kept.set(example.text, example);
        }
      }
      const fresh = learnedAfresh(kept.values());
      for (const door of doors) {
        const places = await door.collection("places");
        await places.settle();
        expect(await answersOf(places)).toEqual(await answersOf(fresh));
        expect(await places.grammars()).toEqual(fresh.grammars());
        await door.close();
      }
    });
    await fc.assert(property, { seed: 1, numRuns: 3 });
  });

  test("an example that is changed and changed back moves to the end for another connection too", async () => {
    const db = newDatabasePath();
    const places = await taughtCollection(openWorkspace(db), 8);
    const other = await openWorkspace(db).collection("places");
    await places.learnAll([{ text: address(0).text, spans: [] }, address(0)]);
    await other.settle();
    expect(await answersOf(other)).toEqual(await answersOf(learnedAfresh([...addresses(7, 1), address(0)])));
  });

  test("a rebuild runs unasked, and catches up with what is taught meanwhile", async () => {
    const places = await taughtCollection(openWorkspace(newDatabasePath()), 200);
    await places.forget(1);
    let taught = 200;
    while ((await places.info()).rebuilding) {
      await places.learn(address(taught++));
      await new Promise((resolve) => setTimeout(resolve, 20));
    }
    expect(taught).toBeGreaterThan(200);
    expect(await answersOf(places)).toEqual(await answersOf(learnedAfresh(addresses(taught - 1, 1))));
  });

  test("terminals and written rules reach another connection, and a bad one changes nothing", async () => {
    const db = newDatabasePath();
    const places = await taughtCollection(openWorkspace(db), 5);
    const other = await openWorkspace(db).collection("places");
    await places.setTerminal({ name: "fruit", within: "word", words: ["zapple", "zear"] });
    await places.setRules("order ::= number fruit city");
    expect(await other.score("3 zapple Leeds", "order")).toMatchObject([{ membership: 1 }]);

    const { version } = await places.info();
    await expect(places.setRules("order ::= (number")).rejects.toThrow("Line 1");
    await expect(places.setTerminal({ name: "fine", words: ["a"] }, { name: "bad", pattern: "(" })).rejects.toThrow(
      "bad",
    );
    await expect(places.removeTerminal("fruit")).rejects.toThrow("fruit");
    expect(await other.info()).toMatchObject({ version });
    expect(await places.rules()).toBe("order ::= number fruit city");
    expect((await places.terminals()).filter(({ own }) => own)).toMatchObject([{ name: "fruit" }]);
  });
});

describe("starters", () => {
  test("one works with no database, and teaching it stores the user's own copy", async () => {
    const db = newDatabasePath();
    const workspace = openWorkspace(db);
    const starter = await workspace.collection("address-uk");
    const untaught = await starter.tag(address(1).text);
    expect(untaught.spans[0].label).toBe("address");
    expect(await starter.examples()).toEqual({ examples: [], total: 0 });
    expect(existsSync(db)).toBe(false);

    const other = await openWorkspace(db).collection("address-uk");
    await starter.learn({ text: address(1).text, spans: [] });
    expect((await other.tag(address(1).text)).spans).toEqual([]);
    expect(await other.info()).toMatchObject({ starter: "address-uk", stored: true, examples: 1 });

    await workspace.delete("address-uk");
    expect(await other.tag(address(1).text)).toEqual(untaught);
  });
});

describe("export and import", () => {
  test("the copy holds everything and tags identically", async () => {
    const places = await taughtCollection(openWorkspace(newDatabasePath()));
    await places.setTerminal({ name: "fruit", words: ["zapple"] });
    await places.setRules("order ::= number fruit\n");
    await places.learn({ text: "nothing to see", spans: [], id: 7, meta: { page: [1] } });
    await places.tag(address(99).text, { learn: "all" });
    await places.tagBatch(
      PROBES.map((text, id) => ({ text, id })),
      { review: true },
    );
    await places.settle();
    await places.learnRegex("postcode", { budget: 200 });
    const exported = [...writeCollection(await places.export())].join("");

    const copy = await openWorkspace(newDatabasePath()).import(await readCollection([Buffer.from(exported)]));
    expect([...writeCollection(await copy.export())].join("")).toBe(exported);
    expect(await answersOf(copy)).toEqual(await answersOf(places));
    expect(await copy.info()).toMatchObject({ examples: 32, automatic: 1, queued: (await places.info()).queued });
    expect(await copy.regex("postcode")).toMatchObject({ stale: false });
  });

  test("a name in use is refused unless replacing, and a failed import leaves all as it was", async () => {
    const workspace = openWorkspace(newDatabasePath());
    const places = await taughtCollection(workspace, 4);
    const data = { ...(await places.export()), examples: addresses(2) };
    const before = await workspace.list();
    await expect(workspace.import(data)).rejects.toThrow("exists");
    await expect(workspace.import({ ...data, rules: "x ::= (" }, { replace: true })).rejects.toThrow("Line 1");
    await expect(workspace.import({ ...data, terminals: [{ name: "t", words: 3 }] }, { name: "b" })).rejects.toThrow(
      "words",
    );
    expect(await workspace.list()).toEqual(before);
    await workspace.import(data, { replace: true });
    expect((await places.info()).examples).toBe(2);
  });
});
