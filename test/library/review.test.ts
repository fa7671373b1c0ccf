import { expect, test } from "vitest";
import { SURE } from "../../src/collection/doubt.ts";
import { COLLECTION_LIMITS } from "../../src/collection/limits.ts";
import { address, addresses, PROBES } from "../support/addresses.ts";
import { newDatabasePath } from "../support/folder.ts";
import { openWorkspace, taughtCollection } from "../support/workspace.ts";

const inputs = (texts: string[]) => texts.map((text) => ({ text }));
const tickets = inputs([1, 2, 3, 4].map((number) => `gate ${number} closes soon`));

/** Like texts with labels at odds, so that any honest tagger doubts the next one. */
const AT_ODDS = Array.from({ length: 24 }, (_, n) => ({ text: `${PROBES[n % 4]} ${n}`, type: `kind${n % 3}` }));
const doubtfulTexts = (count: number) => inputs(Array.from({ length: count }, (_, n) => `${PROBES[n % 4]} ${100 + n}`));

async function unsureCollection(db = newDatabasePath()) {
  const places = await openWorkspace(db).create("places");
  await places.learnAll(AT_ODDS);
  return places;
}

test("plain tagging stores nothing", async () => {
  const places = await taughtCollection(openWorkspace(newDatabasePath()));
  const before = await places.info();
  await places.tagBatch(inputs(PROBES));
  expect(await places.info()).toEqual(before);
});

test("the queue is least sure first, groups near-duplicates, and outlives a restart", async () => {
  const db = newDatabasePath();
  const places = await unsureCollection(db);
  await places.tagBatch([...doubtfulTexts(8), ...doubtfulTexts(8), AT_ODDS[0]], { review: true });
  const page = await places.review.list();
  const confidences = page.items.map((item) => item.confidence);
  expect(confidences).toEqual(confidences.toSorted((a, b) => a - b));
  expect(page.total).toBe(8);
  expect(page.groups).toBeLessThan(8);
  expect(page.items.flatMap((item) => [item.text, ...item.similarTexts])).toHaveLength(8);
  expect(await (await openWorkspace(db).collection("places")).review.list()).toEqual(page);

  const [first, second] = page.items;
  await places.review.skip(first.reviewId);
  await places.review.dismiss(second.reviewId, { similar: true });
  const after = await places.review.list();
  expect(after.items.at(-1)?.text).toBe(first.text);
  expect(after.total).toBe(8 - 1 - second.similar);
});

test("a correction reports the queued texts that it changed, is recorded, and can be undone", async () => {
  const places = await openWorkspace(newDatabasePath()).create("gates");
  await places.tagBatch(tickets, { review: true });
  const correction = await places.learn(
    { ...tickets[0], spans: [{ text: "gate 1", label: "gate" }] },
    { rescore: true },
  );
  expect(correction).toMatchObject({ reviewed: true, changedInQueue: 3 });

  const accepted = await places.learn((await places.review.list()).items[0]);
  expect(await places.review.history()).toMatchObject([{ accepted: false }, { accepted: true }]);
  expect((await places.info()).queued).toBe(2);
  await places.undo(accepted);
  expect(await places.review.history()).toHaveLength(1);
  expect(await places.info()).toMatchObject({ queued: 3, examples: 1 });
});

test("a full queue keeps the least sure", async () => {
  const places = await unsureCollection();
  const flood = doubtfulTexts(COLLECTION_LIMITS.queuedTexts + 600);
  const records = await places.tagBatch(flood.slice(0, -300), { review: true });
  records.push(...(await places.tagBatch(flood.slice(-300), { review: true })));
  const leastSure = records.map((record) => record.confidence).sort((a, b) => a - b);
  const model = await places.model();
  const queued = (await places.export()).review.map(({ text }) => model.tag(text).confidence);
  expect(queued.sort((a, b) => a - b)).toEqual(leastSure.slice(0, COLLECTION_LIMITS.queuedTexts));
});

test("learn=confident keeps the sure as automatic examples and queues the rest", async () => {
  const places = await unsureCollection();
  await places.learnAll(addresses(60));
  const records = await places.tagBatch([...addresses(20, 100), ...doubtfulTexts(4), address(0)], {
    learn: "confident",
  });
  const sure = records.slice(0, -1).filter((record) => record.confidence >= SURE && record.spans.length > 0);
  const doubtful = records.filter((record) => record.confidence < SURE);
  expect(sure.length * doubtful.length).toBeGreaterThan(0);
  expect(await places.info()).toMatchObject({ automatic: sure.length, queued: doubtful.length });
  expect((await places.examples({ automatic: true })).total).toBe(sure.length);

  // One that a person confirms is theirs from then on.
  expect(await places.learn(sure[0])).toMatchObject({ outcome: "replaced", replaced: { automatic: true } });
  await places.tag(sure[0].text, { learn: "all" });
  expect(await places.forgetAutomatic()).toBe(sure.length - 1);
  expect(await places.info()).toMatchObject({ examples: AT_ODDS.length + 61, automatic: 0 });
});
