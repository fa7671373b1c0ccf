import type { Scan } from "../terminals/scan.ts";
import { mix } from "../text/hash.ts";
import type { Knowledge } from "./knowledge.ts";
import type { Parameters } from "./parameters.ts";
import { ANY, FILLER, typeOf } from "./states.ts";

/** Longer segments seldom repeat a rule or a phrase, so they are judged by their tokens and length alone. */
export const LONGEST_COMPARED = 10;

// The features that every segment has are numbered, so that their weights can be laid out in a table.
const LENGTHS = [0, 0, 1, 2, 3, 4, 5, 6, 6, 7, 7, 7, 8, 8, 8, 8, 8];
const RULE = 11;
const PHRASE = RULE + 15;
const NUMBERED = PHRASE + 12;
const lengthFeature = (tokens: number) => (tokens < LENGTHS.length ? LENGTHS[tokens] : tokens < 28 ? 9 : 10);
export const often = (count: number) => (count <= 0 ? 0 : count === 1 ? 1 : count < 4 ? 2 : count < 16 ? 3 : 4);

export function phraseHash(scan: Scan, from: number, to: number): number {
  let hash = 0;
  for (let token = from; token < to; token++) hash = mix(hash, scan.words[token].hash);
  return hash;
}

/** Scores a whole segment as a type: its length, the support for its rule in the type's grammar, and its phrase. */
export class SegmentScores {
  private readonly parameters: Parameters;
  private readonly knowledge: Knowledge;
  private table = new Float32Array(0);
  private version = 0;
  private lag = 0;
  private scan!: Scan;
  /** The example being practised, whose own support is not evidence: its rules' nodes, phrases and columns, in threes. */
  private own: number[] = [];

  // What `select` found.
  private tokens = 0;
  private symbols = 0;
  private node = 0;
  private ruleFeature = 0;
  private ruleRow = 0;
  private phrase = 0;
  private phraseCount = 0;

  constructor(parameters: Parameters, knowledge: Knowledge) {
    this.parameters = parameters;
    this.knowledge = knowledge;
  }

  /** `lag` is as for `Weights`, and may change only with the version of the parameters. */
  begin(scan: Scan, lag: number): void {
    this.lag = lag;
    this.scan = scan;
    if (this.own.length > 0) this.own = [];
    if (this.version !== this.parameters.version) this.refresh();
  }

  /** Discounts one taught span, so that its example is scored as an unseen text would be. */
  leaveOut(from: number, to: number, column: number): void {
    this.select(from, to);
    if (this.tokens <= LONGEST_COMPARED) this.own.push(this.node, this.phrase, column);
  }

  /** Chooses the tokens that `score` and `features` speak of. */
  select(from: number, to: number): void {
    this.tokens = to - from;
    if (this.tokens > LONGEST_COMPARED) return;
    const { scan } = this;
    const { grammars, terminals, counts } = this.knowledge;
    let node = 0;
    let rule = NUMBERED;
    this.symbols = 0;
    for (let token = from; token < to; this.symbols++) {
      const phrase = scan.phraseAt(token, to);
      const { terminal } = (phrase ?? scan.words[token]).fit;
      if (node >= 0) node = grammars.index.next(node, terminal);
      rule = mix(rule, terminals.fits.nameHashes[terminal]);
      token = phrase === undefined ? token + 1 : phrase.to;
    }
    this.node = node;
    this.ruleFeature = rule;
    this.ruleRow = this.parameters.segments.find(rule);
    this.phrase = phraseHash(scan, from, to);
    this.phraseCount = counts.ofPhrase(this.phrase, ANY);
    if (this.phraseCount > 0) this.phraseCount -= this.ownCount(1, this.phrase, ANY);
  }

  score(column: number): number {
    const { table } = this;
    const { width, segments } = this.parameters;
    const length = table[lengthFeature(this.tokens) * width + column];
    if (this.tokens > LONGEST_COMPARED || column === FILLER) return length;
    const counted =
      table[this.supportFeature(column) * width + column] + table[this.phraseFeature(column) * width + column];
    return length + counted + segments.sharedAndOwn(this.ruleRow, column, this.lag);
  }

  features(column: number): number[] {
    if (this.tokens > LONGEST_COMPARED || column === FILLER) return [lengthFeature(this.tokens)];
    return [lengthFeature(this.tokens), this.supportFeature(column), this.phraseFeature(column), this.ruleFeature];
  }

  private supportFeature(column: number): number {
    let support = this.node < 0 ? 0 : this.knowledge.grammars.index.support(this.node, typeOf(column));
    if (support > 0) support -= this.ownCount(0, this.node, column);
    return RULE + 5 * Math.min(this.symbols - 1, 2) + often(support);
  }

  private phraseFeature(column: number): number {
    const base = PHRASE + (this.tokens > 1 ? 6 : 0);
    if (this.phraseCount <= 0) return base;
    const count = this.knowledge.counts.ofPhrase(this.phrase, column) - this.ownCount(1, this.phrase, column);
    if (count <= 0) return base + (this.phraseCount > 2 ? 1 : 2);
    return base + (count * 2 <= this.phraseCount ? 3 : count === 1 ? 4 : 5);
  }

  private ownCount(field: number, value: number, column: number): number {
    const { own } = this;
    let count = 0;
    for (let at = 0; at < own.length; at += 3) {
      if (own[at + field] === value && (column === ANY || own[at + 2] === column)) count++;
    }
    return count;
  }

  private refresh(): void {
    const { segments, width, version } = this.parameters;
    this.version = version;
    if (this.table.length !== NUMBERED * width) this.table = new Float32Array(NUMBERED * width);
    const table = this.table.fill(0);
    for (let feature = 0; feature < NUMBERED; feature++) {
      const base = feature * width;
      segments.addTo(segments.find(feature), table, base, this.lag);
      for (let column = 1; column < width; column++) table[base + column] += table[base + ANY];
    }
  }
}
