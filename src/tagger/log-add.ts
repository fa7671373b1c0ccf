// log(1 + e^-x) at steps of 1/64, which is several times faster to look up than to compute.
const STEPS = 64;
const FARTHEST = 12;
const SOFTPLUS = Float64Array.from({ length: FARTHEST * STEPS + 2 }, (_, at) => Math.log1p(Math.exp(-at / STEPS)));

/** The log of the sum of two weights, from their logs. */
export function logAdd(a: number, b: number): number {
  const larger = Math.max(a, b);
  const apart = Math.abs(a - b) * STEPS;
  if (!(apart < FARTHEST * STEPS)) return larger;
  const at = apart | 0;
  return larger + SOFTPLUS[at] + (SOFTPLUS[at + 1] - SOFTPLUS[at]) * (apart - at);
}
