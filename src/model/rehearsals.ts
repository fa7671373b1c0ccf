import type { Terminals } from "../terminals/terminals.ts";
import { TEXT_LIMITS } from "../text/limits.ts";
import type { Random } from "../text/random.ts";
import type { Example } from "../text/record.ts";
import type { ExampleBook } from "./example-book.ts";
import { Prose } from "./prose.ts";
import { inOneCase, withValuesFrom } from "./variants.ts";

export interface RehearsalsData {
  losses: number[];
  starterLessons: number;
  wholeFragments: number;
}

/** Each new example is followed by this many older ones; a young collection can afford, and needs, more. */
const FEWEST = 5;
const MOST = 30;
const EARLY_BUDGET = 1200;
/** A rehearsal with nothing to fix spares up to this many others: one more for each `SETTLING` examples taught. */
const MOST_SPARED = 3;
const SETTLING = 40;
/** Of this many drawn at random, the one that was most wrong last time is rehearsed. */
const DRAWN = 4;
/** A long text is rehearsed less often, so that it cannot slow every later correction. */
const USUAL_LENGTH = 1000;

/** Chooses which older examples to go over after a new one, and varies them so that they are not learned by rote. */
export class Rehearsals {
  /** How many of the first examples came with a starter. */
  starterLessons: number;
  private readonly book: ExampleBook;
  /** How wrong each example has lately been. */
  private readonly losses: number[];
  /** How many examples are one fragment and nothing else. */
  private wholeFragments: number;
  private prose: Prose | undefined;

  constructor(book: ExampleBook, data?: RehearsalsData) {
    this.book = book;
    this.losses = data?.losses ?? [];
    this.starterLessons = data?.starterLessons ?? 0;
    this.wholeFragments = data?.wholeFragments ?? 0;
  }

  /** Notes the book's newest example, then has `rehearse` go over others. */
  after(
    loss: number,
    isWholeFragment: boolean,
    terminals: Terminals,
    random: Random,
    rehearse: (example: Example) => number,
  ): void {
    const { book, losses } = this;
    losses.push(loss + 0.2);
    if (isWholeFragment) this.wholeFragments++;
    const lacksProse = this.wholeFragments >= 0.9 * book.lessons;
    const own = book.lessons - this.starterLessons;
    const count = Math.max(FEWEST, Math.min(MOST, Math.floor(EARLY_BUDGET / own)));
    for (let round = 0; round < count; round++) {
      const chosen = this.choose(random);
      const example = book.lesson(chosen);
      if (!example || !random.chance(USUAL_LENGTH / example.text.length)) continue;
      const varied = this.vary(example, random);
      if (lacksProse && random.chance(0.6)) {
        this.prose ??= new Prose(terminals);
        rehearse(random.chance(0.6) ? this.prose.around(varied, random) : this.prose.nothing(random));
      } else {
        const found = rehearse(varied);
        losses[chosen] = 0.3 * losses[chosen] + 0.7 * found;
        if (found === 0) round += Math.min(MOST_SPARED, own / SETTLING);
      }
    }
  }

  /** The examples so far are a starter's. From now on, half of all rehearsal goes to the user's own. */
  seal(): void {
    this.starterLessons = this.book.lessons;
  }

  snapshot(): RehearsalsData {
    return { losses: this.losses, starterLessons: this.starterLessons, wholeFragments: this.wholeFragments };
  }

  private choose(random: Random): number {
    const { losses } = this;
    const first = this.starterLessons > 0 && random.chance(0.5) ? this.starterLessons : 0;
    let chosen = first + random.below(losses.length - first);
    for (let draw = 1; draw < DRAWN; draw++) {
      const other = first + random.below(losses.length - first);
      if (losses[other] > losses[chosen]) chosen = other;
    }
    return chosen;
  }

  private vary(example: Example, random: Random): Example {
    const donor = random.chance(0.9) ? this.book.lesson(random.below(this.book.lessons)) : undefined;
    const mixed = donor && donor.text.length <= USUAL_LENGTH ? withValuesFrom(example, donor, 0.4, random) : example;
    if (mixed.text.length > TEXT_LIMITS.textLength) return example;
    return random.chance(0.05) ? inOneCase(mixed, random.chance(0.5)) : mixed;
  }
}
