import type { TokenSpan } from "../tagger/reading.ts";
import { Calibration, type CalibrationData } from "./calibration.ts";

export type ConfidenceData = { record: CalibrationData; span: CalibrationData }[];

const COVERAGES = ["nothing", "part", "whole"] as const;

/**
 * Calibrations for records and for spans, kept apart by how much of its text a reading covers. A collection that was
 * only ever shown whole addresses has no evidence of how well it finds one inside a sentence, and says so.
 */
export class Confidence {
  private readonly calibrations: { record: Calibration; span: Calibration }[];

  constructor(data?: ConfidenceData) {
    this.calibrations = COVERAGES.map((_, at) => ({
      record: new Calibration(data?.[at].record),
      span: new Calibration(data?.[at].span),
    }));
  }

  forReading(spans: readonly TokenSpan[], tokens: number): { record: Calibration; span: Calibration } {
    let covered = 0;
    for (const { from, to, parent } of spans) if (parent < 0) covered += to - from;
    return this.calibrations[covered === 0 ? 0 : covered < tokens ? 1 : 2];
  }

  reopen(): void {
    for (const { record, span } of this.calibrations) {
      record.reopen();
      span.reopen();
    }
  }

  snapshot(): ConfidenceData {
    return this.calibrations.map(({ record, span }) => ({ record: record.snapshot(), span: span.snapshot() }));
  }
}
