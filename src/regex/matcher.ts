// Finds the matches that a backtracking engine would, without backtracking. A first pass goes through the pattern from
// its end, 32 positions at a time, and gives each step the positions from which the rest can still match. A second walks
// each match forwards and takes the first choice that is still viable. A pattern costs its size times the text's,
// times the longest run of a repeated group. Repeated groups must not nest or match the empty string.
import type { Corpus, Positions } from "./corpus.ts";
import { type Chars, type Group, type Look, MANY, type Node, type Pattern, type Sequence, width } from "./tree.ts";

/** Takes each extraction, and how many bits it took to spell out given the pattern. Returns false to stop. */
export type MatchListener = (start: number, end: number, freedom: number) => boolean;

class Step {
  readonly action: "advance" | "repeat" | "choose" | "open" | "close" | "accept";
  readonly viable: Positions;
  readonly next: Step;
  /** For "advance": how far. */
  width = 0;
  freedom = 0;
  /** For "repeat". */
  node: Chars | undefined = undefined;
  members: Positions;
  /** For "choose", in order of preference. */
  options: Step[] | undefined = undefined;

  constructor(action: Step["action"], viable: Positions, next?: Step) {
    this.action = action;
    this.viable = viable;
    this.members = viable;
    this.next = next ?? this;
  }
}

/** A literal digit earns no credit for being specific: that it is the same in every example is usually chance. */
const DIGIT_FREEDOM = Math.log2(10);

const has = (positions: Positions, bit: number): boolean => (positions[bit >>> 5] & (1 << bit)) !== 0;

export class Matcher {
  readonly corpus: Corpus;
  /** Words of positions computed and characters walked so far: a measure of time that is the same on every machine. */
  work = 0;
  readonly #accept: Step;
  readonly #scratch: Positions[] = [];
  #used = 0;
  #ignoreCase = false;

  constructor(corpus: Corpus) {
    this.corpus = corpus;
    this.#accept = new Step("accept", new Int32Array(corpus.words).fill(-1));
  }

  /** Reports the leftmost matches that do not overlap, in order. The body must not match the empty string. */
  run(pattern: Pattern, listener: MatchListener): void {
    this.#used = 0;
    this.#ignoreCase = pattern.ignoreCase;
    const after = this.#sequence(pattern.after, this.#accept);
    const body = this.#sequence(pattern.body, new Step("close", after.viable, after));
    const first = this.#sequence(pattern.before, new Step("open", body.viable, body));
    const starts = first.viable;
    for (let bit = this.corpus.last; bit >= 0; ) {
      const ahead = starts[bit >>> 5] << (31 - (bit & 31));
      bit = ahead === 0 ? (bit & ~31) - 1 : this.#walk(first, bit - Math.clz32(ahead), listener);
    }
  }

