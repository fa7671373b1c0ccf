/** From this confidence on, a record is sure: `learn=confident` learns it, and `review` leaves it out. */
export const SURE = 0.95;

/** A collection with no types finds nothing in any text, however sure it is of that. */
export function isDoubtful({ confidence }: { confidence: number }, knowsNothing: boolean): boolean {
  return confidence < SURE || knowsNothing;
}
