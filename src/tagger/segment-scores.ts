import type { Scan } from "../terminals/scan.ts";
import type { Knowledge } from "./knowledge.ts";
import type { Parameters } from "./parameters.ts";
import { ANY, FILLER, typeOf } from "./states.ts";

/** Longer segments seldom repeat a rule or a phrase, so they are judged by their tokens and length alone. */
export const LONGEST_COMPARED = 10;

// The features that every segment has are numbered, so that their weights can be laid out in a table.
const LENGTHS = [0, 0, 1, 2, 3, 4, 5, 6, 6, 7, 7, 7, 8, 8, 8, 8, 8];
const RULE = 11;
const PHRASE = RULE + 15;
const CACHED_RULES = 1 << 12;
const NUMBERED = PHRASE + 12;
const lengthFeature = (tokens: number) => (tokens < LENGTHS.length ? LENGTHS[tokens] : tokens < 28 ? 9 : 10);
export const often = (count: number) => (count <= 0 ? 0 : count === 1 ? 1 : count < 4 ? 2 : count < 16 ? 3 : 4);

export function phraseHash(scan: Scan, from: number, to: number): number {
  let hash = 0;
  for (let token = from; token < to; token++) hash = (Math.imul(hash, 0x5bd1e995) + scan.words[token].hash) | 0;
  return hash;
}

/** Scores a whole segment as a type: its length, the support for its rule in the type's grammar, and its phrase. */
export class SegmentScores {
  private readonly parameters: Parameters;
  private readonly knowledge: Knowledge;
  private table = new Float64Array(0);
  private version = 0;
  private lag = 0;
  private scan!: Scan;
  /** The example being practised, whose own support is not evidence: its rules, phrases and columns, in threes. */
  private own: number[] = [];

  // What `select` found. A `to` of 0 says that it no longer holds.
  private from = 0;
  private to = 0;
  private rule = 0;
  /** Where the rule's scores are in `ruleScores`. */
  private ruleAt = 0;
  private phrase = 0;
  private phraseCount = 0;

  // For each rule met since the last change, its score as each column, or NaN until that is asked for.
  private readonly ruleKeys = new Int32Array(CACHED_RULES);
  private readonly ruleRounds = new Int32Array(CACHED_RULES);
  private ruleScores = new Float64Array(0);
  private round = 0;

  constructor(parameters: Parameters, knowledge: Knowledge) {
    this.parameters = parameters;
    this.knowledge = knowledge;
  }

  /** `lag` is as for `Weights`. */
  begin(scan: Scan, lag: number): void {
    this.scan = scan;
    this.to = 0;
    if (this.own.length > 0) this.own = [];
    if (this.version !== this.parameters.version || this.lag !== lag) this.refresh(lag);
  }

  /** To be called when the support for any rule changes while the weights do not. */
  supportChanged(): void {
    this.round++;
    this.to = 0;
  }

  /** Discounts one taught span, so that its example is scored as an unseen text would be. Call it before `score`. */
  leaveOut(from: number, to: number, column: number): void {
    this.select(from, to);
    if (to - from <= LONGEST_COMPARED) this.own.push(this.rule, this.phrase, column);
    this.to = 0;
  }

  /** Chooses the tokens that `score` and `features` speak of. */
  select(from: number, to: number): void {
    // Rival segments mostly differ in their type alone.
    if (from === this.from && to === this.to) return;
    this.from = from;
    this.to = to;
    if (to - from > LONGEST_COMPARED) return;
    const { scan } = this;
    const { words, phrases } = scan;
    let rule = NUMBERED;
    for (let token = from; token < to; ) {
      const phrase = phrases[token] === undefined ? undefined : scan.phraseAt(token, to);
      rule = (Math.imul(rule, 0x01000193) + (phrase === undefined ? words[token].fit : phrase.fit).terminalHash) | 0;
      token = phrase === undefined ? token + 1 : phrase.to;
    }
    this.rule = rule;
    const slot = (rule ^ (rule >>> 16)) & (CACHED_RULES - 1);
    const { width } = this.parameters;
    this.ruleAt = slot * width;
    if (this.ruleKeys[slot] !== rule || this.ruleRounds[slot] !== this.round) {
      this.ruleKeys[slot] = rule;
      this.ruleRounds[slot] = this.round;
      for (let column = 0; column < width; column++) this.ruleScores[this.ruleAt + column] = Number.NaN;
    }
    this.phrase = phraseHash(scan, from, to);
    this.phraseCount = this.knowledge.counts.ofPhrase(this.phrase, ANY);
    if (this.phraseCount > 0 && this.own.length > 0) this.phraseCount -= this.ownCount(1, this.phrase, ANY);
  }

  score(column: number): number {
    const { table, ruleScores } = this;
    const { width } = this.parameters;
    const tokens = this.to - this.from;
    const length = table[lengthFeature(tokens) * width + column];
    if (tokens > LONGEST_COMPARED || column === FILLER) return length;
    const at = this.ruleAt + column;
    if (Number.isNaN(ruleScores[at])) ruleScores[at] = this.scoreRule(column);
    return length + ruleScores[at] + table[this.phraseFeature(column) * width + column];
  }

  features(column: number): number[] {
    const length = lengthFeature(this.to - this.from);
    if (this.to - this.from > LONGEST_COMPARED || column === FILLER) return [length];
    return [length, this.supportFeature(column), this.phraseFeature(column), this.rule];
  }

  private scoreRule(column: number): number {
    const { width, segments } = this.parameters;
    const support = this.table[this.supportFeature(column) * width + column];
    return support + segments.sharedAndOwn(segments.find(this.rule), column, this.lag);
  }

  /** How many kept fragments of the type derive the selected tokens' rule. */
  private supportFeature(column: number): number {
    const { scan, to } = this;
    const { index } = this.knowledge.grammars;
    let node = 0;
    let symbols = 0;
    for (let token = this.from; token < to; symbols++) {
      const phrase = scan.phraseAt(token, to);
      if (node >= 0) node = index.next(node, (phrase === undefined ? scan.words[token].fit : phrase.fit).terminal);
      token = phrase === undefined ? token + 1 : phrase.to;
    }
    let support = node < 0 ? 0 : index.support(node, typeOf(column));
    if (support > 0) support -= this.ownCount(0, this.rule, column);
    return RULE + 5 * Math.min(symbols - 1, 2) + often(support);
  }

  private phraseFeature(column: number): number {
    const base = PHRASE + (this.to - this.from > 1 ? 6 : 0);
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

  private refresh(lag: number): void {
    const { segments, width, version } = this.parameters;
    this.lag = lag;
    this.version = version;
    this.round++;
    if (this.table.length !== NUMBERED * width) {
      this.table = new Float64Array(NUMBERED * width);
      this.ruleScores = new Float64Array(CACHED_RULES * width);
    }
    const table = this.table.fill(0);
    for (let feature = 0; feature < NUMBERED; feature++) {
      const base = feature * width;
      segments.addTo(segments.find(feature), table, base, this.lag);
      for (let column = 1; column < width; column++) table[base + column] += table[base + ANY];
    }
  }
}
