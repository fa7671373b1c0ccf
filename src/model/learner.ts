import { FragtagError } from "../errors.ts";
import { ordersOf } from "../tagger/arrangement.ts";
import type { Knowledge } from "../tagger/knowledge.ts";
import { Parameters, type ParametersData } from "../tagger/parameters.ts";
import { type Lesson, Practice } from "../tagger/practice.ts";
import { isLeaf, sameSpans } from "../tagger/reading.ts";
import { LONGEST_COMPARED, phraseHash } from "../tagger/segment-scores.ts";
import { ANY, columnOf } from "../tagger/states.ts";
import { type Reading, Tagger } from "../tagger/tagger.ts";
import { findWrittenMatches } from "../tagger/written-matches.ts";
import type { Scan } from "../terminals/scan.ts";
import { parentsOf } from "../text/example.ts";
import { TEXT_LIMITS } from "../text/limits.ts";
import { utf16Offsets } from "../text/offsets.ts";
import { Random } from "../text/random.ts";
import type { Example } from "../text/record.ts";
import { Confidence, type ConfidenceData } from "./confidence.ts";
import { Cuts, type CutsData } from "./cuts.ts";
import type { ExampleBook } from "./example-book.ts";
import { tokenFrom, toLesson } from "./lesson.ts";
import { Rehearsals, type RehearsalsData } from "./rehearsals.ts";

export interface LearnerData {
  parameters: ParametersData;
  rehearsals: RehearsalsData;
  cuts: CutsData;
  confidence: ConfidenceData;
}

/** An example in tokens, and whether the chart read it right before it was taught. */
export interface Examined extends Lesson {
  wasRight: boolean;
}

/** A new type, or one newly inside another, gets this many more rehearsals, or its rivals keep every similar text. */
const NEW_CHAIN_ROUNDS = 3;
/** The force of each try at making a corrected text read right. */
const INSISTENCE = [0.3, 0.6, 1.2, 2.4];
/** A word is pushed once for each time that it occurs, so a longer text is pushed more gently. */
const FULL_FORCE_TOKENS = 60;

/** The chart's weights, and how each example changes them. */
export class Learner {
  readonly parameters: Parameters;
  readonly tagger: Tagger;
  readonly confidence: Confidence;
  readonly rehearsals: Rehearsals;
  private readonly knowledge: Knowledge;
  private readonly book: ExampleBook;
  private readonly practice: Practice;
  private readonly cuts: Cuts;

  constructor(knowledge: Knowledge, book: ExampleBook, data?: LearnerData) {
    this.knowledge = knowledge;
    this.book = book;
    this.parameters = new Parameters(data?.parameters);
    this.tagger = new Tagger(this.parameters, knowledge);
    this.practice = new Practice(this.parameters, knowledge);
    this.rehearsals = new Rehearsals(book, data?.rehearsals);
    this.cuts = new Cuts(data?.cuts);
    this.confidence = new Confidence(data?.confidence);
  }

  scan(text: string): Scan {
    return this.knowledge.terminals.scan(text, this.cuts.cutter);
  }

  /** Refuses an example that would pass a limit on the chart's size, before anything has changed. */
  checkRoomFor({ text, spans }: Example): void {
    const { states } = this.parameters;
    const mostAdded = spans.length * TEXT_LIMITS.nesting;
    if (states.all.length + mostAdded <= TEXT_LIMITS.chains && text.length <= states.mostTokens(mostAdded)) return;
    const parents = parentsOf(spans);
    const chains: string[][] = [];
    /** The states that each new chain needs. */
    const unknown = new Map<string, number>();
    spans.forEach(({ label }, index) => {
      chains[index] = [...(chains[parents[index]] ?? []), label];
      const path = chains[index].map((name) => columnOf(this.knowledge.grammars.findType(name) ?? Number.NaN));
      if (parents[index + 1] !== index && !states.has(path)) unknown.set(JSON.stringify(chains[index]), path.length);
    });
    if (unknown.size > 0 && states.chains + unknown.size > TEXT_LIMITS.chains) {
      throw new FragtagError(
        "too-large",
        `A collection holds at most ${TEXT_LIMITS.chains} different chains of types inside one another.`,
      );
    }
    const added = [...unknown.values()].reduce((sum, count) => sum + count, 0);
    states.checkRoomFor(this.scan(text).words.length, added);
  }

