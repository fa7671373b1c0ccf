import { FragtagError } from "../errors.ts";

const CAUSES: [code: RegExp, cause: string][] = [
  [/^(SQLITE_FULL|ENOSPC|EDQUOT)/, "the disk is full. Free some space and try again"],
  [/^(SQLITE_READONLY|SQLITE_PERM|EACCES|EPERM|EROFS)/, "it or its folder is read-only, or belongs to another user"],
  [/^SQLITE_IOERR/, "the disk reported an error. Check that it has free space and that no file size limit is reached"],
  [/^SQLITE_NOTADB/, "it is not a SQLite database. Check the path"],
  [/^SQLITE_CORRUPT/, "it is damaged. Restore a backup"],
  [/^(SQLITE_CANTOPEN|EISDIR)/, "it cannot be opened. Check that it is a file which this user may read and write"],
  [/^(ENOENT|ENOTDIR)/, "its folder does not exist"],
];

export const codeOf = (error: unknown): string => String((error as { code?: unknown } | null)?.code);

export const isBusy = (error: unknown): boolean => codeOf(error).startsWith("SQLITE_BUSY");

export const closedFailure = (path: string) => new FragtagError("storage", `The database ${path} has been closed.`);

/** Words a failure of SQLite or the disk for the user. Any other error comes back as it is. */
export function storageFailure(error: unknown, path: string): unknown {
  if (isBusy(error)) {
    const message = `The database ${path} is locked by another program. Try again when it has finished.`;
    return new FragtagError("busy", message, { cause: error });
  }
  const cause = CAUSES.find(([code]) => code.test(codeOf(error)))?.[1];
  return cause ? new FragtagError("storage", `Cannot use the database ${path}: ${cause}.`, { cause: error }) : error;
}
