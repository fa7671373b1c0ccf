type Fit = [intercept: number, slope: number, ...precision: [number, number, number]];

export interface CalibrationData {
  /** With the three distinct entries of the precision matrix of its two parameters. */
  fit: Fit;
  outcomes: number;
}

const PRIOR: Fit = [-0.5, 0.75, 1, 0, 12];
/** Firmer, as the first things that a starter is taught are its mistakes. */
const REOPENED: Fit = [-0.5, 0.75, 20, 0, 400];
/** Old outcomes fade, as the chart that made them has since learned. */
const MEMORY = 0.995;
const CLEAREST = 9;

const logit = (p: number) => Math.max(-CLEAREST, Math.min(CLEAREST, Math.log(p / (1 - p))));
const clamp = (value: number, least: number, most: number) => Math.max(least, Math.min(most, value));

/**
 * Turns the chart's probability into the share of such answers that were right. Each example is read before it is
 * learned, and the outcome makes one Newton step of a logistic fit. The fit is bounded, because a person who sends
 * only the mistakes would otherwise persuade it that nothing is ever right.
 */
export class Calibration {
  private fit: Fit;
  private outcomes: number;

  constructor({ fit, outcomes }: CalibrationData = { fit: PRIOR, outcomes: 0 }) {
    this.fit = fit;
    this.outcomes = outcomes;
  }

  /** A few outcomes cannot show that anything is nearly certain, so their number is a ceiling (the rule of succession). */
  confidence(probability: number): number {
    return this.fitted(logit(probability)) * (1 - 1 / (this.outcomes + 2));
  }

  observe(probability: number, right: boolean): void {
    this.outcomes++;
    const x = logit(probability);
    const expected = this.fitted(x);
    const spread = Math.max(0.02, expected * (1 - expected));
    const [a, b, c] = [1, x, x * x].map((term, at) => {
      return PRIOR[at + 2] + MEMORY * (this.fit[at + 2] - PRIOR[at + 2]) + spread * term;
    });
    const surprise = ((right ? 1 : 0) - expected) / (a * c - b * b);
    const intercept = clamp(this.fit[0] + surprise * (c - b * x), -1.5, 1);
    const slope = clamp(this.fit[1] + surprise * (a * x - b), 0.4, 1.1);
    this.fit = [intercept, slope, a, b, c];
  }

  /** Starts the fit again. Generated examples are easier than real texts, so what they showed would promise too much. */
  reopen(): void {
    this.fit = REOPENED;
  }

  snapshot(): CalibrationData {
    return { fit: this.fit, outcomes: this.outcomes };
  }

  private fitted(x: number): number {
    return 1 / (1 + Math.exp(-this.fit[0] - this.fit[1] * x));
  }
}
