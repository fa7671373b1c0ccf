import { Gap } from "../text/tokenise.ts";
import type { Parameters } from "./parameters.ts";
import { FILLER, typeOf } from "./states.ts";

const GAP_CLASSES = 3;
const gapClass = (gap: number) => (gap === Gap.none ? 0 : gap === Gap.space ? 1 : 2);

/** The features of what follows a segment, given its family of states and the gap after it. */
export function linkFeatures(family: number, gap: number): number[] {
  return [0, 1 + family * (GAP_CLASSES + 1), 2 + family * (GAP_CLASSES + 1) + gapClass(gap)];
}

/** The score for each state following another, worked out when first asked for. */
export class LinkScores {
  private readonly parameters: Parameters;
  private readonly isAlive: (type: number) => boolean;
  private lag = 0;
  private readonly rows: Float32Array[] = [];
  private readonly versions: number[] = [];
  /** For each family: 0 for each state that may follow, and minus infinity for the rest. */
  private allowed: Float32Array[] = [];

  constructor(parameters: Parameters, isAlive: (type: number) => boolean) {
    this.parameters = parameters;
    this.isAlive = isAlive;
  }

  /** `lag` is as for `Weights`, and may change only with the version of the parameters. */
  begin(lag: number): void {
    this.lag = lag;
  }

  /** To be called when a type gains its first rule or loses its last. */
  typesChanged(): void {
    this.allowed = [];
  }

  after(family: number, gap: number): Float32Array {
    const key = family * GAP_CLASSES + gapClass(gap);
    return this.versions[key] === this.parameters.version ? this.rows[key] : this.refresh(key, family, gap);
  }

  private refresh(key: number, family: number, gap: number): Float32Array {
    const { links, states, version } = this.parameters;
    const count = states.all.length;
    while (this.rows.length <= key) {
      this.rows.push(new Float32Array(0));
      this.versions.push(0);
    }
    if (this.rows[key].length !== count) this.rows[key] = new Float32Array(count);
    if (this.allowed[family]?.length !== count) {
      this.allowed[family] = Float32Array.from(states.all, ({ path }, state) => {
        const alive = path.every((column) => column === FILLER || this.isAlive(typeOf(column)));
        return alive && states.canFollow(family, state) ? 0 : Number.NEGATIVE_INFINITY;
      });
    }
    const row = this.rows[key];
    row.set(this.allowed[family]);
    for (const feature of linkFeatures(family, gap)) links.addTo(links.find(feature), row, 0, this.lag);
    this.versions[key] = version;
    return row;
  }
}
