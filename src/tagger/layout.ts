// A text's token scores lie in one array. Each token has three slots (a span starts here, holds it, ends here), and
// each slot has a number for every column. A token's features reach at most a window of eleven slots:
//
//     t-2 |      t-1       |       t        |      t+1       | t+2
//     end | start  in  end | start  in  end | start  in  end | start
//
// so one loop adds a whole row of weights, with no regard to which neighbour a weight is for.

export const START = 0;
export const INSIDE = 1;
export const END = 2;
export const WINDOW_SLOTS = 11;
/** A token's own three slots. */
const OWN_SLOTS = { first: 4, end: 7 };
/** Those, and the far side of each of its two edges. */
const EDGE_SLOTS = { first: 3, end: 8 };
/** The slots that each reach covers. */
export const REACH_SLOTS = [OWN_SLOTS, EDGE_SLOTS, { first: 0, end: WINDOW_SLOTS }];

const SLOTS_BEFORE = 4;

export const windowOf = (token: number, width: number) => token * 3 * width;
export const slotOf = (token: number, slot: number, width: number) => (SLOTS_BEFORE + token * 3 + slot) * width;
export const sizeFor = (tokens: number, width: number) => 3 * lanesFor(tokens, width);

// The chart takes the slots three at a time, as the lanes of `lanes.ts`: the end of one token, and the start and inside
// of the next. A window then covers four boundaries between tokens, of which the token's own are the middle two.
const WINDOW_BOUNDARIES = 4;
export const boundaryOf = (token: number, width: number) => (token + 1) * width;
export const lanesFor = (tokens: number, width: number) => (tokens + WINDOW_BOUNDARIES - 1) * width;
