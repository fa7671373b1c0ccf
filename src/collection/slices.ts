/** How long work may hold the thread before waiting requests get their turn. */
export const SLICE_MS = 4;

/** A turn of the event loop that is shorter than this had nothing to do. */
const IDLE_TURN_MS = 0.05;

const nextTurn = () => new Promise((resolve) => setImmediate(resolve));

/**
 * Lets waiting requests through, for `ms` at most. One turn would not do: each accepts a single connection, so
 * behind long slices new clients would queue faster than they are let in.
 */
export async function giveWay(ms = SLICE_MS): Promise<void> {
  // The first may be only the rest of this turn, and is not counted.
  await nextTurn();
  const deadline = performance.now() + ms;
  for (;;) {
    const started = performance.now();
    await nextTurn();
    const now = performance.now();
    if (now - started < IDLE_TURN_MS || now > deadline) return;
  }
}

let turnEnd: Promise<void> | undefined;

/** Resolves once the input that is ready has been read. All who wait for it then go on in step. */
export function endOfTurn(): Promise<void> {
  turnEnd ??= new Promise((resolve) =>
    setImmediate(() => {
      turnEnd = undefined;
      resolve();
    }),
  );
  return turnEnd;
}

// Shared by all callers, so that many short calls in a row give way as one long call would.
let sliceEnd = 0;

async function nextSlice(): Promise<void> {
  await giveWay();
  sliceEnd = performance.now() + SLICE_MS;
}

/** Like `map`, but gives way every few milliseconds. */
export async function mapInSlices<T, R>(items: Iterable<T>, work: (item: T) => R): Promise<R[]> {
  const results: R[] = [];
  for (const item of items) {
    if (results.length > 0 && performance.now() > sliceEnd) await nextSlice();
    results.push(work(item));
  }
  return results;
}

/** Cuts items into runs, each of which ends when its slice of time does. Use each up before asking for the next. */
export async function* inSlices<T>(items: readonly T[]): AsyncGenerator<Iterable<T>> {
  let next = 0;
  function* run() {
    do yield items[next++];
    while (next < items.length && performance.now() <= sliceEnd);
  }
  while (next < items.length) {
    if (performance.now() > sliceEnd) await nextSlice();
    yield run();
  }
}

/** Runs a generator to its result, and gives way every few milliseconds. */
export async function finishInSlices<R>(steps: Generator<void, R>): Promise<R> {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
    if (performance.now() > sliceEnd) await nextSlice();
  }
}

export async function* inBatches<T>(items: Iterable<T> | AsyncIterable<T>, size = 1_000): AsyncGenerator<T[]> {
  const batch: T[] = [];
  for await (const item of items) if (batch.push(item) === size) yield batch.splice(0);
  if (batch.length > 0) yield batch;
}
