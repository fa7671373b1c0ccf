import { createRequire } from "node:module";
import { distance } from "fastest-levenshtein";
import { HashTable } from "../text/hash-table.ts";
import { unitAt } from "../text/units.ts";

type Distances = typeof import("natural/lib/natural/distance/index.js");
type Phonetics = typeof import("natural/lib/natural/phonetics/index.js");

const SHORTEST = 4;
const LONGEST = 24;
const BASE = 0x01000193;

/**
 * Finds the entries that a word may be a misspelling of. Two words are candidates when dropping at most one letter
 * from each makes them equal, which holds for any one slip and for some pairs of slips.
 */
export class Misspellings {
  private readonly entries: { word: string; terminal: number }[] = [];
  /** From a shortened word's hash to its newest link. A link is an entry and the link before it. */
  private readonly heads = new HashTable();
  private readonly links: number[] = [0, 0];

  add(word: string, terminal: number): void {
    if (word.length < SHORTEST || word.length > LONGEST) return;
    const entry = this.entries.push({ word, terminal }) - 1;
    forEachShortening(word, (hash, length) => {
      this.links.push(entry, this.heads.get(hash, length));
      this.heads.set(hash, length, this.links.length - 2);
    });
  }

  /** Reports each near entry's terminal, with a grade between 0 and 1. */
  find(word: string, report: (terminal: number, grade: number) => void): void {
    if (word.length < SHORTEST || word.length > LONGEST) return;
    forEachShortening(word, (hash, length) => {
      for (let link = this.heads.get(hash, length); link !== 0; link = this.links[link + 1]) {
        const entry = this.entries[this.links[link]];
        const grade = likeness(word, entry.word);
        if (grade > 0) report(entry.terminal, grade);
      }
    });
  }
}

/** Visits the hash of the word, and of the word without each of its letters in turn. */
function forEachShortening(word: string, visit: (hash: number, length: number) => void): void {
  const { length } = word;
  let prefix = 0;
  for (let skip = 0; skip < length; skip++) {
    let hash = prefix;
    for (let at = skip + 1; at < length; at++) hash = (Math.imul(hash, BASE) + unitAt(word, at)) | 0;
    visit(hash, length - 1);
    prefix = (Math.imul(prefix, BASE) + unitAt(word, skip)) | 0;
  }
  visit(prefix, length);
}

/** One slip leaves most of a word's membership; two leave some, if the words sound alike. Rounded to a twentieth. */
function likeness(word: string, entry: string): number {
  let slips = distance(word, entry);
  if (slips > 2) return 0;
  if (slips === 2) {
    const { distances, sounds } = natural();
    if (letterSum(word) === letterSum(entry)) slips = distances.DamerauLevenshteinDistance(word, entry);
    if (slips === 2 && !(word.length > 5 && word[0] === entry[0] && sounds.compare(word, entry))) return 0;
  }
  return Math.round(20 * (1 - slips / Math.max(word.length, entry.length))) / 20;
}

/** Equal for two words that differ by a swap, and far cheaper than the distance that confirms one. */
function letterSum(word: string): number {
  let sum = 0;
  for (let at = 0; at < word.length; at++) sum += word.charCodeAt(at) ** 2;
  return sum;
}

let loaded: { distances: Distances; sounds: InstanceType<Phonetics["SoundEx"]> } | undefined;

// Loaded on first use: most short runs meet no word that needs it.
function natural() {
  if (!loaded) {
    const load = createRequire(import.meta.url);
    const { SoundEx } = load("natural/lib/natural/phonetics/index.js") as Phonetics;
    loaded = { distances: load("natural/lib/natural/distance/index.js") as Distances, sounds: new SoundEx() };
  }
  return loaded;
}
