import { existsSync, readdirSync, rmSync } from "node:fs";
import { defineConfig } from "rolldown";

/** The library, the command, and each module that a thread starts on. */
const ENTRIES = ["index", "cli/main", "cli/tagging/thread", "collection/rebuild-worker", "collection/regex-worker"];

/** `data` and `web` have build steps of their own. */
function dropOldCode(): void {
  for (const name of existsSync("dist") ? readdirSync("dist") : [])
    if (name !== "data" && name !== "web") rmSync(`dist/${name}`, { recursive: true });
}

export default defineConfig({
  input: Object.fromEntries(ENTRIES.map((entry) => [entry, `src/${entry}.ts`])),
  platform: "node",
  // Drizzle is over a hundred small modules, and loading them one by one is a seventh of a short command.
  external: /^(?!drizzle-orm)[@\w](?!:)/,
  plugins: [{ name: "drop-old-code", buildStart: dropOldCode }],
  output: {
    dir: "dist",
    chunkFileNames: "chunks/[name].js",
    // V8 checks an import at each use, so the code that tags is kept in one module.
    codeSplitting: { groups: [{ name: "engine", test: /src[\\/](?:text|terminals|grammar|tagger|model)[\\/]/ }] },
  },
});
