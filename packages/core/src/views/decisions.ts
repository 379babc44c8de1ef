import { own } from '../ids.ts';
import { type Budget, toBudget } from '../rules/budget.ts';
import type { ProposalRow, StampVerdict } from '../rules/decisions.ts';
import { type GrantRow, liveRuns, shortfallOf, type Used } from '../rules/grants.ts';

export interface Proposal
  extends Pick<ProposalRow, 'id' | 'position' | 'subject' | 'proposer' | 'decider' | 'reviewers' | 'status'> {
  time: string;
  due: string | null;
  budget: Budget | null;
  /** By reviewer. With no stamp: `pending`, or `missing` once it is due or decided. */
  stamps: Record<string, StampVerdict | 'pending' | 'missing'>;
  supersedes: string | null;
  supersededBy: string | null;
  decision: string | null;
  grant: string | null;
}

export interface Usage {
  runs: number;
  seconds: number;
  tokens: number;
  usd: number;
}

export interface Grant extends Pick<GrantRow, 'id' | 'position' | 'proposal' | 'subject' | 'decider'> {
  time: string;
  /** With the limits that it took from its decider, and what one run reserves. */
  budget: Budget;
  /** Settled runs at their cost, and the others at their reservation. */
  used: Usage;
  /** How many of its runs are under way. */
  open: number;
  revoked: boolean;
  /** It will never cover another run. */
  spent: boolean;
}

export function toProposal(row: ProposalRow, now: number): Proposal {
  const { id, position, subject, proposer, decider, reviewers, status, due, limits } = row;
  const { supersedes = null, supersededBy = null, decision = null } = row;
  const silence = status !== 'open' || (due !== undefined && due <= now) ? 'missing' : 'pending';
  return {
    ...{ id, position, subject, proposer, decider, reviewers, status, supersedes, supersededBy, decision },
    time: new Date(row.time).toISOString(),
    due: due === undefined ? null : new Date(due).toISOString(),
    budget: limits ? toBudget(limits) : null,
    stamps: Object.fromEntries(reviewers.map((reviewer) => [reviewer, own(row.stamps, reviewer)?.verdict ?? silence])),
    grant: limits && (status === 'approved' || status === 'revoked') ? decision : null,
  };
}

export const toUsage = ({ runs, millis, tokens, microUsd }: Used): Usage => ({
  runs,
  seconds: millis / 1000,
  tokens,
  usd: microUsd / 1e6,
});

export function toGrant(row: GrantRow, now: number): Grant {
  const { id, position, proposal, subject, decider, revoked = false } = row;
  return {
    ...{ id, position, proposal, subject, decider },
    time: new Date(row.time).toISOString(),
    budget: toBudget(row.limits),
    used: toUsage(row.used),
    open: liveRuns(row, now).length,
    revoked,
    spent: shortfallOf(row, now)?.code === 'grant-spent',
  };
}
