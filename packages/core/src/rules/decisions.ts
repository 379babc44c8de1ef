import { EVERYONE, isId, OPERATOR, own, shortId } from '../ids.ts';
import type { ReadRows, Rows } from '../replica.ts';
import { authorityOf } from './authority.ts';
import {
  checkLimits,
  isAmount,
  isLimits,
  type Limits,
  TOTALS,
  type Totals,
  withinAuthority,
  withRunShares,
} from './budget.ts';
import { findGrant, NOTHING_USED, putGrant, requireGrant } from './grants.ts';
import { isMember, requireMember } from './members.ts';
import { CONTENT_FIELDS, isIdList, postMessage, requireMessage } from './posts.ts';
import { positionOfId } from './records.ts';
import { defineRule, type Rule, type RuleContext, refuse } from './rule.ts';
import { isCount, isRecordId, oneOf, optional } from './shape.ts';
import { signal } from './signals.ts';
import { at } from './state.ts';

const STAMPS = ['approve', 'object', 'abstain'] as const;
const VERDICTS = ['approved', 'rejected', 'revoked'] as const;
export type StampVerdict = (typeof STAMPS)[number];
export type Verdict = (typeof VERDICTS)[number];

export interface ProposalRow {
  id: string;
  position: number;
  subject: string;
  proposer: string;
  decider: string;
  reviewers: string[];
  time: number;
  due?: number;
  limits?: Limits;
  supersedes?: string;
  supersededBy?: string;
  /** Each reviewer's latest. */
  stamps: Record<string, { verdict: StampVerdict; id: string; time: number }>;
  status: 'open' | 'superseded' | Verdict;
  /** The id of the first decision, which is the grant's when it approved a budget. */
  decision?: string;
}

export const PROPOSALS = 'proposal/';
export const OPEN_PROPOSALS = 'undecided/';

/** Takes the id of a proposal or of its grant. */
export function requireProposal(rows: ReadRows, id: string): ProposalRow {
  const position = positionOfId(rows, findGrant(rows, id)?.proposal ?? id);
  return (
    (position === undefined ? undefined : rows.get<ProposalRow>(at(PROPOSALS, position))) ??
    refuse('not-a-proposal', `${shortId(id)} is not a proposal.`, 'See `proposals --all`.')
  );
}

function putProposal(rows: Rows, proposal: ProposalRow): void {
  const { position, status } = proposal;
  rows.put(at(PROPOSALS, position), proposal);
  if (status === 'open') rows.put(at(OPEN_PROPOSALS, position), position);
  else rows.delete(at(OPEN_PROPOSALS, position));
}

function requireUndecided({ id, status, supersededBy = '' }: ProposalRow): void {
  if (status === 'open') return;
  if (status === 'superseded') {
    refuse(
      'superseded',
      `The proposal ${shortId(id)} is superseded.`,
      `Its next revision is ${shortId(supersededBy)}.`,
    );
  }
  refuse('already-decided', `The proposal ${shortId(id)} is ${status}, which is final.`, 'Make a new proposal.', {
    kind: 'conflict',
    details: { status },
  });
}

/** Whom a step concerns. With nobody else to tell, it goes to everyone, which wakes nobody. */
function audience({ rows, author }: RuleContext, concerned: readonly string[]): string[] {
  const others = [...new Set(concerned)].filter((id) => id !== author && isMember(rows, id));
  return others.length > 0 ? others : [EVERYONE];
}

function newProposal({ id, position, author, time }: RuleContext, subject: string, decider: string): ProposalRow {
  return {
    id,
    position,
    subject: subject.slice(0, 200),
    proposer: author,
    decider,
    reviewers: [],
    time,
    stamps: {},
    status: 'open',
  };
}

function supersede({ rows, author, id }: RuleContext, old: ProposalRow): void {
  if (author !== old.proposer && author !== OPERATOR) {
    refuse(
      'not-the-proposer',
      `Only ${old.proposer} or the operator can supersede that proposal.`,
      'Object to it, or make a proposal of your own.',
    );
  }
  if (old.supersededBy) {
    refuse(
      'superseded',
      `The proposal ${shortId(old.id)} is already superseded.`,
      `Supersede ${shortId(old.supersededBy)} instead.`,
    );
  }
  putProposal(rows, { ...old, supersededBy: id, status: old.status === 'open' ? 'superseded' : old.status });
}

/** A decider's totals only grow: a revocation gives nothing back. */
function spendAuthority(rows: Rows, decider: string, asked: Limits): Limits {
  const key = `granted/${decider}`;
  const granted = rows.get<Partial<Totals>>(key) ?? {};
  const limits = withinAuthority(asked, decider, own(authorityOf(rows).decide, decider) ?? {}, granted);
  rows.put(key, Object.fromEntries(TOTALS.map((total) => [total, (granted[total] ?? 0) + (limits[total] ?? 0)])));
  return limits;
}

