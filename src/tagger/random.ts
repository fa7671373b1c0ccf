import { mix } from "../text/hash.ts";

/** A seeded source of chance, so that the same examples always give the same weights. */
export class Random {
  private state: number;

  constructor(seed: number) {
    this.state = mix(seed, 0x2545f491);
  }

  /** From 0 up to 1. */
  next(): number {
    this.state = (this.state + 0x6d2b79f5) | 0;
    return (mix(this.state, this.state >>> 16) >>> 0) / 2 ** 32;
  }

  below(count: number): number {
    return Math.floor(this.next() * count);
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.below(choices.length)];
  }

  chance(probability: number): boolean {
    return this.next() < probability;
  }
}
