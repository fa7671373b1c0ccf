import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { FragtagError } from "../errors.ts";
import type { Connection } from "../store/connection.ts";
import { closedFailure } from "../store/failures.ts";
import type { Store } from "../store/store.ts";

/** The database file, opened as late as possible: an untaught starter needs neither the file nor Drizzle. */
export class Database {
  readonly path: string;
  #connecting?: Promise<Connection>;
  #connection?: Connection;
  #opening?: Promise<Store>;
  #store?: Store;
  #stamping?: Promise<number>;
  #ownChanges = 0;
  #closed = false;

  constructor(path: string) {
    if (path === "") throw new FragtagError("invalid", "The database's path is empty.");
    this.path = path === ":memory:" ? path : resolve(path);
  }

  /** A number that changes when another process commits, and after `touch`. Cheap enough for every request. */
  stamp(): number {
    this.#checkOpen();
    if (!this.#connection) return existsSync(this.path) ? Number.NaN : -1;
    return this.#connection.dataVersion() + this.#ownChanges;
  }

  /** A stamp taken just after the call, which all callers until then share. */
  nextStamp(): Promise<number> {
    this.#stamping ??= Promise.resolve().then(() => {
      this.#stamping = undefined;
      return this.stamp();
    });
    return this.#stamping;
  }

  /** Makes every collection in this process look at the database again. */
  touch(): void {
    this.#ownChanges++;
  }

  /** Creates the file if it is new. */
  async open(): Promise<Store> {
    this.#checkOpen();
    this.#opening ??= Promise.all([this.#connect(), import("../store/store.ts")]).then(([connection, { openStore }]) =>
      openStore(connection),
    );
    try {
      this.#store = await this.#opening;
      return this.#store;
    } catch (error) {
      this.#opening = undefined;
      throw error;
    }
  }

  async openIfExists(): Promise<Store | undefined> {
    return this.#connection || existsSync(this.path) ? this.open() : undefined;
  }

  /** The store, unless it is certain without loading it that this collection is not in it. */
  async openFor(name: string): Promise<Store | undefined> {
    if (this.#store) return this.#store;
    return existsSync(this.path) && (await this.#connect()).hasCollection(name) ? this.open() : undefined;
  }

  async close(): Promise<void> {
    this.#closed = true;
    await this.#connection?.close();
  }

  async #connect(): Promise<Connection> {
    this.#connecting ??= import("../store/connection.ts").then(({ Connection }) => new Connection(this.path));
    try {
      this.#connection = await this.#connecting;
      return this.#connection;
    } catch (error) {
      this.#connecting = undefined;
      throw error;
    }
  }

  #checkOpen(): void {
    if (this.#closed) throw closedFailure(this.path);
  }
}
