import type { Logger } from "pino";
import type { Workspace } from "../collection/workspace.ts";

export const LOG_LEVELS = ["silent", "error", "warn", "info", "debug"] as const;
export type LogLevel = (typeof LOG_LEVELS)[number];

export interface ServeOptions {
  /** Default: `fragtag.db`. */
  db?: string;
  /** Default: 127.0.0.1. Any address but loopback needs a token. */
  host?: string;
  /** Default: 8080. 0 takes a free one. */
  port?: number;
  /** Allows everything. */
  token?: string;
  /** Allows what stores nothing. */
  readToken?: string;
  /** Default: `info`. */
  logLevel?: LogLevel;
  /** For a process that only serves: close on SIGTERM and SIGINT (a second one ends it), and limit the heap's growth. */
  handleSignals?: boolean;
  /** @internal Work that runs beside the server. It gives a function that stops it before the database closes. */
  companion?(workspace: Workspace, log: Logger): () => Promise<void>;
}

export interface Server {
  url: string;
  workspace: Workspace;
  /** Stops listening, lets the requests under way finish, and closes the database. */
  close(): Promise<void>;
  /** Resolves when it has closed, whatever asked it to. */
  closed: Promise<void>;
}
