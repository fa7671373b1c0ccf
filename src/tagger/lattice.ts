// The readings of the text that was charted last:
//
//     exit --link--> entry --segment--> exit --link--> entry
//
// An exit is a state that ends at a boundary between tokens, and an entry one that begins there. Links are not stored:
// any exit at a boundary may lead to any entry there. Exit 0 is the edge before the text, and entry 0 the edge after it.
//
// All charts on a thread share these arrays, as they do those of `sheet.ts`.

/** Above what the longest text can have. */
const BOUNDARIES = 1 << 17;
/** Of each kind. */
export const CAPACITY = 1 << 19;

/** How many exits, entries or segments each token of a text may have. It keeps the time linear, however flat the scores. */
export const roomPerToken = (tokens: number) => Math.min(64, (CAPACITY / (tokens + 2)) | 0);

/** The score of what cannot be. It is finite, so that `larger` needs no branch, and sums with it are still exact. */
export const NEVER = -(2 ** 40);
export const NO_SEGMENT = -1;

/** Which of two scores is larger is a coin toss to the processor, so this has no branch. */
export const larger = (a: number, b: number) => (a + b + Math.abs(a - b)) * 0.5;

/** In text order. */
export const EXITS = {
  /** For each boundary, and one more. */
  firstExit: new Int32Array(BOUNDARIES),
  exitState: new Int32Array(CAPACITY),
  exitBoundary: new Int32Array(CAPACITY),
  /** Where the scores of its links start in `sheet.sums`. */
  exitLinks: new Int32Array(CAPACITY),
  /** The survey's estimate of the best reading up to the exit. */
  exitReached: new Float64Array(CAPACITY),
  /** The score of the best way on, the log of the summed weight of all ways on, and the entry that the best takes. */
  exitBest: new Float64Array(CAPACITY),
  exitSum: new Float64Array(CAPACITY),
  bestEntry: new Int32Array(CAPACITY),
};

/** From the end of the text back: a boundary's are those from `entriesEnd[boundary + 1]` up to `entriesEnd[boundary]`. */
export const ENTRIES = {
  entriesEnd: new Int32Array(BOUNDARIES),
  entryState: new Int32Array(CAPACITY),
  /** As for exits. */
  entryBest: new Float64Array(CAPACITY),
  entrySum: new Float64Array(CAPACITY),
  bestSegment: new Int32Array(CAPACITY),
  firstSegment: new Int32Array(CAPACITY),
};

/** An entry's segments are a linked list. */
export const SEGMENTS = {
  nextSegment: new Int32Array(CAPACITY),
  segmentExit: new Int32Array(CAPACITY),
  segmentScore: new Float64Array(CAPACITY),
};

/** Moves the best of `count` items to the front, and returns `most`. Of equal ones, the first stay. */
export function keepBest(items: Int32Array, count: number, most: number, scoreOf: (item: number) => number): number {
  items.subarray(0, count).sort((a, b) => scoreOf(b) - scoreOf(a));
  return most;
}
