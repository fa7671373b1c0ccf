// Hashes all that decides what a model's snapshot means, so that one from any other build is learned again.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { COMPILED_DATA } from "../src/bundled/files.ts";

const root = new URL("../", import.meta.url);
const folders = ["src/text/", "src/terminals/", "src/grammar/", "src/tagger/", "src/model/", "grammars/", "scripts/"];
const hash = createHash("sha256").update(readFileSync(new URL("lexicons.bin", COMPILED_DATA)));
for (const folder of folders.map((path) => new URL(path, root))) {
  for (const name of readdirSync(folder, { recursive: true, encoding: "utf8" }).sort()) {
    const file = new URL(name, folder);
    if (!name.endsWith(".test.ts") && statSync(file).isFile()) hash.update(readFileSync(file));
  }
}
writeFileSync(new URL("build.txt", COMPILED_DATA), hash.digest("hex").slice(0, 16));
