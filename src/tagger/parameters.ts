import { columnOf, States } from "./states.ts";
import { Weights, type WeightsData } from "./weights.ts";

export interface ParametersData {
  tokens: WeightsData;
  segments: WeightsData;
  links: WeightsData;
  paths: (readonly number[])[];
  width: number;
  steps: number;
}

/** All that the chart has learned. */
export class Parameters {
  /** For a token's features; the columns are the window of `layout.ts`. */
  readonly tokens: Weights;
  /** For what the grammars say of a whole segment; the columns are types. */
  readonly segments: Weights;
  /** For one segment following another; the columns are states. */
  readonly links: Weights;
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
    this.states = new States(data?.paths);
    this.width = data?.width ?? columnOf(0);
    this.steps = data?.steps ?? 0;
  }

  /** The average counts each step in proportion to its number, so that early guesses fade. This is the total so far. */
  get age(): number {
    return (this.steps * (this.steps + 1)) / 2;
  }

  /** What `Weights` needs to give averaged weights. */
  get lag(): number {
    return this.steps === 0 ? 0 : 1 / this.age;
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
      paths: this.states.snapshot(),
      width: this.width,
      steps: this.steps,
    };
  }
}
