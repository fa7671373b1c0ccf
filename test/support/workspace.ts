import { expect, onTestFinished } from "vitest";
import { type Collection, Tagger, Workspace } from "../../src/index.ts";
import { addresses, PROBES } from "./addresses.ts";

/** A workspace that is closed when the test ends, and fails it on any background error. */
export function openWorkspace(db: string): Workspace {
  const errors: unknown[] = [];
  const workspace = new Workspace(db, { onError: (error) => errors.push(error) });
  onTestFinished(async () => {
    await workspace.close({ wait: false });
    expect(errors).toEqual([]);
  });
  return workspace;
}

export async function taughtCollection(workspace: Workspace, count = 30): Promise<Collection> {
  const collection = await workspace.create("places");
  await collection.learnAll(addresses(count));
  return collection;
}

export const answersOf = (tagger: Collection | Tagger) => Promise.all(PROBES.map((text) => tagger.tag(text)));

/** A tagger in memory that has learned these examples and nothing else. */
export function learnedAfresh(examples: Iterable<Parameters<Tagger["learn"]>[0]>): Tagger {
  const tagger = new Tagger();
  for (const example of examples) tagger.learn(example);
  return tagger;
}
