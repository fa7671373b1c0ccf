import type { Scan } from "../terminals/scan.ts";
import { Arrangements, MOST_ARRANGED } from "./arrangement.ts";
import { Chart } from "./chart.ts";
import { contest } from "./contest.ts";
import { type EvidenceSink, gatherEvidence } from "./evidence.ts";
import { FeatureList } from "./feature-list.ts";
import { followFlows } from "./flows.ts";
import type { Knowledge } from "./knowledge.ts";
import type { Parameters } from "./parameters.ts";
import { type TokenSpan, toSpans } from "./reading.ts";
import { SpanOdds } from "./span-odds.ts";
import { FILLER, typeOf } from "./states.ts";
import { TokenScores } from "./token-scores.ts";
import { type WrittenMatch, weighMatches } from "./written-matches.ts";

/** The best reading of a text. The probabilities are the chart's own, before calibration. */
export interface Reading {
  spans: TokenSpan[];
  probability: number;
}

export interface Candidate {
  from: number;
  to: number;
  type: number;
  probability: number;
}

/** Past this, no other reading wins by its arrangement, and no span is much likelier than the whole reading. */
const BEYOND_DOUBT = 0.98;
const CONTESTED_WITHIN = 4.5;
const NO_ORDERS: readonly number[] = [];

/** Reads texts with the averaged weights. `probabilities` and `candidates` speak of the text that was read last. */
export class Tagger {
  readonly chart: Chart;
  private readonly knowledge: Knowledge;
  private readonly arrangements: Arrangements;
  private readonly tokenScores: TokenScores;
  private readonly features: FeatureList;
  private readonly odds: SpanOdds;

  constructor(parameters: Parameters, knowledge: Knowledge) {
    this.knowledge = knowledge;
    this.chart = new Chart(parameters, knowledge);
    this.arrangements = new Arrangements(parameters, knowledge);
    this.tokenScores = new TokenScores(parameters);
    this.features = new FeatureList(parameters);
    this.odds = new SpanOdds(parameters.states);
  }

  read(scan: Scan, matches: readonly WrittenMatch[]): Reading {
    this.chart.begin(scan, this.chart.parameters.lag);
    this.gather(matches, this.tokenScores.begin(scan.words.length)).finish();
    return this.choose();
  }

  /** `read` for when the weights are about to change, and filling caches is only a cost. It rounds a little less. */
  readUncached(scan: Scan, matches: readonly WrittenMatch[]): Reading {
    const { lag } = this.chart.parameters;
    this.chart.begin(scan, lag);
    this.gather(matches, this.features.begin()).addScores(scan.words.length, lag);
    return this.choose();
  }

  /** The probability of each of the reading's spans. */
  probabilities({ spans, probability }: Reading): number[] {
    if (probability >= BEYOND_DOUBT || spans.length === 0) return spans.map(() => probability);
    followFlows(this.chart, 0.002, this.odds.begin(spans, this.chart.scan.words.length));
    return spans.map((_, index) => Math.min(1, Math.max(probability, this.odds.of(index))));
  }

  /** Every innermost span that had a chance. */
  candidates(): Candidate[] {
    const { leaves } = this.chart.parameters.states;
    const found = new Map<string, Candidate>();
    followFlows(this.chart, 0.01, {
      link() {},
      segment(from, to, state, probability) {
        if (leaves[state] <= FILLER) return;
        const key = `${from} ${to} ${leaves[state]}`;
        const earlier = found.get(key)?.probability ?? 0;
        found.set(key, { from, to, type: typeOf(leaves[state]), probability: earlier + probability });
      },
    });
    return [...found.values()];
  }

  private gather<Sink extends EvidenceSink>(matches: readonly WrittenMatch[], sink: Sink): Sink {
    gatherEvidence(this.chart.scan, sink);
    weighMatches(matches, this.knowledge.grammars, this.chart, sink);
    return sink;
  }

  private choose(): Reading {
    const { chart } = this;
    const { states, lag } = chart.parameters;
    chart.fill();
    const probability = chart.bestProbability;
    const spans = toSpans(chart.bestReading(), states);
    if (probability >= BEYOND_DOUBT || spans.length > MOST_ARRANGED) return { spans, probability };

    // The contestants share out between them the probability that the chart gave them.
    const contestants = contest(chart, this.arrangements.begin(lag, NO_ORDERS), CONTESTED_WITHIN);
    const together = probability * contestants.reduce((sum, { charted }) => sum + charted, 0);
    const winner = contestants.reduce((best, other) => (other.share > best.share ? other : best));
    return { spans: winner.spans, probability: Math.min(1, together) * winner.share };
  }
}
