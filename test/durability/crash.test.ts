import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import type { Example } from "../../src/text/record.ts";
import { address, addresses, fromNdjson, toNdjson } from "../support/addresses.ts";
import { newDatabasePath } from "../support/folder.ts";
import { NDJSON, PLACES, startServer, type TestServer } from "../support/server.ts";
import { learnedAfresh } from "../support/workspace.ts";

// At length: KILL_ROUNDS=100 npx vitest run --project unit test/durability/crash
const ROUNDS = Number(process.env.KILL_ROUNDS ?? 4);
const ROUNDS_PER_DATABASE = 10;

/** What the server has acknowledged. A text whose request is still open is in neither. */
class Ledger {
  readonly taught = new Map<string, Example & { id: number }>();
  readonly forgotten = new Set<string>();
  next = 0;
}

async function teachOneByOne(server: TestServer, ledger: Ledger) {
  for (;;) {
    const example = address(ledger.next++);
    ledger.taught.set(example.text, { ...example, id: (await server.ok("POST", `${PLACES}/examples`, example)).id });
  }
}

async function bulkLoad(server: TestServer, ledger: Ledger) {
  const examples = addresses(3_000, ledger.next);
  ledger.next += examples.length;
  const { request, response } = server.open("POST", `${PLACES}/examples`, NDJSON);
  request.end(toNdjson(examples));
  for await (const line of createInterface(await response)) {
    const example = examples.shift() as Example;
    ledger.taught.set(example.text, { ...example, id: JSON.parse(line).id });
  }
}

/** Each of these starts a rebuild. */
async function forgetAndReplace(server: TestServer, ledger: Ledger) {
  for (const [index, { id, text, spans }] of [...ledger.taught.values()].slice(10).entries()) {
    ledger.taught.delete(text);
    if (index % 2 === 0) {
      await server.ok("DELETE", `${PLACES}/examples/${id}`);
      ledger.forgotten.add(text);
    } else {
      const replacement = { text, spans: spans.slice(0, -1) };
      await server.ok("POST", `${PLACES}/examples`, replacement);
      ledger.taught.set(text, { ...replacement, id });
    }
    await sleep(120);
  }
}

async function regexJob(server: TestServer, ledger: Ledger) {
  await server.ok("POST", `${PLACES}/types/street/regex`);
  await teachOneByOne(server, ledger);
}

async function check(server: TestServer, ledger: Ledger) {
  const stored = fromNdjson(await server.ok("GET", `${PLACES}/export?format=jsonl`));
  const spansOf = new Map(stored.map(({ text, spans }) => [text, spans]));
  for (const { text, spans } of ledger.taught.values()) expect(spansOf.get(text), text).toEqual(spans);
  for (const text of ledger.forgotten) expect(spansOf.has(text), text).toBe(false);
  expect((await server.ok("GET", `${PLACES}/grammars`)).grammars).toEqual(learnedAfresh(stored).grammars());
}

test("SIGKILL at any moment loses nothing that was acknowledged", { timeout: 60_000 * ROUNDS }, async () => {
  const work = [bulkLoad, forgetAndReplace, teachOneByOne, regexJob];
  const delays = fc.sample(fc.noBias(fc.nat(800)), { seed: 1, numRuns: ROUNDS });
  let acknowledged = 0;
  while (delays.length > 0) {
    const ledger = new Ledger();
    const db = newDatabasePath();
    let server = await startServer({ db });
    const first = addresses(30);
    ledger.next = first.length;
    for (const [index, { id }] of (await server.teach(first)).entries())
      ledger.taught.set(first[index].text, { ...first[index], id });

    for (const [round, delay] of delays.splice(0, ROUNDS_PER_DATABASE).entries()) {
      const working = work[round % work.length](server, ledger).catch((error) => error);
      await sleep(delay);
      await server.stop("SIGKILL");
      expect((await working)?.name).not.toBe("AssertionError");
      server = await startServer({ db });
      await check(server, ledger);
    }
    await server.stop("SIGKILL");
    acknowledged += ledger.taught.size;
  }
  expect(acknowledged).toBeGreaterThan(30);
});
