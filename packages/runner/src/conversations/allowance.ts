import type { Minutes } from './minutes.ts';

/** How many more turns the tokens and dollars will pay for, if each costs as much as the dearest so far. */
function affordable({ grant: { budget, used }, runs }: Minutes): number {
  const within = (meter: 'tokens' | 'usd'): number => {
    const [total, share = 0] = [budget[meter], budget[`run-${meter}`]];
    if (total === undefined) return Number.POSITIVE_INFINITY;
    // The ledger starts a run only while its whole share is left. The tolerance is for dollars, which are fractions.
    const spare = total - used[meter] - share + 1e-9;
    const dearest = runs.length > 0 ? Math.max(...runs.map((run) => run[meter])) : share;
    return spare < 0 ? 0 : 1 + Math.floor(spare / dearest);
  };
  return Math.min(within('tokens'), within('usd'));
}

export interface Allowance {
  turns: number;
  /** What sets that number. */
  limit: 'turns' | 'budget';
}

/** What the discussion may still use. An estimate that protects the close: the ledger alone enforces the ceiling. */
export function allowanceOf(minutes: Minutes): Allowance {
  const { terms, runs, turns, grant } = minutes;
  const { synthesis, reflection } = terms.kept;
  const byTurns = terms.turns - runs.length - synthesis - reflection;
  const everyoneHeard = terms.speakers.every(({ name }) => turns.some(({ speaker }) => speaker === name));
  const spare = grant.spent ? 0 : affordable(minutes) - synthesis - (everyoneHeard ? reflection : 0);
  const byBudget = runs.length === 0 ? Math.max(1, spare) : spare;
  return {
    turns: Math.max(0, Math.min(byTurns, byBudget)),
    limit: byTurns <= Math.max(0, byBudget) ? 'turns' : 'budget',
  };
}