  /** Tests the chart on an example that it has not met, which is what calibrates its confidence. */
  examine(example: Example): Examined {
    const uncut = this.knowledge.terminals.scan(example.text);
    this.learnCuts(uncut, example);
    const { scan, spans } = this.lessonOf(example, this.cuts.cutter ? undefined : uncut);
    const reading = this.read(scan);
    const wasRight = sameSpans(reading.spans, spans);
    // A chart with no types has only one answer, and its being sure of that says nothing.
    if (this.parameters.states.isEmpty) return { scan, spans, wasRight };
    const calibration = this.confidence.forReading(reading.spans, scan.words.length);
    calibration.record.observe(reading.probability, wasRight);
    const wanted = wasRight ? undefined : new Set(spans.map(({ from, to, type }) => `${from} ${to} ${type}`));
    this.tagger.probabilities(reading).forEach((probability, index) => {
      const { from, to, type } = reading.spans[index];
      calibration.span.observe(probability, wanted?.has(`${from} ${to} ${type}`) ?? true);
    });
    return { scan, spans, wasRight };
  }

  /** Learns the newest example in the book, which the grammars already hold. */
  learn(lesson: Examined): void {
    const { practice, knowledge } = this;
    const { scan, spans } = lesson;
    this.parameters.makeRoomFor(knowledge.grammars.types.length);
    this.count(lesson, 1);
    const random = new Random(this.book.lessons);
    const { states } = this.parameters;
    const knownStates = states.all.length;
    const isWholeFragment = spans[0]?.from === 0 && spans[0].to === scan.words.length;
    this.rehearsals.after(
      practice.rehearse(lesson, random),
      isWholeFragment,
      knowledge.terminals,
      random,
      (example) => {
        const older = this.lessonOf(example);
        // The types taught since may have left no room for it.
        return older.scan.words.length <= states.mostTokens() ? practice.rehearse(older, random) : 0;
      },
    );
    if (lesson.wasRight) return;
    if (states.all.length > knownStates)
      for (let round = 0; round < NEW_CHAIN_ROUNDS; round++) practice.rehearse(lesson, random);
    for (const force of INSISTENCE) {
      if (sameSpans(this.read(scan).spans, spans)) break;
      practice.insist(lesson, force * Math.min(1, FULL_FORCE_TOKENS / scan.words.length));
    }
  }

  forget(example: Example): void {
    this.count(this.lessonOf(example), -1);
  }

  /** Makes what was learned so far a starting point that a user's own examples can move. */
  seal(): void {
    this.rehearsals.seal();
    this.parameters.settle();
    this.confidence.reopen();
  }

  /** To be called when a type gains its first rule or loses its last, or the terminals change. */
  grammarsChanged(): void {
    this.tagger.chart.links.typesChanged();
    this.practice.chart.links.typesChanged();
    this.parameters.version++;
  }

  snapshot(): LearnerData {
    return {
      parameters: this.parameters.snapshot(),
      rehearsals: this.rehearsals.snapshot(),
      cuts: this.cuts.snapshot(),
      confidence: this.confidence.snapshot(),
    };
  }

  private lessonOf({ text, spans }: Example, scan = this.scan(text)): Lesson {
    return toLesson(scan, spans, this.knowledge.grammars);
  }

  private read(scan: Scan): Reading {
    return this.tagger.readUncached(scan, findWrittenMatches(scan, this.knowledge.grammars));
  }

  private learnCuts(scan: Scan, { text, spans }: Example): void {
    const toUnits = utf16Offsets(text);
    for (const edge of spans.flatMap(({ start, end }) => [toUnits(start), toUnits(end)])) {
      const token = tokenFrom(scan, edge) - 1;
      if (token >= 0 && scan.ends[token] > edge) this.cuts.learn(scan.words[token].raw, edge - scan.starts[token]);
    }
  }

  private count({ scan, spans }: Lesson, change: number): void {
    const { counts } = this.knowledge;
    for (const order of ordersOf(spans)) counts.addOrder(order, change);
    spans.forEach(({ from, to, type }, index) => {
      if (to - from > LONGEST_COMPARED || !isLeaf(spans, index)) return;
      for (const column of [ANY, columnOf(type)]) counts.addPhrase(phraseHash(scan, from, to), column, change);
    });
  }
}
