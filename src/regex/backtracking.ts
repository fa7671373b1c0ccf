// Bounds the time that a backtracking engine can take on a portable pattern, from above. Time multiplies where one loop
// can hand the same characters on to a later loop, and something after that can still fail. The engine's own scan for
// a match's start is the first such loop.
import { type Dialect, LINE_BREAK, WORD } from "./dialect.ts";
import { allNodes, type Group, lookedAt, MANY, type Node, type Pattern, type Sequence, width } from "./tree.ts";

const ANY = -1n;

interface Loop {
  /** What it can consume. */
  mask: bigint;
  /** A text that it shares with a later loop must have a character from each of these. */
  needs: readonly bigint[];
  /** The engine can arrive at its end in about length ** degree ways. */
  degree: number;
}

const needing = (loops: Loop[], ...needs: bigint[]): Loop[] =>
  loops.map((loop) => ({ ...loop, needs: [...loop.needs, ...needs] }));

class Analysis {
  /** The highest power of the text's length in the time taken. */
  degree = 1;
  readonly #dialect: Dialect;

  constructor(dialect: Dialect) {
    this.#dialect = dialect;
  }

  /** `mayFail` says whether anything after the sequence can fail. Returns the loops that it leaves behind. */
  sequence(nodes: Sequence, entering: Loop[], mayFail: boolean): Loop[] {
    const lastRequired = nodes.findLastIndex((node) => !("min" in node) || node.min > 0);
    return nodes.reduce((loops, node, at) => this.#node(node, loops, mayFail || at < lastRequired), entering);
  }

  #node(node: Node, loops: Loop[], mayFail: boolean): Loop[] {
    switch (node.kind) {
      case "word":
        return needing(loops, ...this.#masks(node));
      case "chars": {
        const added = node.max === MANY ? [this.#loop(loops, node.set.mask, [], mayFail)] : [];
        return [...(node.min > 0 ? needing(loops, node.set.mask) : loops), ...added];
      }
      case "anchor": {
        if (node.key === "\\b") return needing(loops, this.#dialect.set([WORD]).mask, ~this.#dialect.set([WORD]).mask);
        return needing(loops, this.#dialect.multiline ? this.#dialect.set([LINE_BREAK]).mask : 0n);
      }
      case "look": {
        // A lookahead runs anew at each arrival, even if it succeeds.
        const inner = this.sequence(node.nodes, loops, true);
        if (!node.negated) return inner.slice(0, loops.length);
        const set = lookedAt(node);
        return set ? needing(loops, this.#dialect.set(set.members, !set.negated).mask) : loops;
      }
      case "group":
        return node.max > 1 ? this.#repeat(node, loops, mayFail) : this.#choice(node, loops, mayFail);
    }
  }

  #choice(node: Group, loops: Loop[], mayFail: boolean): Loop[] {
    const outcomes = node.options.map((option) => this.sequence(option, loops, mayFail));
    const added = outcomes.flatMap((outcome) => outcome.slice(loops.length));
    if (node.min === 0 || node.options.some((option) => width(option, "min") === 0)) return [...loops, ...added];
    // Whichever option is taken, the last thing that it needs is needed.
    const passed = loops.map((loop, at) => {
      const need = outcomes.reduce((mask, outcome) => mask | (outcome[at].needs.at(-1) ?? ANY), 0n);
      return { ...loop, needs: [...loop.needs, need] };
    });
    return [...passed, ...added];
  }

  #repeat(node: Group, loops: Loop[], mayFail: boolean): Loop[] {
    const [unit] = node.options;
    if (!this.#splitsOneWay(unit)) this.degree = MANY;
    const once = this.sequence(unit, loops, mayFail || node.min > 1);
    const passed = node.min > 0 ? once : [...loops, ...once.slice(loops.length)];
    if (node.max !== MANY) return passed;
    const mask = unit.flatMap((inner) => this.#masks(inner)).reduce((all, one) => all | one);
    const cycle = unit.filter((inner) => width([inner], "min") > 0).flatMap((inner) => this.#masks(inner));
    return [...passed, this.#loop(loops, mask, cycle, mayFail)];
  }

  /** Whether a run of the unit can be read in one way only: no variable part may take what could follow it. */
  #splitsOneWay(unit: Sequence): boolean {
    return unit.every((node, at) => {
      if (node.kind !== "chars" || node.min === node.max) return true;
      for (let ahead = 1; ; ahead++) {
        const next = unit[(at + ahead) % unit.length];
        if ((this.#masks(next)[0] & node.set.mask) !== 0n) return false;
        if (width([next], "min") > 0) return true;
      }
    });
  }

  #loop(earlier: Loop[], mask: bigint, cycle: bigint[], mayFail: boolean): Loop {
    let degree = 1;
    for (const loop of earlier) {
      const shared = loop.mask & mask;
      const isMet = (need: bigint): boolean => (need & shared) !== 0n;
      const feeds = shared !== 0n && loop.needs.every(isMet) && cycle.every(isMet);
      degree = Math.max(degree, loop.degree + (feeds ? 1 : 0));
    }
    if (mayFail) this.degree = Math.max(this.degree, degree);
    return { mask, needs: cycle, degree };
  }

  /** One mask for each character of a word, in either case, or the one of a set. */
  #masks(node: Node): bigint[] {
    if (node.kind !== "word") return [node.kind === "chars" ? node.set.mask : ANY];
    const otherCases = (char: string): string[] => (char < "\x80" ? [char.toLowerCase(), char.toUpperCase()] : [char]);
    return [...node.text].map((char) => this.#dialect.set(otherCases(char)).mask);
  }
}

/** 1 for linear time in the text's length, 2 for quadratic, and so on; infinite for exponential. */
export function backtrackingDegree(pattern: Pattern, dialect: Dialect): number {
  const analysis = new Analysis(dialect);
  analysis.sequence(allNodes(pattern), [{ mask: ANY, needs: [], degree: 1 }], false);
  return analysis.degree;
}
