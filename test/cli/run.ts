import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { expect } from "vitest";
import { addresses, fromNdjson, toNdjson } from "../support/addresses.ts";
import { newDatabasePath } from "../support/folder.ts";

const BIN = resolve("dist/cli/main.js");

export const fixture = (name: string) => resolve("fixtures", name);

let taughtDatabase: Buffer | undefined;

interface RunOptions {
  stdin?: string;
  env?: Record<string, string>;
}

/** The built CLI, run in a new folder that goes when the test ends. */
export class Shell {
  readonly folder = dirname(newDatabasePath());

  /** A shell whose collection `default` knows some addresses. */
  static async taught(): Promise<Shell> {
    const shell = new Shell();
    const path = join(shell.folder, "fragtag.db");
    if (taughtDatabase) {
      writeFileSync(path, taughtDatabase, { mode: 0o600 });
    } else {
      await shell.json(["learn", "-"], { stdin: toNdjson(addresses(40)) });
      taughtDatabase = readFileSync(path);
    }
    return shell;
  }

  start(args: string[], env = {}) {
    return spawn(process.execPath, [BIN, ...args], { cwd: this.folder, env });
  }

  async run(args: string[], { stdin = "", env }: RunOptions = {}) {
    const child = this.start(args, env);
    child.stdin.on("error", () => {}).end(stdin);
    const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
    return { stdout, stderr, code };
  }

  /** The output of a run that must succeed. */
  async output(args: string[], options?: RunOptions): Promise<string> {
    const { stdout, stderr, code } = await this.run(args, options);
    expect(code, stderr).toBe(0);
    return stdout;
  }

  async json(args: string[], options?: RunOptions) {
    return JSON.parse(await this.output(args, options));
  }

  async records(args: string[], options?: RunOptions) {
    return fromNdjson(await this.output(args, options));
  }

  write(name: string, content: string): string {
    writeFileSync(join(this.folder, name), content);
    return name;
  }

  files(): string[] {
    return readdirSync(this.folder);
  }
}
