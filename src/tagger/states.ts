import { FragtagError } from "../errors.ts";
import { TEXT_LIMITS } from "../text/limits.ts";

// Weights have a column for each type, after two that belong to none.
/** The column that every segment inside a span shares. */
export const ANY = 0;
/** The column for words of a fragment that are in none of its fields. */
export const FILLER = 1;
export const columnOf = (type: number) => type + 2;
export const typeOf = (column: number) => column - 2;

/** Above what the limits on nesting and on chains of types allow. */
export const MOST_STATES = 1 << 16;

/** The state before the first token and after the last. */
export const EDGE = 0;
/** The state of a token in no span. */
export const OUTSIDE = 1;

/** The fragments round a state's innermost span, of which the first `continued` go on from the segment before. */
export interface Holder {
  readonly fragments: readonly number[];
  readonly continued: number;
  readonly members: number[];
}

/** What a segment is: its innermost span, the spans round that, and how many of those began before it. */
export interface State {
  /** Columns, outermost first. Empty outside any span. */
  readonly path: readonly number[];
  /** The spans `path[0..continued)` go on from the segment before, and the rest begin here. */
  readonly continued: number;
  /** The first state with the same path. */
  readonly family: number;
}

/** The states of the chart, made as examples call for them. */
export class States {
  readonly all: State[] = [
    { path: [], continued: 0, family: EDGE },
    { path: [], continued: 0, family: OUTSIDE },
  ];
  /** Each state's innermost column, or `ANY` if it has none. */
  readonly leaves: number[] = [ANY, ANY];
  /** The first holder has no fragments. The two states with no span name it, but are not its members. */
  readonly holders: Holder[] = [{ fragments: [], continued: 0, members: [] }];
  readonly holderOf: number[] = [0, 0];
  private readonly holderIds = new Map([["0", 0]]);
  private readonly columns = new Set<number>();
  private readonly families = new Map<string, number>();

  constructor(paths: readonly (readonly number[])[] = []) {
    for (const path of paths) this.of(path, 0);
  }

  /** A path gets all of its states at once, as any field may open its fragment or follow another. */
  of(path: readonly number[], continued: number): number {
    const key = path.join();
    let family = this.families.get(key);
    if (family === undefined) {
      family = this.all.length;
      this.families.set(key, family);
      for (let depth = 0; depth < path.length; depth++) {
        this.all.push({ path: [...path], continued: depth, family });
        this.leaves.push(path[path.length - 1]);
        this.hold(this.all.length - 1, path.slice(0, -1), depth);
        this.columns.add(path[depth]);
      }
    }
    return family + continued;
  }

  get anyNested(): boolean {
    return this.holders.length > 1;
  }

  get isEmpty(): boolean {
    return this.families.size === 0;
  }

  has(path: readonly number[]): boolean {
    return this.families.has(path.join());
  }

  /** How many paths end in a type. */
  get chains(): number {
    return this.snapshot().filter((path) => path.at(-1) !== FILLER).length;
  }

  /** The longest text that a chart may take, in tokens, once there are `added` more states. */
  mostTokens(added = 0): number {
    return Math.floor(TEXT_LIMITS.chartCells / (this.all.length + added));
  }

  checkRoomFor(tokens: number, added = 0): void {
    const most = this.mostTokens(added);
    if (tokens <= most) return;
    const problem = `The text has ${tokens} tokens, and with this many types the limit is ${most}.`;
    throw new FragtagError("too-large", `${problem} Split it into shorter texts.`);
  }

  /** Whether any state has a span of this column. */
  holds(column: number): boolean {
    return this.columns.has(column);
  }

  canFollow(before: number, after: number): boolean {
    const { path: previous } = this.all[before];
    const { path, continued } = this.all[after];
    if (continued === 0) return true;
    if (previous.length <= continued) return false;
    if (previous[continued] === FILLER && path[continued] === FILLER) return false;
    return path.every((column, depth) => depth >= continued || column === previous[depth]);
  }

  snapshot(): (readonly number[])[] {
    return [...this.families.values()].map((family) => this.all[family].path);
  }

  private hold(state: number, fragments: readonly number[], continued: number): void {
    const key = [...fragments, continued].join();
    const id = this.holderIds.get(key) ?? this.holders.push({ fragments, continued, members: [] }) - 1;
    this.holderIds.set(key, id);
    this.holders[id].members.push(state);
    this.holderOf.push(id);
  }
}
