import type { Collection } from "../collection/collection.ts";
import { Workspace } from "../collection/workspace.ts";
import { FragtagError } from "../errors.ts";
import type { CollectionOptions, DatabaseOptions } from "./options.ts";
import { note } from "./output.ts";

/** Longer than a server's, as nothing else waits on this thread; short enough that a server can write in between. */
const BATCH_MS = 200;

export async function withWorkspace(options: DatabaseOptions, work: (workspace: Workspace) => Promise<void>) {
  const workspace = new Workspace(options.db, {
    batchMs: BATCH_MS,
    onError: (error) => note(`warning: ${(error as Error).message}`, "yellow"),
  });
  try {
    await work(workspace);
  } finally {
    await workspace.close();
  }
}

export function withCollection(options: CollectionOptions, work: (collection: Collection) => Promise<void>) {
  return withWorkspace(options, async (workspace) => {
    const collection = await findCollection(workspace, options.collection);
    if (collection) return work(collection);
    const names = (await workspace.list()).map(({ name }) => name).join(", ");
    const problem = `There is no collection named ${JSON.stringify(options.collection)} in ${options.db}.`;
    throw new FragtagError("not-found", `${problem} Pass -c with one of: ${names}.`);
  });
}

export async function findCollection(workspace: Workspace, name: string): Promise<Collection | undefined> {
  try {
    return await workspace.collection(name);
  } catch (error) {
    if (error instanceof FragtagError && error.kind === "not-found") return undefined;
    throw error;
  }
}
