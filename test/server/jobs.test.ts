import Sqlite from "better-sqlite3";
import { expect, test } from "vitest";
import { COLLECTION_LIMITS } from "../../src/collection/limits.ts";
import { address, addresses } from "../support/addresses.ts";
import { PLACES, startServer, type TestServer, until } from "../support/server.ts";

const REGEX = `${PLACES}/types/postcode/regex`;

const ended = (server: TestServer, id: string) =>
  until(async () => {
    const job = await server.ok("GET", `/v1/jobs/${id}`);
    return !["queued", "running"].includes(job.status) && job;
  });

test("a job gives a regex, which is stored and goes stale", async () => {
  const server = await startServer();
  await server.teach(addresses(30));
  const started = await server.send("POST", REGEX, { budget: 300, seed: 5 });
  expect([started.status, started.headers.location]).toEqual([202, `/v1/jobs/${started.body.id}`]);
  const { result, progress } = await ended(server, started.body.id);
  expect(progress).toBe(1);
  expect(new RegExp(result.pattern, result.flags).exec(address(100).text)?.[result.group]).toBe("LS9 0AB");
  expect(await server.ok("GET", REGEX)).toMatchObject({ ...result, seed: 5, stale: false });
  await server.ok("POST", `${PLACES}/examples`, address(30));
  expect(await server.ok("GET", REGEX)).toMatchObject({ pattern: result.pattern, stale: true });
  expect((await server.send("POST", `${PLACES}/types/unit/regex`)).body.detail).toMatch(/Only 2 examples/);
});

test("the queue is bounded, and cancelling makes room", async () => {
  const server = await startServer();
  // No regex fits spans that are cut at random, so these searches use their whole budget.
  const noise = addresses(200).map(({ text }, n) => ({
    text,
    spans: [{ start: (n * n) % 7, end: 9 + (n % 5), label: "noise" }],
  }));
  await server.teach(noise);
  const start = () => server.send("POST", `${PLACES}/types/noise/regex`, { budget: 10_000_000 });
  const jobs = await Promise.all(Array.from({ length: COLLECTION_LIMITS.queuedJobs + 1 }, start));
  expect(jobs.filter(({ status }) => status !== 202)).toMatchObject([{ status: 503 }]);
  for (const { id } of (await server.ok("GET", `${PLACES}/jobs`)).jobs) {
    expect(await server.ok("DELETE", `/v1/jobs/${id}`)).toMatchObject({ status: "cancelled" });
  }
  const { id } = await server.ok("POST", `${PLACES}/types/noise/regex`, { budget: 100 });
  expect(await ended(server, id)).toMatchObject({ status: "done" });
});

test("a job that is cut off resumes after a restart, or fails visibly if that keeps happening", async () => {
  const server = await startServer();
  await server.teach(addresses(30));
  const [first, second] = await Promise.all([1, 2].map(() => server.ok("POST", REGEX, { budget: 300 })));
  await server.stop("SIGKILL");
  const sqlite = new Sqlite(server.db);
  // Spares the test the wait for the dead process's hold to run out.
  sqlite.exec("UPDATE regex_jobs SET held_until = 0");
  sqlite.prepare("UPDATE regex_jobs SET status = 'running', interruptions = 2 WHERE id = ?").run(second.id);
  sqlite.close();

  const again = await startServer({ db: server.db });
  expect(await ended(again, first.id)).toMatchObject({ status: "done" });
  expect(await ended(again, second.id)).toMatchObject({ status: "failed", error: expect.stringContaining("cut off") });
});
