// A slot is one cache line: a tag, a version, the number of keys, and the keys. A newer entry overwrites an older.
const STRIDE = 16;
const HEADER = 3;
const SLOTS = 1 << 14;

/** Costs by the keys of their readings, in a fixed amount of memory. An entry holds only for the version it was made at. */
export class CostMemo {
  private readonly entries = new Int32Array(SLOTS * STRIDE);
  private readonly costs = new Float64Array(SLOTS);

  /** The cost, or -1. Versions start at 1. */
  get(tag: number, version: number, keys: Int32Array, length: number): number {
    if (length > STRIDE - HEADER) return -1;
    const { entries } = this;
    const slot = slotOf(tag, keys, length);
    const at = slot * STRIDE;
    if (entries[at] !== tag || entries[at + 1] !== version || entries[at + 2] !== length) return -1;
    for (let i = 0; i < length; i++) if (entries[at + HEADER + i] !== keys[i]) return -1;
    return this.costs[slot];
  }

  set(tag: number, version: number, keys: Int32Array, length: number, cost: number): void {
    if (length > STRIDE - HEADER) return;
    const { entries } = this;
    const slot = slotOf(tag, keys, length);
    const at = slot * STRIDE;
    entries[at] = tag;
    entries[at + 1] = version;
    entries[at + 2] = length;
    for (let i = 0; i < length; i++) entries[at + HEADER + i] = keys[i];
    this.costs[slot] = cost;
  }
}

function slotOf(tag: number, keys: Int32Array, length: number): number {
  let hash = Math.imul(tag + 1, 0x85ebca6b);
  for (let i = 0; i < length; i++) hash = Math.imul(hash ^ (hash >>> 15) ^ keys[i], 0x9e3779b1);
  return (hash >>> 18) & (SLOTS - 1);
}
