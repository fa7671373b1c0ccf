/** How long work may hold the thread before waiting requests get their turn. */
export const SLICE_MS = 4;

export const giveWay = (): Promise<void> => new Promise((resolve) => setImmediate(resolve));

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

/** Like `map`, but gives way every few milliseconds. */
export async function mapInSlices<T, R>(items: Iterable<T>, work: (item: T) => R): Promise<R[]> {
  const results: R[] = [];
  for (const item of items) {
    if (results.length > 0 && performance.now() > sliceEnd) {
      await giveWay();
      sliceEnd = performance.now() + SLICE_MS;
    }
    results.push(work(item));
  }
  return results;
}

export async function* inBatches<T>(items: Iterable<T> | AsyncIterable<T>, size = 1_000): AsyncGenerator<T[]> {
  const batch: T[] = [];
  for await (const item of items) if (batch.push(item) === size) yield batch.splice(0);
  if (batch.length > 0) yield batch;
}
