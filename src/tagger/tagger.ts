import type { Scan } from "../terminals/scan.ts";
import { Chart } from "./chart.ts";
import { gatherEvidence } from "./evidence.ts";
import { Flows } from "./flows.ts";
import { LinkScores } from "./link-scores.ts";
import type { Parameters } from "./parameters.ts";
import { type TokenSpan, toSpans } from "./reading.ts";
import { type Knowledge, SegmentScores } from "./segment-scores.ts";
import { SpanOdds } from "./span-odds.ts";
import { FILLER, typeOf } from "./states.ts";
import { TokenScores } from "./token-scores.ts";
import { T } from "./tuning.ts";
import { type WrittenMatch, weighMatches } from "./written-matches.ts";

/** The chart's best reading of a text. The probabilities are the chart's own, before calibration. */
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

/** Past this, no span's probability can differ from the whole reading's by enough to be worth a second pass. */
const BEYOND_DOUBT = 0.995;

/** Reads texts with the averaged weights. `probabilities` and `candidates` speak of the text that was read last. */
export class Tagger {
  readonly chart: Chart;
  private readonly knowledge: Knowledge;
  private readonly tokenScores: TokenScores;
  private readonly flows: Flows;
  private readonly odds: SpanOdds;

  constructor(parameters: Parameters, knowledge: Knowledge) {
    this.knowledge = knowledge;
    const links = new LinkScores(parameters, (type) => knowledge.grammars.has(type), true);
    this.chart = new Chart(parameters, links, new SegmentScores(parameters, knowledge, true));
    this.tokenScores = new TokenScores(parameters);
    this.flows = new Flows(this.chart);
    this.odds = new SpanOdds(parameters.states);
  }

  read(scan: Scan, matches: readonly WrittenMatch[]): Reading {
    const { chart } = this;
    const sink = this.tokenScores.into(chart.begin(scan));
    gatherEvidence(scan, sink);
    weighMatches(matches, this.knowledge.grammars, chart, sink);
    chart.fill(T.beam);
    const best = chart.lattice.entryBest[chart.lattice.entries - 1];
    const probability = Math.min(1, Math.exp(best - this.flows.sum()));
    return { spans: toSpans(chart.bestReading(), chart.parameters.states), probability };
  }

  /** The probability of each of the reading's spans. */
  probabilities({ spans, probability }: Reading): number[] {
    if (probability >= BEYOND_DOUBT || spans.length === 0) return spans.map(() => probability);
    this.flows.follow(0.002, this.odds.begin(spans, this.chart.lattice.tokens));
    return spans.map((_, index) => Math.min(1, Math.max(probability, this.odds.of(index))));
  }

  /** Every innermost span that had a chance, in order of their ends. */
  candidates(): Candidate[] {
    const { leaves } = this.chart.parameters.states;
    const found = new Map<string, Candidate>();
    this.flows.follow(0.01, {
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
}
