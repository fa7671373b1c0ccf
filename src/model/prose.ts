import type { Terminals } from "../terminals/terminals.ts";
import { codePointLength } from "../text/offsets.ts";
import type { Random } from "../text/random.ts";
import type { Example } from "../text/record.ts";

const ENDINGS = [".", ".", ".", "?", "!", ""];
const JOINS = [" ", " ", " ", ", ", ". ", ": ", "\n"];

/**
 * Stand-in prose: English words drawn roughly by frequency. A collection that was taught only whole fragments has
 * never seen a word outside one, so it rehearses on these to learn where a fragment stops, and what is none at all.
 */
export class Prose {
  private readonly commonest: string[];
  private readonly known: string[];

  constructor(terminals: Terminals) {
    this.commonest = terminals.wordList("commonest_words");
    this.known = terminals.wordList("known_words");
  }

  nothing(random: Random): Example {
    return { text: this.words(3 + random.below(14), true, random) + random.pick(ENDINGS), spans: [] };
  }

  around({ text, spans }: Example, random: Random): Example {
    const before = random.chance(0.8) ? this.words(1 + random.below(7), true, random) + random.pick(JOINS) : "";
    const after = random.chance(0.7) ? random.pick(JOINS) + this.words(1 + random.below(7), false, random) : "";
    const shift = codePointLength(before);
    return {
      text: before + text + after + random.pick(ENDINGS),
      spans: spans.map(({ start, end, label }) => ({ start: start + shift, end: end + shift, label })),
    };
  }

  private words(count: number, opensSentence: boolean, random: Random): string {
    return Array.from({ length: count }, (_, at) => {
      const word = this.word(random);
      const capital = random.chance(at === 0 && opensSentence ? 0.8 : 0.07);
      const comma = at < count - 1 && random.chance(0.05) ? "," : "";
      return (capital ? word[0].toUpperCase() + word.slice(1) : word) + comma;
    }).join(" ");
  }

  private word(random: Random): string {
    if (random.chance(0.03)) return String(Math.floor(3000 ** random.next()));
    if (random.chance(0.04)) return random.pick([...`-()"/:@#&*.`]);
    if (random.chance(0.06)) return random.pick(["a", "I"]);
    const list = random.chance(0.6) ? this.commonest : this.known;
    return list[Math.floor(list.length * random.next() ** 3)];
  }
}
