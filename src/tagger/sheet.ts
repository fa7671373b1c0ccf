import { grown } from "../buffers.ts";

/** Enough for the longest text in a collection of about ninety types. Memory is only taken for the part that is used. */
const CELLS = 1 << 21;

/**
 * The numbers that the tagger's innermost loops work on, shared by all charts on a thread. V8 checks an array's kind,
 * length and address at every use unless it can prove that it is always the same array, and those checks are half of
 * such a loop. So this object is a constant, and a field changes only for an outsize job.
 * A function takes the arrays out before its loops: V8 does not see that a constant read inside one is constant.
 */
class Sheet {
  /** A text's evidence in the slots of `layout.ts`, while it is summed feature by feature. */
  slots = new Float64Array(CELLS);
  /** The same as the chart reads it: the lanes of each boundary and column. */
  scores = new Float64Array(CELLS);
  /** By boundary, then state: its lanes, with those of the fragments round it. */
  stateLanes = new Float64Array(CELLS);
  /** Likewise: the best reading through a link into the state there. */
  entered = new Float64Array(CELLS);
  /** Likewise: the best reading through the next token, in a segment that began earlier. */
  goingOn = new Float64Array(CELLS);
  /** The sums of weights that caches keep, each on its `Shelf`. */
  sums = new Float64Array(2 * CELLS);
}

export const sheet = new Sheet();

export function makeRoom(name: keyof Sheet, length: number): void {
  if (sheet[name].length < length) sheet[name] = grown(sheet[name], length);
}

/** Gives back the memory of an outsize text. To be called between texts, with the cells that the next will need. */
export function tidySheet(needed: number): void {
  if (sheet.entered.length <= 2 * CELLS || needed > CELLS) return;
  for (const name of ["slots", "scores", "stateLanes", "entered", "goingOn"] as const)
    sheet[name] = new Float64Array(CELLS);
}