  /** Returns the bit at which the match ends, or -1 to stop. */
  #walk(first: Step, from: number, listener: MatchListener): number {
    let bit = from;
    let opened = 0;
    let closed = 0;
    let freedom = 0;
    let bodyFreedom = 0;
    let steps = 0;
    for (let step = first; step.action !== "accept"; steps++) {
      if (step.options) {
        let option = 0;
        while (!has(step.options[option].viable, bit)) option++;
        freedom += step.freedom;
        step = step.options[option];
        continue;
      }
      if (step.node) {
        const { min, max, lazy } = step.node;
        const rest = step.next.viable;
        let count = min;
        if (lazy) while (!has(rest, bit - count)) count++;
        else {
          while (count < max && has(step.members, bit - count)) count++;
          steps += count >>> 2;
          while (!has(rest, bit - count)) count--;
        }
        bit -= count;
        freedom += count * step.freedom;
      } else if (step.action === "advance") {
        bit -= step.width;
        freedom += step.freedom;
      } else if (step.action === "open") {
        opened = bit;
        freedom = 0;
      } else {
        closed = bit;
        bodyFreedom = freedom;
      }
      step = step.next;
    }
    this.work += 8 * steps;
    return listener(this.corpus.last - opened, this.corpus.last - closed, bodyFreedom) ? bit : -1;
  }

  /** Scratch space, good until the next run. */
  #positions(): Positions {
    this.work += this.corpus.words;
    this.#scratch[this.#used] ??= new Int32Array(this.corpus.words);
    return this.#scratch[this.#used++];
  }

  #sequence(nodes: Sequence, next: Step): Step {
    let step = next;
    for (let at = nodes.length - 1; at >= 0; at--) step = this.#node(nodes[at], step);
    return step;
  }

  #node(node: Node, next: Step): Step {
    if (node.kind === "chars") return this.#chars(node, next);
    if (node.kind === "group") return this.#group(node, next);
    if (node.kind === "look") return this.#advance(this.#look(node), 0, next);
    if (node.kind === "anchor") return this.#advance(this.corpus.anchor(node), 0, next);
    const step = this.#advance(this.corpus.word(node.text, this.#ignoreCase), node.width, next);
    step.freedom = node.text <= "9999" ? node.width * DIGIT_FREEDOM : 0;
    return step;
  }

  /** `distance` must be under 32. */
  #advance(from: Positions, distance: number, next: Step): Step {
    const step = new Step("advance", this.#positions(), next);
    step.width = distance;
    stepBack(step.viable, next.viable, from, distance);
    return step;
  }

  #chars(node: Chars, next: Step): Step {
    const members = this.corpus.set(node.set);
    const step = new Step("repeat", this.#positions(), next);
    let rest = next.viable;
    if (node.max > node.min) {
      if (node.max === MANY) runBack(step.viable, rest, members);
      else
        for (let count = node.min; count < node.max; count++)
          maybeStepBack(step.viable, count === node.min ? rest : step.viable, members);
      rest = step.viable;
    }
    for (let count = 0; count < node.min; count++) stepBack(step.viable, count === 0 ? rest : step.viable, members, 1);
    this.work += this.corpus.words * (node.max === MANY ? node.min : node.max - 1);
    step.node = node;
    step.members = members;
    step.freedom = node.set.freedom;
    return step;
  }

  #choose(options: Step[]): Step {
    if (options.length === 1) return options[0];
    const step = new Step("choose", this.#positions());
    step.viable.set(options[0].viable);
    for (let at = 1; at < options.length; at++) include(step.viable, options[at].viable);
    step.options = options;
    step.freedom = Math.log2(options.length);
    return step;
  }

  #group(node: Group, next: Step): Step {
    const once = (then: Step): Step => this.#choose(node.options.map((option) => this.#sequence(option, then)));
    let step = next;
    if (node.max === MANY) {
      step = this.#choose([next, next]);
      const used = this.#used;
      let round: Step;
      do {
        this.#used = used;
        round = once(step);
      } while (include(step.viable, round.viable));
      step.options = [round, next];
    } else {
      for (let count = node.min; count < node.max; count++) step = this.#choose([once(step), next]);
    }
    for (let count = 0; count < node.min; count++) step = once(step);
    return step;
  }

  /** A lookbehind must have a fixed width under 32. */
  #look(node: Look): Positions {
    const found = this.#sequence(node.nodes, this.#accept).viable;
    const holds = this.#positions();
    const shift = node.side === "before" ? width(node.nodes, "min") : 0;
    const flip = node.negated ? -1 : 0;
    let carry = 0;
    for (let at = found.length - 1; at >= 0; at--) {
      holds[at] = ((found[at] >>> shift) | carry) ^ flip;
      carry = (found[at] << 1) << (31 - shift);
    }
    return holds;
  }
}

/** The positions in `from` that lie `distance` before one in `rest`. */
function stepBack(out: Positions, rest: Positions, from: Positions, distance: number): void {
  let carry = 0;
  for (let at = 0; at < out.length; at++) {
    const bits = rest[at];
    out[at] = ((bits << distance) | carry) & from[at];
    carry = (bits >>> 1) >>> (31 - distance);
  }
}

/** `rest`, and the members just before it. */
function maybeStepBack(out: Positions, rest: Positions, members: Positions): void {
  let carry = 0;
  for (let at = 0; at < out.length; at++) {
    const bits = rest[at];
    out[at] = bits | (((bits << 1) | carry) & members[at]);
    carry = bits >>> 31;
  }
}

/** `rest`, and every run of members that leads to it. Adding a bit to a run of ones flips the run from there on. */
function runBack(out: Positions, rest: Positions, members: Positions): void {
  let shifted = 0;
  let carry = 0;
  for (let at = 0; at < out.length; at++) {
    const bits = rest[at];
    const run = members[at];
    const ends = ((bits << 1) | shifted) & run;
    const sum = (ends + run + carry) | 0;
    out[at] = bits | (((sum ^ run) | ends) & run);
    carry = (ends | (run & ~sum)) >>> 31;
    shifted = bits >>> 31;
  }
}

/** Adds `more` to `out`, and says whether any of it was new. */
function include(out: Positions, more: Positions): boolean {
  let added = 0;
  for (let at = 0; at < out.length; at++) {
    added |= more[at] & ~out[at];
    out[at] |= more[at];
  }
  return added !== 0;
}
