import { END, INSIDE, START, WINDOW_SLOTS } from "./layout.ts";
import { sheet } from "./sheet.ts";

// A column has three scores at each boundary between tokens, and one double holds them all in fixed point:
//
//     opening                       inside                    end
//     a span starts with the next   the next token is in it   a span ends with the token before
//     token (start + inside)        (x 2^-18)                 (x 2^-36)
//
// Adding two such numbers adds all three scores, which halves the time that summing a token's evidence takes.
// Scores are kept to 1/256, and a sum of them must stay within 512 of zero; trained ones stay within about 25.

const LANE = 2 ** 18;
/** Adding this pushes all that is finer than 1/256 out of a double. */
const ROUNDER = 1.5 * 2 ** 44;

export const rounded = (score: number) => score + ROUNDER - ROUNDER;

/** What a `rounded` score is multiplied by, for each slot of a token. */
export const LANE_OF: number[] = [];
LANE_OF[START] = 1;
LANE_OF[INSIDE] = 1 + 1 / LANE;
LANE_OF[END] = 1 / LANE / LANE;

export const openingOf = rounded;
const shifted = (lanes: number) => (lanes - rounded(lanes)) * LANE;
export const insideOf = (lanes: number) => rounded(shifted(lanes));
export const endOf = (lanes: number) => shifted(shifted(lanes));

/** Where each column of a window's slots goes among its lanes, and what its score is multiplied by there. */
export const laneMap = { places: new Int32Array(1 << 16), factors: new Float64Array(1 << 16) };
let mappedWidth = 0;

/** Makes `laneMap` that of a window with so many columns. */
export function mapLanes(width: number): void {
  if (width === mappedWidth) return;
  mappedWidth = width;
  for (let slot = 0; slot < WINDOW_SLOTS; slot++) {
    for (let column = 0; column < width; column++) {
      laneMap.places[slot * width + column] = Math.floor(slot / 3) * width + column;
      laneMap.factors[slot * width + column] = LANE_OF[(slot + END) % 3];
    }
  }
}

/** Adds a text's slots, each multiplied by `scale`, to its lanes. */
export function addSlots(scale: number, size: number, width: number): void {
  const { slots, scores: lanes } = sheet;
  const [start, inside, end] = LANE_OF;
  for (let base = 0; base < size; base += width) {
    for (let column = 0, at = 3 * base; column < width; column++, at++) {
      lanes[base + column] +=
        rounded(slots[at] * scale) * end +
        rounded(slots[at + width] * scale) * start +
        rounded(slots[at + 2 * width] * scale) * inside;
    }
  }
}