function conclude(context: RuleContext, proposal: ProposalRow, status: 'approved' | 'rejected'): void {
  const { rows, id, position, author, time } = context;
  const { proposer, decider, subject } = proposal;
  if (author !== decider)
    refuse(
      'not-the-decider',
      `Only ${decider} decides that proposal.`,
      'Ask them, or supersede it with another decider.',
    );
  requireUndecided(proposal);
  if (author !== OPERATOR && !own(authorityOf(rows).decide, author)) {
    refuse(
      'no-authority',
      `The room's authority table does not let ${author} decide.`,
      'The operator can add them with `ringi hub amend --authority <file>`, then `ringi room rebase-contract`.',
    );
  }
  if (status === 'approved' && proposal.limits) {
    const limits = withRunShares(author === OPERATOR ? proposal.limits : spendAuthority(rows, author, proposal.limits));
    putGrant(rows, {
      id,
      position,
      proposal: proposal.id,
      subject,
      proposer,
      decider,
      time,
      limits,
      used: NOTHING_USED,
      open: {},
    });
  }
  putProposal(rows, { ...proposal, status, decision: id });
  signal(context, `decision.${status}`, proposal.id);
}

function revoke(context: RuleContext, proposal: ProposalRow): void {
  const { rows, author } = context;
  const { id, decider, status, decision = '' } = proposal;
  if (author !== decider && author !== OPERATOR) {
    refuse(
      'not-the-decider',
      `Only ${decider === OPERATOR ? '' : `${decider} or `}the operator can revoke that.`,
      'Ask them.',
    );
  }
  if (status !== 'approved')
    refuse('not-approved', `The proposal ${shortId(id)} is ${status}.`, 'Only an approval can be revoked.');
  if (proposal.limits) putGrant(rows, { ...requireGrant(rows, decision), revoked: true });
  putProposal(rows, { ...proposal, status: 'revoked' });
  signal(context, 'decision.revoked', id);
}

const TEXT_FIELDS = { ...CONTENT_FIELDS, hop: optional(isCount) };

export const DECISION_RULES: Record<string, Rule> = {
  proposal: defineRule(
    {
      ...TEXT_FIELDS,
      decider: isId,
      reviewers: optional(isIdList),
      due: optional(isAmount),
      supersedes: optional(isRecordId),
      budget: optional(isLimits),
    },
    {
      posts: true,
      apply(context, record): void {
        const { rows, author } = context;
        const { decider, due, budget: limits } = record;
        const reviewers = [...new Set(record.reviewers)];
        for (const id of [decider, ...reviewers]) requireMember(rows, id);
        if (decider === author && author !== OPERATOR) {
          refuse('own-proposal', 'Only the operator may decide their own proposal.', 'Name another --decider.');
        }
        if (limits) checkLimits(limits);
        const old = record.supersedes === undefined ? undefined : requireProposal(rows, record.supersedes);
        if (old) supersede(context, old);
        putProposal(rows, {
          ...newProposal(context, record.subject, decider),
          reviewers,
          due,
          limits,
          supersedes: old?.id,
        });
        postMessage(context, record, {
          to: audience(context, [decider, ...reviewers]),
          kind: 'proposal',
          parent: old && requireMessage(rows, old.id),
        });
      },
    },
  ),
  stamp: defineRule(
    { ...TEXT_FIELDS, proposal: isRecordId, verdict: oneOf(...STAMPS) },
    {
      posts: true,
      apply(context, record): void {
        const { rows, id, author, time } = context;
        const { verdict } = record;
        const proposal = requireProposal(rows, record.proposal);
        if (!proposal.reviewers.includes(author)) {
          const who = proposal.reviewers.join(', ') || 'it names none';
          refuse('not-a-reviewer', `Only its reviewers stamp that proposal: ${who}.`, 'Reply to it instead.');
        }
        requireUndecided(proposal);
        putProposal(rows, { ...proposal, stamps: { ...proposal.stamps, [author]: { verdict, id, time } } });
        const to = audience(context, [proposal.decider, proposal.proposer]);
        postMessage(
          context,
          { ...record, intent: verdict },
          { to, kind: 'stamp', parent: requireMessage(rows, proposal.id) },
        );
      },
    },
  ),
  decision: defineRule(
    { ...TEXT_FIELDS, proposal: isRecordId, verdict: oneOf(...VERDICTS) },
    {
      posts: true,
      apply(context, record): void {
        const { rows, id } = context;
        const { verdict } = record;
        const proposal = requireProposal(rows, record.proposal);
        if (verdict === 'revoked') revoke(context, proposal);
        else conclude(context, proposal, verdict);
        postMessage(
          context,
          { ...record, intent: verdict },
          {
            // A revocation that woke its proposer would start a run of its own.
            to: audience(context, verdict === 'revoked' ? [] : [proposal.proposer]),
            kind: 'decision',
            parent: requireMessage(rows, proposal.id),
            grant: verdict === 'approved' && proposal.limits ? id : undefined,
          },
        );
      },
    },
  ),
  grant: defineRule(
    { ...CONTENT_FIELDS, budget: isLimits },
    {
      posts: true,
      rootOnly: true,
      apply(context, record): void {
        checkLimits(record.budget);
        conclude(context, { ...newProposal(context, record.subject, OPERATOR), limits: record.budget }, 'approved');
        postMessage(
          context,
          { ...record, intent: 'approved' },
          { to: [EVERYONE], kind: 'decision', grant: context.id },
        );
      },
    },
  ),
};
