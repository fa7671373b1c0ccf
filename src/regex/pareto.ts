// NSGA-II's choice of survivors. With two objectives, one sort gives every front.
export interface Objectives {
  error: number;
  length: number;
}

/** The non-dominated front, then the front of the rest, and so on; each in order of rising error. */
export function fronts<T extends Objectives>(candidates: readonly T[]): T[][] {
  const found: T[][] = [];
  for (const candidate of candidates.toSorted((a, b) => a.error - b.error || a.length - b.length)) {
    const front = found.find((members) => members[members.length - 1].length > candidate.length);
    if (front) front.push(candidate);
    else found.push([candidate]);
  }
  return found;
}

/** Those with the most room around them, the two ends first. */
function leastCrowded<T extends Objectives>(front: readonly T[], count: number): T[] {
  const [first, last] = [front[0], front[front.length - 1]];
  const room = front.map((_, at) => {
    if (at === 0 || at === front.length - 1) return Number.MAX_VALUE;
    const [left, right] = [front[at - 1], front[at + 1]];
    return (
      (right.error - left.error) / (last.error - first.error) +
      (left.length - right.length) / (first.length - last.length)
    );
  });
  return [...front.keys()]
    .sort((a, b) => room[b] - room[a])
    .slice(0, count)
    .map((at) => front[at]);
}

export function survivors<T extends Objectives>(candidates: readonly T[], count: number): T[] {
  const kept: T[] = [];
  for (const front of fronts(candidates)) {
    const room = count - kept.length;
    if (front.length >= room) return [...kept, ...leastCrowded(front, room)];
    kept.push(...front);
  }
  return kept;
}
