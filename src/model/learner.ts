import { Parameters, type ParametersData } from "../tagger/parameters.ts";
import { type Lesson, Practice } from "../tagger/practice.ts";
import { Random } from "../tagger/random.ts";
import { type Knowledge, LONGEST_COMPARED, phraseHash } from "../tagger/segment-scores.ts";
import { ANY, columnOf } from "../tagger/states.ts";
import { Tagger } from "../tagger/tagger.ts";
import { T } from "../tagger/tuning.ts";
import { findWrittenMatches } from "../tagger/written-matches.ts";
import type { Scan } from "../terminals/scan.ts";
import { utf16Offsets } from "../text/offsets.ts";
import type { Example } from "../text/record.ts";
import { Calibration, type CalibrationData } from "./calibration.ts";
import { Cuts, type CutsData } from "./cuts.ts";
import type { ExampleBook } from "./example-book.ts";
import { sameTokenSpans, tokenFrom, toLesson } from "./lesson.ts";

export interface LearnerData {
  parameters: ParametersData;
  cuts: CutsData;
  records: CalibrationData;
  spans: CalibrationData;
  starterLessons: number;
}

/** The chart's weights, and how each example changes them: a step on it, then a few on older ones. */
export class Learner {
  readonly parameters: Parameters;
  readonly tagger: Tagger;
  readonly records: Calibration;
  readonly spans: Calibration;
  private readonly knowledge: Knowledge;
  private readonly book: ExampleBook;
  private readonly practice: Practice;
  private readonly cuts: Cuts;
  /** How many of the first examples came with a starter. */
  private starterLessons: number;

  constructor(knowledge: Knowledge, book: ExampleBook, data?: LearnerData) {
    this.knowledge = knowledge;
    this.book = book;
    this.parameters = new Parameters(data?.parameters);
    this.tagger = new Tagger(this.parameters, knowledge);
    this.practice = new Practice(this.parameters, knowledge);
    this.cuts = new Cuts(data?.cuts);
    this.records = new Calibration(data?.records);
    this.spans = new Calibration(data?.spans);
    this.starterLessons = data?.starterLessons ?? 0;
  }

  scan(text: string): Scan {
    return this.knowledge.terminals.scan(text, this.cuts.cutter);
  }

  /** Tests the chart on an example that it has not met, and returns the example in tokens. */
  examine(example: Example): Lesson {
    this.learnCuts(example);
    const lesson = this.lessonOf(example);
    const reading = this.tagger.read(lesson.scan, findWrittenMatches(lesson.scan, this.knowledge.grammars));
    this.records.observe(reading.probability, sameTokenSpans(reading.spans, lesson.spans));
    const wanted = new Set(lesson.spans.map(({ from, to, type }) => `${from} ${to} ${type}`));
    this.tagger.probabilities(reading).forEach((probability, index) => {
      const { from, to, type } = reading.spans[index];
      this.spans.observe(probability, wanted.has(`${from} ${to} ${type}`));
    });
    return lesson;
  }

  /** Learns the newest example in the book, which the grammars already hold. */
  learn(lesson: Lesson): void {
    const { book, practice } = this;
    this.parameters.makeRoomFor(this.knowledge.grammars.types.length);
    this.countPhrases(lesson, 1);
    const random = new Random(book.lessons);
    practice.step(lesson, { random });
    const replays = Math.max(T.replay, Math.min(T.most ?? 20, Math.floor(T.early / book.lessons)));
    for (let replay = 0; replay < replays; replay++) {
      const older = book.lesson(Math.floor(book.lessons * random.next() ** (T.recent ?? 1)));
      if (older) practice.step(this.lessonOf(older), { random });
    }
    for (let tries = 0; tries < T.fix && !this.readsRight(lesson); tries++) practice.step(lesson, { insist: 1 });
  }

  seal(): void {
    this.starterLessons = this.book.lessons;
  }

  forget(example: Example): void {
    this.countPhrases(this.lessonOf(example), -1);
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
      cuts: this.cuts.snapshot(),
      records: this.records.snapshot(),
      spans: this.spans.snapshot(),
      starterLessons: this.starterLessons,
    };
  }

  private lessonOf({ text, spans }: Example): Lesson {
    return toLesson(this.scan(text), spans, this.knowledge.grammars);
  }

  private readsRight({ scan, spans }: Lesson): boolean {
    return sameTokenSpans(this.tagger.read(scan, findWrittenMatches(scan, this.knowledge.grammars)).spans, spans);
  }

  private learnCuts({ text, spans }: Example): void {
    const scan = this.knowledge.terminals.scan(text);
    const toUnits = utf16Offsets(text);
    for (const edge of spans.flatMap(({ start, end }) => [toUnits(start), toUnits(end)])) {
      const token = tokenFrom(scan, edge) - 1;
      if (scan.ends[token] > edge) this.cuts.learn(scan.words[token].raw, edge - scan.starts[token]);
    }
  }

  private countPhrases({ scan, spans }: Lesson, change: number): void {
    const { phrases } = this.knowledge;
    spans.forEach(({ from, to, type }, index) => {
      if (to - from > LONGEST_COMPARED || spans[index + 1]?.parent === index) return;
      const phrase = phraseHash(scan, from, to);
      for (const column of [ANY, columnOf(type)]) {
        phrases.set(phrase, column, Math.max(1, (phrases.get(phrase, column) || 1) + change));
      }
    });
  }
}
