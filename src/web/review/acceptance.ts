import type { ReviewOutcome } from "../api/types.ts";

/** How many texts a share is taken over. */
export const WINDOW = 20;

/** After each reviewed text, the share of the latest ones that were accepted unchanged. */
export function acceptedShares(history: readonly ReviewOutcome[]): number[] {
  return history.map((_, at) => {
    const recent = history.slice(Math.max(0, at + 1 - WINDOW), at + 1);
    return recent.filter(({ accepted }) => accepted).length / recent.length;
  });
}
