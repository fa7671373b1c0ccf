import { TOUCHING_FEATURES } from "./features.ts";
import { START, slotOf } from "./layout.ts";
import { ANY, columnOf, States } from "./states.ts";
import { Weights, type WeightsData } from "./weights.ts";

export interface ParametersData {
  tokens: WeightsData;
  segments: WeightsData;
  links: WeightsData;
  arrangements: WeightsData;
  paths: (readonly number[])[];
  width: number;
  steps: number;
}

const SETTLED_SQUARES = 50;
/** Until examples say otherwise, a span seldom starts at a token that touches the one before. */
const TOUCHING_START = -2;

/** All that the chart has learned. */
export class Parameters {
  /** For a token's features; the columns are the window of `layout.ts`. */
  readonly tokens: Weights;
  /** For what the grammars say of a whole segment; the columns are types. */
  readonly segments: Weights;
  /** For one segment following another; the columns are states. */
  readonly links: Weights;
  /** For the order of all the spans in a reading; there is one column. */
  readonly arrangements: Weights;
  readonly states: States;
  /** The number of columns. */
  width: number;
  steps: number;
  /** Rises with every change, so that caches know when they are out of date. */
  version = 1;

  constructor(data?: ParametersData) {
    this.tokens = new Weights(data?.tokens);
    this.segments = new Weights(data?.segments);
    this.links = new Weights(data?.links);
    this.arrangements = new Weights(data?.arrangements);
    this.states = new States(data?.paths);
    this.width = data?.width ?? columnOf(0);
    this.steps = data?.steps ?? 0;
    if (data) return;
    for (const feature of TOUCHING_FEATURES)
      this.tokens.seed(feature, slotOf(0, START, this.width) + ANY, TOUCHING_START);
  }

  /** The total weight of the steps so far. Later steps weigh far more, so the average is mostly of the last third. */
  get age(): number {
    // The sixth power, scaled so that it fits a 32-bit float for billions of steps.
    const cube = (this.steps * this.steps * this.steps) / 1e15;
    return cube * cube;
  }

  /** What `Weights` needs to give averaged weights. */
  get lag(): number {
    return this.steps === 0 ? 0 : 1 / this.age;
  }

  /** Starts the average afresh from its present value, so that the next few examples move it as in a new collection. */
  settle(): void {
    for (const weights of [this.tokens, this.segments, this.links, this.arrangements])
      weights.settle(this.lag, SETTLED_SQUARES);
    this.steps = 0;
    this.version++;
  }

  makeRoomFor(types: number): void {
    const [old, width] = [this.width, columnOf(types)];
    if (width <= old) return;
    this.tokens.moveColumns((column) => Math.floor(column / old) * width + (column % old));
    this.width = width;
    this.version++;
  }

  snapshot(): ParametersData {
    return {
      tokens: this.tokens.snapshot(),
      segments: this.segments.snapshot(),
      links: this.links.snapshot(),
      arrangements: this.arrangements.snapshot(),
      paths: this.states.snapshot(),
      width: this.width,
      steps: this.steps,
    };
  }
}
