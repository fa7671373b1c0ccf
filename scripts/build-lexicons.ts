// Extracts the built-in word lists from the packages credited in NOTICE.md, and compiles them into dist/data.
import { mkdirSync, writeFileSync } from "node:fs";
import { serialize } from "node:v8";
import { COMPILED_DATA } from "../src/bundled/files.ts";
import { compileLexicons } from "../src/terminals/lexicons.ts";
import { placeLists } from "./lexicons/places.ts";
import { wordLists } from "./lexicons/words.ts";

const lexicons = compileLexicons(new Map(Object.entries({ ...placeLists(), ...wordLists() })));
mkdirSync(COMPILED_DATA, { recursive: true });
writeFileSync(new URL("lexicons.bin", COMPILED_DATA), serialize(lexicons));
