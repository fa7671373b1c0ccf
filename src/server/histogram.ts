interface Sample {
  metricName: string;
  labels: Record<string, string | number>;
  value: number;
}

/** The observations of one set of labels. */
export class Series {
  readonly #bounds: readonly number[];
  readonly #labels: Sample["labels"];
  /** One for each bound, and one for what is above them all. */
  readonly #counts: number[];
  #sum = 0;

  constructor(bounds: readonly number[], labels: Sample["labels"]) {
    this.#bounds = bounds;
    this.#labels = labels;
    this.#counts = new Array(bounds.length + 1).fill(0);
  }

  observe(value: number): void {
    let bucket = 0;
    while (bucket < this.#bounds.length && value > this.#bounds[bucket]) bucket++;
    this.#counts[bucket]++;
    this.#sum += value;
  }

  samples(name: string): Sample[] {
    const labels = this.#labels;
    let total = 0;
    const buckets = this.#counts.map((count, bucket) => {
      total += count;
      return { metricName: `${name}_bucket`, labels: { le: this.#bounds[bucket] ?? "+Inf", ...labels }, value: total };
    });
    return [
      ...buckets,
      { metricName: `${name}_sum`, labels, value: this.#sum },
      { metricName: `${name}_count`, labels, value: total },
    ];
  }
}

/**
 * A histogram in the shape that prom-client's registry reads. Its own checks and hashes the labels at each
 * observation, which took 7 µs of a single request.
 */
export class Histogram {
  readonly type = "histogram";
  readonly name: string;
  readonly help: string;
  readonly #bounds: readonly number[];
  readonly #series: Series[] = [];

  constructor(name: string, help: string, bounds: readonly number[]) {
    this.name = name;
    this.help = help;
    this.#bounds = bounds;
  }

  /** Call once for each set of labels, and keep the result. */
  addSeries(labels: Sample["labels"] = {}): Series {
    const series = new Series(this.#bounds, labels);
    this.#series.push(series);
    return series;
  }

  get(): { name: string; help: string; type: string; values: Sample[] } {
    const { name, help, type } = this;
    return { name, help, type, values: this.#series.flatMap((series) => series.samples(name)) };
  }
}
