import type { TextSymbol } from "../terminals/symbol.ts";
import { TEXT_LIMITS } from "../text/limits.ts";
import type { Field } from "./results.ts";

export const NO_FIELDS: readonly Field[] = [];

/** A stretch of symbols as a row of items, each a symbol or a whole field. One instance is loaded again and again. */
export class Reading {
  symbols: readonly TextSymbol[] = [];
  length = 0;
  hasFields = false;
  /** Each item's derived terminal, or `~type`. */
  elements = new Int32Array(64);
  /** Each item's first symbol, and then the end. */
  starts = new Int32Array(64);
  /** What deleting each item costs, beyond a field's own cost. */
  weights = new Int32Array(64);
  /** Items with equal keys cost the same against any learned rule. */
  keys = new Int32Array(64);
  private readonly fittedByKey = new Map<number, number[]>();

  /** `fields` are in order and do not overlap. */
  load(symbols: readonly TextSymbol[], from: number, to: number, fields: readonly Field[]): void {
    const room = to - from + fields.length + 1;
    if (room > this.starts.length) this.resize(room * 2);
    const { elements, starts, weights, keys } = this;
    let length = 0;
    let at = from;
    for (let next = 0; next <= fields.length; next++) {
      for (const end = next < fields.length ? fields[next].from : to; at < end; at++) {
        const { fit } = symbols[at];
        elements[length] = fit.terminal;
        keys[length] = fit.id;
        weights[length] = 1;
        starts[length++] = at;
      }
      if (next === fields.length) break;
      const field = fields[next];
      const weight = Math.max(1, field.to - field.from - Math.floor(field.cost));
      elements[length] = ~field.type;
      keys[length] = ~(field.type + weight * TEXT_LIMITS.types);
      weights[length] = weight;
      starts[length++] = at;
      at = field.to;
    }
    starts[length] = to;
    this.symbols = symbols;
    this.length = length;
    this.hasFields = fields.length > 0;
  }

  /** How well an item fits an element of a rule. */
  grade(item: number, element: number): number {
    const own = this.elements[item];
    if (own < 0 || element < 0) return own === element ? 1 : 0;
    return this.symbols[this.starts[item]].fit.grades[element];
  }

  /** The elements that an item fits at all. */
  fitted(item: number): readonly number[] {
    const own = this.elements[item];
    const key = own < 0 ? own : this.keys[item];
    let elements = this.fittedByKey.get(key);
    if (!elements) {
      const grades = own < 0 ? undefined : this.symbols[this.starts[item]].fit.grades;
      elements = grades ? [...grades.keys()].filter((terminal) => grades[terminal] > 0) : [own];
      this.fittedByKey.set(key, elements);
    }
    return elements;
  }

  private resize(room: number): void {
    this.elements = new Int32Array(room);
    this.starts = new Int32Array(room);
    this.weights = new Int32Array(room);
    this.keys = new Int32Array(room);
  }
}
