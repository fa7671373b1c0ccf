import type { Logger } from "pino";
import { createModel, STARTERS } from "../bundled/models.ts";
import { restoreSnapshot } from "../collection/snapshots.ts";
import { FragtagError } from "../errors.ts";
import type { Model } from "../model/model.ts";
import { causeOf, type Link } from "./link.ts";
import { download, listPublications, type Publication, toPublication } from "./snapshots.ts";

/** A snapshot that could not be loaded is not fetched again for each request. */
const RETRY_MS = 2_000;

export interface Loaded {
  model: Model;
  version: number;
}

/** A worker's models. Each is loaded when first asked for, and goes on answering while its successor is fetched. */
export class Models {
  readonly #link: Link;
  readonly #log: Logger;
  readonly #loaded = new Map<string, Loaded & { from?: Publication }>();
  readonly #loading = new Map<string, Promise<void>>();
  readonly #failed = new Map<string, { error: FragtagError; from: Publication; until: number }>();
  #published = new Map<string, Publication>();

  constructor(link: Link, log: Logger) {
    this.#link = link;
    this.#log = log;
  }

  /** Reads what is published, and follows it from then on. `ended` settles when it no longer can. */
  async follow(): Promise<{ ended: Promise<void> }> {
    // Watched before it is listed, so that nothing falls in between.
    const changes = await this.#link.snapshots.watch();
    this.#published = await listPublications(this.#link);
    const apply = async () => {
      for await (const object of changes) {
        const publication = toPublication(object);
        if (!publication) continue;
        const { collection } = publication;
        this.#published.set(collection, publication);
        if (this.#loaded.has(collection)) this.#load(collection).catch(() => {}); // the next request hears of it
      }
    };
    return { ended: apply() };
  }

  /** Throws `not-found` or `busy` while there is no such model, which a publication may yet put right. */
  async get(name: string, minVersion: number): Promise<Loaded> {
    if ((this.#loaded.get(name)?.version ?? -1) < minVersion) await this.#load(name);
    const loaded = this.#loaded.get(name);
    if (!loaded) throw notPublished(name);
    if (loaded.version >= minVersion) return loaded;
    const problem = `Version ${minVersion} of ${JSON.stringify(name)} was asked for, and ${loaded.version} is published.`;
    throw new FragtagError("busy", `${problem} Check that "fragtag serve --nats" is running.`);
  }

  #load(name: string): Promise<void> {
    const loading = this.#loading.get(name) ?? this.#catchUp(name).finally(() => this.#loading.delete(name));
    this.#loading.set(name, loading);
    return loading;
  }

  async #catchUp(name: string): Promise<void> {
    const from = this.#published.get(name);
    if (this.#loaded.has(name) && this.#loaded.get(name)?.from === from) return;
    if (from && !from.withdrawn) {
      this.#loaded.set(name, { model: await this.#restore(from), version: from.version, from });
      this.#log.info({ collection: name, version: from.version }, "snapshot loaded");
    } else if (STARTERS.includes(name)) {
      this.#loaded.set(name, { model: createModel({ starter: name }), version: 0, from });
    } else {
      this.#loaded.delete(name);
    }
    // Those who wait have a model now. One that was published meanwhile follows in the background.
    if (this.#published.get(name) !== from) setImmediate(() => this.#load(name).catch(() => {}));
  }

  async #restore(from: Publication): Promise<Model> {
    const { collection, version } = from;
    const failed = this.#failed.get(collection);
    if (failed?.from === from && performance.now() < failed.until) throw failed.error;
    try {
      return await restoreSnapshot([await download(this.#link, from)]);
    } catch (cause) {
      // The old model must not go on answering, as it may hold what has been corrected or forgotten.
      this.#loaded.delete(collection);
      this.#log.error({ collection, version, cause: causeOf(cause) }, "snapshot not loaded");
      const problem = `A worker cannot load version ${version} of ${JSON.stringify(collection)}: ${causeOf(cause)}.`;
      const error = new FragtagError("busy", problem);
      this.#failed.set(collection, { error, from, until: performance.now() + RETRY_MS });
      throw error;
    }
  }
}

export function notPublished(name: string): FragtagError {
  return new FragtagError(
    "not-found",
    `No collection named ${JSON.stringify(name)} is published. Run "fragtag serve --nats" on its database, or use a starter: ${STARTERS.join(", ")}.`,
  );
}
