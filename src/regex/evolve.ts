import type { Candidate, Judge } from "./judge.ts";
import { crossover, mutate, smallEdits } from "./operators.ts";
import { survivors } from "./pareto.ts";
import { randomSeed } from "./seeds.ts";
import type { Pattern } from "./tree.ts";

const SEEDS = 400;
const POPULATION = 100;
/** So many of the cheapest always survive; NSGA-II chooses the rest. */
const ELITE = 20;
/** The most survivors that begin alike. More would crowd out other ideas before those have had time to grow. */
const NICHE = 4;
const TOURNAMENT = 7;
/** Shares of the offspring; the rest are mutants. Mutation that aims at mistakes finds more than crossover does. */
const FRESH = 0.1;
const CROSSED = 0.3;
/** Generations without gain before the best is polished, before a perfect fit ends the search, and before any does. */
const PATIENCE = { polish: 3, perfect: 8, imperfect: 25 };

export interface Job {
  /** Patterns to start from, beside those made from the examples. */
  inherited: readonly Pattern[];
  budget: number;
  /** Called each generation with the share of the budget spent. */
  onGeneration(done: number, best: Pattern): void;
}

export const byCost = (a: Candidate, b: Candidate): number => a.cost - b.cost;

/** The survivors, cheapest first. Of those with the same matches, only the shortest competes. */
function select(candidates: readonly (Candidate | undefined)[]): Candidate[] {
  const distinct = new Map<number, Candidate>();
  for (const candidate of candidates) if (candidate) distinct.set(candidate.behaviour, candidate);
  const niches = new Map<string, number>();
  const ranked = [...distinct.values()].sort(byCost).filter(({ pattern: { before, body } }) => {
    const niche = `${body[0].key}${before.at(-1)?.key ?? ""}${before.length}`;
    const size = (niches.get(niche) ?? 0) + 1;
    niches.set(niche, size);
    return size <= NICHE;
  });
  return [...ranked.slice(0, ELITE), ...survivors(ranked.slice(ELITE), POPULATION - ELITE)].sort(byCost);
}

/** Tries every small edit of a candidate, and goes on from the best one until none is better. */
function polish(start: Candidate, judge: Judge, budget: number): Candidate[] {
  const found: Candidate[] = [];
  for (let best = start, previous: Candidate | undefined; best !== previous; ) {
    previous = best;
    for (const draft of smallEdits(previous.pattern, judge.evidence)) {
      if (judge.spent >= budget) return found;
      const candidate = judge.score(draft);
      if (candidate) found.push(candidate);
      if (candidate && candidate.cost < best.cost) best = candidate;
    }
  }
  return found;
}

/** The best of the inherited patterns and of fresh seeds, cheapest first. */
export function firstPopulation(judge: Judge, inherited: readonly Pattern[], budget: number): Candidate[] {
  const seeds = inherited.map((pattern) => judge.score(pattern));
  while (seeds.length < SEEDS && judge.spent < budget) seeds.push(judge.score(randomSeed(judge.evidence)));
  return select(seeds);
}

/** One run of the genetic search. Returns its last population, cheapest first. */
export function evolve(judge: Judge, { inherited, budget, onGeneration }: Job): Candidate[] {
  const { evidence } = judge;
  const { random } = evidence;
  let population = firstPopulation(judge, inherited, budget);

  let promising = population;
  const tournament = (): Candidate => {
    let winner = population.length - 1;
    for (let round = 0; round < TOURNAMENT; round++) winner = Math.min(winner, random.below(population.length));
    return (random.chance(0.5) ? promising : population)[winner];
  };
  const breed = (): Pattern | undefined => {
    const choice = random.next();
    if (choice < FRESH) return randomSeed(evidence);
    const parent = tournament();
    if (choice < FRESH + CROSSED) return crossover(parent.pattern, tournament().pattern, evidence);
    return mutate(parent.pattern, judge.mistakes(parent), evidence);
  };

  const polished = new Set<Candidate>();
  for (let stalled = 0; population.length > 0 && judge.spent < budget; ) {
    const [best] = population;
    onGeneration(judge.spent / budget, best.pattern);
    if (stalled >= (best.wrong === 0 ? PATIENCE.perfect : PATIENCE.imperfect)) break;
    promising = population.toSorted((a, b) => a.promise - b.promise);
    const offspring: (Candidate | undefined)[] = [];
    if (stalled >= PATIENCE.polish && !polished.has(best)) {
      polished.add(best);
      offspring.push(...polish(best, judge, budget));
    }
    for (let count = 0; count < POPULATION && judge.spent < budget; count++) offspring.push(judge.score(breed()));
    population = select([...population, ...offspring]);
    stalled = population[0].cost < best.cost - 0.01 ? 0 : stalled + 1;
  }
  return population;
}
