// What the tokens and dollars will still pay for. Estimates that protect the close: the ledger enforces the ceiling.
import type { Run } from '@ringi/core';
import type { Minutes } from './minutes.ts';

type Meter = 'tokens' | 'usd';
/** Dollars are fractions. */
const TOLERANCE = 1e-9;

const metersOf = ({ grant }: Minutes): Meter[] => (['tokens', 'usd'] as const).filter((meter) => grant.budget[meter]);
const shareOf = ({ grant }: Minutes, meter: Meter): number => grant.budget[`run-${meter}`] ?? 0;
const leftOf = ({ grant }: Minutes, meter: Meter): number => (grant.budget[meter] ?? 0) - grant.used[meter] + TOLERANCE;

const dearest = (runs: readonly Run[], meter: Meter): number | undefined =>
  runs.length > 0 ? Math.max(...runs.map((run) => run[meter])) : undefined;

/** How much turns have differed in cost, and so by how much the next may outdo them all. */
function spreadOf({ runs }: Minutes, meter: Meter): number {
  const costs = runs.flatMap(({ reported }) => (reported.partial ? [] : (reported[meter] ?? [])));
  return costs.length > 0 ? Math.max(...costs) - Math.min(...costs) : 0;
}

/** How many more turns can be paid for, if each costs as much as the dearest so far. */
function affordable(minutes: Minutes, withMargin: boolean): number {
  const within = (meter: Meter): number => {
    const share = shareOf(minutes, meter);
    const price = dearest(minutes.runs, meter) ?? share;
    // The ledger starts a run only while its whole share is left.
    const spare = leftOf(minutes, meter) - Math.max(price, share) - (withMargin ? spreadOf(minutes, meter) : 0);
    return spare < 0 ? 0 : 1 + Math.floor(spare / price);
  };
  return Math.min(...metersOf(minutes).map(within));
}

/** Whether what is left covers a turn by each of these speakers, at the price of their own dearest. */
export function covers(minutes: Minutes, speakers: readonly string[]): boolean {
  const { runs, grant } = minutes;
  const fits = (meter: Meter): boolean => {
    const own = (speaker: string): Run[] => runs.filter(({ seat }) => seat === speaker);
    const prices = speakers.map((speaker) => dearest(own(speaker), meter) ?? dearest(runs, meter) ?? 0);
    return prices.reduce((sum, price) => sum + price, 0) <= leftOf(minutes, meter);
  };
  return !grant.spent && metersOf(minutes).every(fits);
}

export interface Allowance {
  turns: number;
  /** What sets that number. */
  limit: 'turns' | 'budget';
}

/** What the discussion may still use. Hearing everyone once comes before reflection and before any margin. */
export function allowanceOf(minutes: Minutes): Allowance {
  const { terms, runs, turns, grant } = minutes;
  const { synthesis, reflection } = terms.kept;
  const byTurns = terms.turns - runs.length - synthesis - reflection;
  const everyoneHeard = terms.speakers.every(({ name }) => turns.some(({ speaker }) => speaker === name));
  const spare = grant.spent ? 0 : affordable(minutes, everyoneHeard) - synthesis - (everyoneHeard ? reflection : 0);
  const byBudget = runs.length === 0 ? Math.max(1, spare) : spare;
  return {
    turns: Math.max(0, Math.min(byTurns, byBudget)),
    limit: byTurns <= Math.max(0, byBudget) ? 'turns' : 'budget',
  };
}
