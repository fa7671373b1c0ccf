/** A header as a type's name: `House Number` and `HOUSE-NUMBER` give `house_number`. */
export function toFieldName(header: string): string {
  return (header.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).join("_").normalize();
}

/** Whether two names differ only in letter case, spacing and punctuation. */
export function isSameName(a: string, b: string): boolean {
  const [left, right] = [a, b].map((name) => toFieldName(name).replaceAll("_", "") || name.trim());
  return left === right;
}
