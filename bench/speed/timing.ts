/** The CPU time of all of this process's threads, so the garbage collector and the compiler count too. */
export function cpuSeconds(work: () => unknown): number {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}

export async function wallSeconds(work: () => unknown): Promise<number> {
  const started = performance.now();
  await work();
  return (performance.now() - started) / 1000;
}

/** Texts a second of CPU time. */
export function rateOf(tag: (text: string) => unknown, texts: string[]): number {
  const seconds = cpuSeconds(() => {
    for (const text of texts) tag(text);
  });
  return texts.length / seconds;
}

export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];
}

export const median = (values: number[]) => percentile(values, 0.5);

/** Works on the items one after another, and gives the median wall time. */
export async function medianSeconds<Item>(items: Item[], work: (item: Item) => unknown): Promise<number> {
  const times: number[] = [];
  for (const item of items) times.push(await wallSeconds(() => work(item)));
  return median(times);
}
