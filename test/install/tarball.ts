import { execFile } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

export const CHECKOUT = fileURLToPath(new URL("../../", import.meta.url));

/** A user's environment: nothing that points back at the checkout, as `npm run` makes it do. */
export const USER_ENV = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(?:FRAGTAG_|NODE_PATH$|npm_config_local_prefix$)/.test(name)),
);

/** The output of a program that must succeed. */
export async function run(cwd: string, program: string, ...args: string[]): Promise<string> {
  const { stdout } = await promisify(execFile)(program, args, { cwd, env: USER_ENV }).catch((error) => {
    // The compiler reports on stdout, which the message leaves out.
    throw new Error(`${error.message}\n${error.stdout}`);
  });
  return stdout;
}

/** Packs the checkout as it was last built, and gives the tarball's path and the files in it. */
export async function pack(folder: string): Promise<{ tarball: string; files: string[] }> {
  const report = await run(CHECKOUT, "npm", "pack", "--silent", "--ignore-scripts", "--pack-destination", folder);
  // Before version 11, npm runs `prepare` regardless, and the build's output comes first.
  const tarball = join(folder, report.trim().split("\n").at(-1) as string);
  const listing = await run(folder, "tar", "-tzf", tarball);
  return {
    tarball,
    files: listing
      .trim()
      .replaceAll(/^package\//gm, "")
      .split("\n"),
  };
}
