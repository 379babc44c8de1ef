import type { Grant, Proposal, Room, Run, Usage } from '@ringi/core';

const GRANTS_PAGE = 12;
const RUNS = { charted: 1000, listed: 30 };
const MOST_POINTS = 100;
const PROPOSALS_LISTED = 20;

/** What had been charged once the run that started at `time` is counted. */
export type SpendPoint = { time: string } & Omit<Usage, 'seconds'>;

export interface Spend {
  used: Usage;
  history: SpendPoint[];
  /** Those that can still pay for a run come first. */
  grants: (Grant & { history: SpendPoint[] })[];
  morePages: boolean;
  /** Undecided, whoever decides them. */
  proposals: Proposal[];
  /** Newest first. */
  runs: Run[];
}

/** Counts back from today's total, so that runs too old to be charted still count. */
function historyOf(runs: readonly Run[], total: Usage): SpendPoint[] {
  const step = Math.ceil(runs.length / MOST_POINTS);
  const points: SpendPoint[] = [];
  let { tokens, usd } = total;
  for (const [back, run] of runs.toReversed().entries()) {
    if (back % step === 0)
      points.push({ time: run.started, runs: total.runs - back, tokens, usd: Math.round(usd * 1e6) / 1e6 });
    tokens -= run.tokens;
    usd -= run.usd;
  }
  return points.reverse();
}

const hasEnded = ({ revoked, spent }: Grant): number => Number(revoked || spent);

export const payers = (room: Room): { grants: Grant[] } => ({
  grants: room.decisions.grants().filter((grant) => !hasEnded(grant)),
});

export function spend(room: Room, { page = 0 }: { page?: number }): Spend {
  const runs = room.runs.list({ limit: RUNS.charted });
  const used = room.runs.total();
  const grants = room.decisions
    .grants()
    .reverse()
    .sort((a, b) => hasEnded(a) - hasEnded(b));
  const end = (page + 1) * GRANTS_PAGE;
  const withHistory = (grant: Grant): Spend['grants'][number] => {
    const paid = runs.filter((run) => run.grant === grant.id);
    return { ...grant, history: historyOf(paid, grant.used) };
  };
  return {
    used,
    history: historyOf(runs, used),
    grants: grants.slice(end - GRANTS_PAGE, end).map(withHistory),
    morePages: grants.length > end,
    proposals: room.decisions.proposals({ limit: PROPOSALS_LISTED }),
    runs: runs.slice(-RUNS.listed).reverse(),
  };
}
