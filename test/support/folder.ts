import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";

/** A database's path in a new folder, which goes when the test ends. */
export function newDatabasePath(): string {
  const folder = mkdtempSync(join(tmpdir(), "fragtag-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return join(folder, "test.db");
}

/** Every byte of the database and the files beside it, with UTF-16 text made searchable too. */
export function bytesOnDisk(db: string): string {
  const folder = dirname(db);
  const files = readdirSync(folder).map((file) => readFileSync(join(folder, file), "latin1"));
  return files.join("\n").replaceAll("\0", "");
}
