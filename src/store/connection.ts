import { closeSync, openSync, rmSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import Sqlite from "better-sqlite3";
import { FragtagError } from "../errors.ts";
import { closedFailure, codeOf, isBusy, storageFailure } from "./failures.ts";

/** The number of migrations that this release knows. A database keeps its own in SQLite's `user_version`. */
export const FORMAT_VERSION = 2;
/** "frag", in SQLite's `application_id`. */
export const APPLICATION_ID = 0x66726167;
const LOCK_WAIT_MS = 5_000;
/** Shorter, since this process's writes wait behind an attempt to empty the log. */
const READER_WAIT_MS = 500;

/** One SQLite connection. It waits for locks without blocking the thread, and loads no Drizzle. */
export class Connection {
  readonly path: string;
  readonly sqlite: Sqlite.Database;
  readonly #dataVersion: Sqlite.Statement;
  readonly #inTransaction: (body: () => unknown) => unknown;
  #lastWrite: Promise<unknown> = Promise.resolve();

  /** Opens the file, and creates it if it is new. A file from a newer release or another program is left untouched. */
  constructor(path: string) {
    this.path = path;
    try {
      if (path !== ":memory:") createPrivately(path);
      this.sqlite = new Sqlite(path, { timeout: LOCK_WAIT_MS });
    } catch (error) {
      throw storageFailure(error, path);
    }
    try {
      this.#inTransaction = this.sqlite.transaction((body: () => unknown) => body());
      this.format();
      // A reopened WAL database falls back to NORMAL, which can lose a commit in a power cut.
      this.sqlite.exec("PRAGMA synchronous = FULL; PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY");
      // A checkpoint holds the thread while it copies and syncs the log: over 30 ms at the default of 1,000 pages.
      this.sqlite.exec("PRAGMA wal_autocheckpoint = 250");
      this.#dataVersion = this.sqlite.prepare("PRAGMA data_version").pluck();
    } catch (error) {
      this.sqlite.close();
      throw storageFailure(error, path);
    }
  }

  /** The database's format version, which is 0 while it is empty. */
  format(): number {
    const { application, format, tables } = this.sqlite
      .prepare(
        `SELECT application_id AS application, user_version AS format, (SELECT count(*) FROM sqlite_schema) AS tables
         FROM pragma_application_id, pragma_user_version`,
      )
      .get() as { application: number; format: number; tables: number };
    if (application !== APPLICATION_ID && tables > 0) {
      throw new FragtagError("storage", `${this.path} is another program's database. Choose another path.`);
    }
    if (format > FORMAT_VERSION) {
      throw new FragtagError(
        "storage",
        `${this.path} was written by a newer fragtag (format ${format}; this one reads up to ${FORMAT_VERSION}). Upgrade fragtag to open it.`,
      );
    }
    return format;
  }

  hasCollection(name: string): boolean {
    const find = () => this.sqlite.prepare("SELECT 1 FROM collections WHERE name = ?").get(name);
    return this.read(() => this.format() > 0 && find() !== undefined);
  }

  /** A number that changes when another connection commits. It costs about two microseconds. */
  dataVersion(): number {
    try {
      return this.#dataVersion.get() as number;
    } catch (error) {
      throw storageFailure(error, this.path);
    }
  }

  /** Runs queries against one consistent state. */
  read<T>(body: () => T): T {
    try {
      return this.#inTransaction(body) as T;
    } catch (error) {
      // Work that is done in slices may find it closed between two.
      throw this.sqlite.open ? storageFailure(error, this.path) : closedFailure(this.path);
    }
  }

  /**
   * Commits `body` as one transaction. `prepare` runs first, once no other process can write. Nothing else in this
   * process runs from the start of `body` until the commit or, if that fails, until `undo` has run.
   */
  write<T>(body: () => T, hooks: { prepare?(): Promise<void>; undo?(error: unknown): void } = {}): Promise<T> {
    return this.#inTurn(
      () => this.sqlite.exec("BEGIN IMMEDIATE"),
      async () => {
        try {
          await hooks.prepare?.();
          const result = body();
          this.sqlite.exec("COMMIT");
          return result;
        } catch (error) {
          hooks.undo?.(error);
          if (this.sqlite.inTransaction) this.sqlite.exec("ROLLBACK");
          throw error;
        }
      },
    );
  }

  useWriteAheadLog(): Promise<void> {
    return this.#inTurn(
      () => this.sqlite.pragma("journal_mode = WAL"),
      () => {},
    );
  }

  /** Empties the write-ahead log, whose old pages still hold what was deleted. */
  emptyLog(): Promise<void> {
    const checkpoint = () => {
      const busy = this.sqlite.pragma("wal_checkpoint(TRUNCATE)", { simple: true });
      if (busy) throw new Sqlite.SqliteError("database is locked", "SQLITE_BUSY");
    };
    return this.#inTurn(checkpoint, () => {}, READER_WAIT_MS);
  }

  /** Copies one consistent state to a new file, while other processes go on writing. */
  backup(path: string): Promise<void> {
    return this.#inTurn(
      () => {},
      () => {
        let created = false;
        try {
          created = createPrivately(path);
          if (!created) throw new FragtagError("conflict", `${path} already exists. Give the backup a new name.`);
          this.sqlite.prepare("VACUUM INTO ?").run(path);
        } catch (error) {
          if (created) rmSync(path);
          throw storageFailure(error, path);
        }
      },
    );
  }

  async close(): Promise<void> {
    await this.#lastWrite;
    this.sqlite.close();
  }

  /** After this process's earlier writes, repeats `acquire` until it gets its lock, then runs `use` at once. */
  #inTurn<T>(acquire: () => unknown, use: () => T | Promise<T>, waitMs = LOCK_WAIT_MS): Promise<T> {
    const deadline = Date.now() + waitMs;
    const turn = this.#lastWrite.then(async () => {
      try {
        while (!this.#tryOnce(acquire, deadline)) await sleep(1);
        return await use();
      } catch (error) {
        throw storageFailure(error, this.path);
      }
    });
    this.#lastWrite = turn.catch(() => {});
    return turn;
  }

  // SQLite's own wait would stop the thread, and with it every request. Reads keep it: they wait only for the
  // moment in which another process recovers or removes the log.
  #tryOnce(acquire: () => unknown, deadline: number): boolean {
    this.sqlite.exec("PRAGMA busy_timeout = 0");
    try {
      acquire();
      return true;
    } catch (error) {
      if (isBusy(error) && Date.now() < deadline) return false;
      throw error;
    } finally {
      this.sqlite.exec(`PRAGMA busy_timeout = ${LOCK_WAIT_MS}`);
    }
  }
}

/** Creates an empty file that only its owner can read, unless it exists. SQLite gives its side files the same mode. */
function createPrivately(path: string): boolean {
  try {
    closeSync(openSync(path, "wx", 0o600));
    return true;
  } catch (error) {
    if (codeOf(error) === "EEXIST") return false;
    throw error;
  }
}
