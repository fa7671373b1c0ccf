import type { Cutter } from "../terminals/terminals.ts";
import type { Word } from "../terminals/word.ts";

export interface CutsData {
  exact: Map<string, number[]>;
  votes: Map<string, number>;
}

const LONGEST_GENERALISED = 40;
const NO_CUTS: readonly number[] = [];

// Only ASCII is folded, so that offsets stay as they are.
const outline = (raw: string) => raw.replace(/[A-Z]/g, (letter) => letter.toLowerCase()).replace(/\d/g, "0");
const classAt = (token: string, at: number) => (token[at] === "0" ? "0" : /['’]/.test(token[at]) ? "'" : "a");

/** The ways to describe a cut, each with the number of different tokens that must show it before others follow. */
function descriptions(token: string, at: number): [string, number][] {
  const [prefix, suffix] = [`${token.slice(0, at)}|`, `|${token.slice(at)}`];
  const classes = classAt(token, at - 1) + classAt(token, at);
  if (classes === "00") return [];
  if (classes === "aa")
    return [
      [prefix, 3],
      [suffix, 3],
    ];
  const wordFirst = classes === "a0" || classes === "'a";
  return [
    [wordFirst ? prefix + classes[1] : classes[0] + suffix, 1],
    [`~${classes}`, 4],
  ];
}

/**
 * Where tokens are cut, learned from spans whose edges fell inside one. After `Apt|5`, `apt12` is cut too, but `B12`
 * stays whole until several different words have been cut before a digit.
 */
export class Cuts {
  private readonly exact: Map<string, number[]>;
  private readonly votes: Map<string, number>;
  private known = new WeakMap<Word, readonly number[]>();

  constructor(data?: CutsData) {
    this.exact = data?.exact ?? new Map();
    this.votes = data?.votes ?? new Map();
  }

  /** Undefined while no token is cut, which spares the usual collection the work. */
  get cutter(): Cutter | undefined {
    return this.exact.size === 0 ? undefined : this.cutsOf;
  }

  learn(raw: string, at: number): void {
    const token = outline(raw);
    const cuts = this.exact.get(token) ?? [];
    if (cuts.includes(at)) return;
    this.exact.set(token, [...cuts, at]);
    this.known = new WeakMap();
    if (token.length > LONGEST_GENERALISED) return;
    for (const [description] of descriptions(token, at))
      this.votes.set(description, (this.votes.get(description) ?? 0) + 1);
  }

  snapshot(): CutsData {
    return { exact: this.exact, votes: this.votes };
  }

  private readonly cutsOf: Cutter = (word) => {
    // No cut between digits is generalised, and most numbers are new, so they are not worth remembering.
    if (word.kind === "digits" && !this.exact.has(outline(word.raw))) return NO_CUTS;
    let cuts = this.known.get(word);
    if (cuts === undefined) {
      cuts = this.find(outline(word.raw));
      this.known.set(word, cuts);
    }
    return cuts;
  };

  private find(token: string): readonly number[] {
    const cuts = new Set(this.exact.get(token));
    for (let at = 1; at < token.length && token.length <= LONGEST_GENERALISED; at++) {
      if (descriptions(token, at).some(([description, needed]) => (this.votes.get(description) ?? 0) >= needed))
        cuts.add(at);
    }
    return cuts.size === 0 ? NO_CUTS : [...cuts].sort((a, b) => a - b);
  }
}
