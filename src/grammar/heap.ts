/** A binary heap of numbers. Of two with the same priority, the one with the higher rank comes out first. */
export class Heap {
  size = 0;
  // Three numbers an entry: priority, rank, value.
  private entries = new Float64Array(3 * 64);

  /** The priority of the value that `pop` would give. */
  get least(): number {
    return this.entries[0];
  }

  push(priority: number, rank: number, value: number): void {
    if (this.size * 3 === this.entries.length) {
      const longer = new Float64Array(this.entries.length * 2);
      longer.set(this.entries);
      this.entries = longer;
    }
    let at = this.size++;
    for (let parent = (at - 1) >> 1; at > 0 && this.follows(parent, priority, rank); parent = (at - 1) >> 1) {
      this.move(parent, at);
      at = parent;
    }
    this.entries[at * 3] = priority;
    this.entries[at * 3 + 1] = rank;
    this.entries[at * 3 + 2] = value;
  }

  pop(): number {
    const { entries } = this;
    const value = entries[2];
    const last = --this.size;
    let at = 0;
    for (let child = 1; child < last; child = at * 2 + 1) {
      if (child + 1 < last && this.follows(child, entries[child * 3 + 3], entries[child * 3 + 4])) child++;
      if (!this.follows(last, entries[child * 3], entries[child * 3 + 1])) break;
      this.move(child, at);
      at = child;
    }
    this.move(last, at);
    return value;
  }

  private follows(index: number, priority: number, rank: number): boolean {
    const own = this.entries[index * 3];
    return own > priority || (own === priority && this.entries[index * 3 + 1] < rank);
  }

  private move(from: number, to: number): void {
    const { entries } = this;
    entries[to * 3] = entries[from * 3];
    entries[to * 3 + 1] = entries[from * 3 + 1];
    entries[to * 3 + 2] = entries[from * 3 + 2];
  }
}
