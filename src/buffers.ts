type Numbers = Int32Array | Uint16Array | Float32Array | Float64Array;

/** The same array if it holds `length` numbers, or else a larger copy. */
export function grown<T extends Numbers>(array: T, length: number): T {
  if (array.length >= length) return array;
  const larger = new (array.constructor as new (length: number) => T)(Math.ceil(length * 1.5));
  larger.set(array);
  return larger;
}
