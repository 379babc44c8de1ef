import { parseAmounts } from '../amounts.ts';
import { toId } from '../ids.ts';
import type { Composing, NewRecord } from '../log/change.ts';
import { type Budget, checkLimits, LIMIT_NAMES, type LimitName, type Limits, toLimits } from '../rules/budget.ts';
import {
  OPEN_PROPOSALS,
  PROPOSALS,
  type ProposalRow,
  requireProposal,
  type StampVerdict,
  type Verdict,
} from '../rules/decisions.ts';
import { GRANTS, type GrantRow, requireGrant } from '../rules/grants.ts';
import { findMessage } from '../rules/posts.ts';
import { resolveId } from '../rules/records.ts';
import { refuse } from '../rules/rule.ts';
import { at, past, valuesOf } from '../rules/state.ts';
import { quote } from '../rules/typed-json.ts';
import { type Grant, type Proposal, toGrant, toProposal } from '../views/decisions.ts';
import { positionsIn } from '../views/inbox.ts';
import { type Draft, stageDraft } from './draft.ts';
import { blobOf, releaseFiles } from './files.ts';
import type { Room, Sent } from './room.ts';

/** The words of a proposal, stamp or decision. */
export type Reasoning = Pick<Draft, 'subject' | 'body' | 'files' | 'key'>;

export interface ProposalDraft extends Reasoning {
  decider: string;
  reviewers?: readonly string[];
  /** Milliseconds from now until the stamps are due. */
  dueIn?: number;
  supersedes?: string;
  budget?: Budget;
}

interface ListQuery {
  /** Starts past this position. */
  after?: number;
  /** All unless given. */
  limit?: number;
}

const NAMES = Object.keys(LIMIT_NAMES) as LimitName[];

/** Reads `runs=5,run-seconds=900,usd=10`. */
export function parseBudget(text: string): Budget {
  const budget = parseAmounts(text, NAMES, 'the budget', 'runs=5,run-seconds=900,tokens=2000000,usd=10');
  checkedLimits(budget);
  return budget;
}

function checkedLimits(budget: Budget): Limits {
  const unknown = Object.keys(budget).find((name) => !Object.hasOwn(LIMIT_NAMES, name));
  if (unknown)
    refuse('bad-budget', `A budget has no limit ${quote(unknown)}.`, `Limits: ${NAMES.join(', ')}.`, { kind: 'usage' });
  const limits = toLimits(budget);
  checkLimits(limits);
  return limits;
}

/** Proposals, their stamps and decisions, and the grants that approvals make. None of it is ever queued. */
export class Decisions {
  readonly #room: Room;

  constructor(room: Room) {
    this.#room = room;
  }

  async propose(draft: ProposalDraft): Promise<Sent> {
    const { dueIn, supersedes } = draft;
    const decider = toId(draft.decider, 'decider');
    const reviewers = draft.reviewers?.map((id) => toId(id, 'reviewer'));
    const budget = draft.budget && checkedLimits(draft.budget);
    return this.#post(draft, ({ rows, time }) => ({
      ...{ type: 'proposal', decider, reviewers, budget },
      due: dueIn === undefined ? undefined : Math.round(time + dueIn),
      supersedes: supersedes === undefined ? undefined : resolveId(rows, supersedes, 'proposal'),
    }));
  }

  stamp(proposal: string, verdict: StampVerdict, reasoning: Reasoning): Promise<Sent> {
    return this.#post(reasoning, ({ rows }) => ({
      type: 'stamp',
      proposal: resolveId(rows, proposal, 'proposal'),
      verdict,
    }));
  }

  /** The id of an approval is that of its grant. `proposal` may also be a grant's id. */
  decide(proposal: string, verdict: Verdict, reasoning: Reasoning): Promise<Sent> {
    return this.#post(reasoning, ({ rows }) => ({
      type: 'decision',
      proposal: resolveId(rows, proposal, 'proposal'),
      verdict,
    }));
  }

  /** The operator's proposal and approval in one step. */
  async createGrant(draft: Reasoning & { budget: Budget }): Promise<Sent> {
    const budget = checkedLimits(draft.budget);
    return this.#post(draft, () => ({ type: 'grant', budget }));
  }

  /** Those that await a decision, unless `all`; oldest first. */
  proposals({ all = false, after, limit }: ListQuery & { all?: boolean } = {}): Proposal[] {
    return this.#room.view((rows) =>
      positionsIn(rows, all ? PROPOSALS : OPEN_PROPOSALS, { after, limit }).map((position) =>
        toProposal(rows.get(at(PROPOSALS, position)) as ProposalRow, this.#now()),
      ),
    );
  }

  proposal(id: string): Proposal {
    return this.#room.view((rows) => toProposal(requireProposal(rows, resolveId(rows, id, 'proposal')), this.#now()));
  }

  /** Oldest first. */
  grants({ after, limit }: ListQuery = {}): Grant[] {
    const found = this.#room.view((rows) =>
      rows.range<GrantRow>({ prefix: GRANTS, after: past(GRANTS, after), limit }),
    );
    return valuesOf(found).map((row) => toGrant(row, this.#now()));
  }

  grant(id: string): Grant {
    return this.#room.view((rows) => toGrant(requireGrant(rows, resolveId(rows, id, 'grant')), this.#now()));
  }

  #now(): number {
    return this.#room.log.clock.now();
  }

  async #post({ subject, body, files, key }: Reasoning, compose: (composing: Composing) => NewRecord): Promise<Sent> {
    const { log } = this.#room;
    const staged = stageDraft(log, { subject, body, files, key }).files;
    try {
      const { id = '' } = await this.#room.write({
        key,
        blobs: staged?.refs.map(blobOf),
        compose: (composing) => [{ ...compose(composing), subject, body: body || undefined, files: staged?.refs }],
        matches(rows, earlier): boolean {
          const message = findMessage(rows, earlier);
          return message?.subject === subject && (message.body ?? '') === (body ?? '');
        },
      });
      return { id, queued: false };
    } finally {
      releaseFiles(log, staged);
    }
  }
}
