import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";

const load = createRequire(import.meta.url);

/** Found through the manifest's `imports`, as this code may run from any file of the bundle, or from `src/`. */
export const PACKAGE_ROOT = new URL(".", pathToFileURL(load.resolve("#manifest")));

export const readManifest = (): { version: string; description: string } => load("#manifest");

/** What Piscina needs to start threads on a module of `src/`. Each is an entry in `rolldown.config.ts`. */
export function threadOptions(module: string): { filename: string; execArgv: string[] } {
  return import.meta.url.endsWith(".ts")
    ? { filename: new URL(`src/${module}.ts`, PACKAGE_ROOT).href, execArgv: ["--import", "tsx"] }
    : { filename: new URL(`dist/${module}.js`, PACKAGE_ROOT).href, execArgv: [] };
}
