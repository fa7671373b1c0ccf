import { execFile } from "node:child_process";
import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import type { Example } from "../../src/text/record.ts";
import { runCli, type Usage } from "./processes.ts";
import { readSplit, Texts, toJsonLines } from "./texts.ts";

export const LIBRARY = new URL("../../dist/index.js", import.meta.url).href;
/** The built package: tsx's transform of the source runs slower than what users get. */
export const fragtag: typeof import("../../src/index.ts") = await import(LIBRARY);

/** The corpus behind every row that names no other, and the name of its collection. */
export const USUAL = "uk_restaurants";
export const USUAL_SIZE = 5_000;
export const LARGE_SIZE = 10 * USUAL_SIZE;

const CRF_SCRIPT = fileURLToPath(new URL("../peers/crf.py", import.meta.url));

interface Taught {
  db: string;
  examples: Example[];
  usage: Usage;
}

/** What the sections share: the corpora, the CRF, a scratch folder, and collections that are taught once. */
export class Rig {
  readonly #data: string;
  readonly #python: string;
  readonly #folder = mkdtempSync(join(tmpdir(), "fragtag-bench-"));
  readonly #taught = new Map<number, Promise<Taught>>();
  #files = 0;

  constructor(data: string, python: string) {
    this.#data = resolve(data);
    this.#python = python;
  }

  train(corpus: string): Example[] {
    return readSplit(join(this.#data, "tagging", corpus, "train.jsonl"));
  }

  heldOut(corpus: string, taught = this.train(corpus)): Texts {
    return new Texts(readSplit(join(this.#data, "tagging", corpus, "dev.jsonl")), taught);
  }

  newPath(extension: string): string {
    return join(this.#folder, `${this.#files++}.${extension}`);
  }

  save(records: object[]): string {
    const path = this.newPath("jsonl");
    writeFileSync(path, toJsonLines(records));
    return path;
  }

  saveTexts(texts: string[]): string {
    return this.save(texts.map((text) => ({ text })));
  }

  /** The CRF's CPU seconds to learn the examples, and then to tag each file in turn. */
  async crf(examples: Example[], files: string[]): Promise<{ training: number; tagging: number[] }> {
    const args = [CRF_SCRIPT, dirname(this.#data), this.save(examples), ...files];
    return JSON.parse((await promisify(execFile)(this.#python, args)).stdout);
  }

  /** A fresh copy of a database that `fragtag learn` has taught this many addresses, and what that took. */
  async taught(size: number): Promise<Taught & { texts: Texts }> {
    const original = this.#taught.get(size) ?? this.#teach(size);
    this.#taught.set(size, original);
    const { db, examples, usage } = await original;
    const copy = this.newPath("db");
    copyFileSync(db, copy);
    return { db: copy, examples, usage, texts: this.heldOut(USUAL, examples) };
  }

  close(): void {
    rmSync(this.#folder, { recursive: true });
  }

  async #teach(size: number): Promise<Taught> {
    const real = this.train(USUAL).slice(0, size);
    const examples = [...real, ...new Texts(real).examples(size - real.length)];
    const db = this.newPath("db");
    return { db, examples, usage: await runCli("learn", this.save(examples), "-c", USUAL, "--db", db) };
  }
}
