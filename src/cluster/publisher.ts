import { subtle } from "node:crypto";
import type { Logger } from "pino";
import { STARTERS } from "../bundled/models.ts";
import type { Workspace } from "../collection/workspace.ts";
import { causeOf, type Link, pause } from "./link.ts";
import { eraseAllBut, isPublished, listPublications, type Publication, publish, type Snapshot } from "./snapshots.ts";

/** Changes that come within this time share one snapshot. */
const GATHER_MS = 100;
/** How long a replaced snapshot stays, for workers that are in the middle of reading it. */
const GRACE_MS = 3_000;
const RETRY_MS = 5_000;

/** Keeps the object store equal to the database for as long as one connection lasts. No write ever waits for it. */
export class Publisher {
  readonly #link: Link;
  readonly #workspace: Workspace;
  readonly #log: Logger;
  /** When each collection that may have changed is to be looked at. */
  readonly #due = new Map<string, number>();
  #published = new Map<string, Publication>();
  #replaced: { publication: Publication; until: number }[] = [];

  constructor(link: Link, workspace: Workspace, log: Logger) {
    this.#link = link;
    this.#workspace = workspace;
    this.#log = log;
  }

  /** When `stop` aborts, it publishes the last changes and returns. */
  async run(stop: AbortSignal): Promise<void> {
    const stopListening = this.#workspace.onChange(({ name }) => this.#due.set(name, 0));
    try {
      this.#published = await listPublications(this.#link);
      await this.#eraseReplaced(Infinity);
      for (const name of [...this.#published.keys(), ...(await this.#storedNames())]) this.#due.set(name, 0);
      while (!stop.aborted && !this.#link.lost.aborted) {
        const started = performance.now();
        await this.#publishDue();
        // It rests as long as it worked, so that steady teaching leaves most of the thread to requests.
        const next = performance.now() + Math.min(Math.max(GATHER_MS, performance.now() - started), RETRY_MS);
        if (this.#replaced[0]?.until < performance.now()) await this.#eraseReplaced(performance.now());
        await pause(Math.max(0, next - performance.now()), stop);
      }
      await this.#publishDue();
      await this.#eraseReplaced(Infinity);
    } finally {
      stopListening();
    }
  }

  async #publishDue(): Promise<void> {
    const names = [...this.#due].flatMap(([name, at]) => (at <= performance.now() ? [name] : []));
    if (names.length === 0) return;
    // Cleared first, so that a change made during this round is seen by the next.
    for (const name of names) this.#due.delete(name);
    const stored = new Set(await this.#storedNames());
    for (const name of names) {
      try {
        await this.#publish(name, stored.has(name) ? await this.#snapshotOf(name) : undefined);
      } catch (error) {
        if (this.#link.lost.aborted) throw error;
        this.#log.error({ collection: name, cause: causeOf(error) }, "snapshot not published");
        if (!this.#due.has(name)) this.#due.set(name, performance.now() + RETRY_MS);
      }
    }
  }

  async #publish(name: string, snapshot: Snapshot | undefined): Promise<void> {
    const earlier = this.#published.get(name);
    if (isPublished(snapshot, earlier)) return;
    const publication = await publish(this.#link, name, snapshot);
    this.#published.set(name, publication);
    if (earlier) this.#replaced.push({ publication: earlier, until: performance.now() + GRACE_MS });
    const entry = { collection: name, version: snapshot?.version, bytes: publication.object.size };
    this.#log.info(entry, snapshot ? "snapshot published" : "snapshot withdrawn");
  }

  async #snapshotOf(name: string): Promise<Snapshot | undefined> {
    const collection = await this.#workspace.collection(name);
    const { version, bytes } = await collection.snapshot();
    // Every worker has the untaught starters already.
    if (version === 0 && STARTERS.includes(name)) return undefined;
    const types = (await collection.model()).types().map(({ type }) => type);
    return { version, bytes, types, digest: Buffer.from(await subtle.digest("SHA-256", bytes)).toString("hex") };
  }

  async #storedNames(): Promise<string[]> {
    return (await this.#workspace.list()).flatMap(({ name, stored }) => (stored ? [name] : []));
  }

  async #eraseReplaced(now: number): Promise<void> {
    this.#replaced = this.#replaced.filter(({ until }) => until > now);
    const inGrace = this.#replaced.map(({ publication }) => publication);
    await eraseAllBut(this.#link, [...this.#published.values(), ...inGrace]);
  }
}
