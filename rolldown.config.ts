import { rmSync } from "node:fs";
import { defineConfig } from "rolldown";

/** The library, the command, and each module that a thread starts on. */
const ENTRIES = ["index", "cli/main", "cli/tagging/thread", "collection/rebuild-worker", "collection/regex-worker"];

export default defineConfig({
  input: Object.fromEntries(ENTRIES.map((entry) => [entry, `src/${entry}.ts`])),
  platform: "node",
  // Drizzle is over a hundred small modules, and loading them one by one is a seventh of a short command.
  external: /^(?!drizzle-orm)[@\w](?!:)/,
  plugins: [{ name: "drop-old-chunks", buildStart: () => rmSync("dist/chunks", { recursive: true, force: true }) }],
  output: {
    dir: "dist",
    chunkFileNames: "chunks/[name].js",
    // V8 checks an import at each use, so the code that tags is kept in one module.
    codeSplitting: { groups: [{ name: "engine", test: /src[\\/](?:text|terminals|grammar|tagger|model)[\\/]/ }] },
  },
});
