import { OPERATOR, type Proposal, type StampVerdict } from '@ringi/core';
import { Check, type IconNode, Minus, X } from 'lucide';
import type { JSX } from 'preact';
import { type Confirmation, useRoom } from '../state/room.ts';
import { limitsOf } from '../text/format.ts';
import { Badge, Icon, Time, type Tone } from '../ui/basics.tsx';

const TONES = new Map<string | undefined, Tone>([
  ['open', 'warn'],
  ['approve', 'good'],
  ['approved', 'good'],
  ['object', 'bad'],
  ['rejected', 'bad'],
  ['revoked', 'bad'],
]);
export const toneOfVerdict = (verdict: string | undefined): Tone => TONES.get(verdict) ?? 'plain';

const SEALS: Record<Proposal['stamps'][string], [words: string, mark?: IconNode]> = {
  approve: ['approves', Check],
  object: ['objects', X],
  abstain: ['abstains', Minus],
  pending: ['has not stamped'],
  missing: ['gave no stamp'],
};

function stamping({ id, subject }: Proposal, verdict: StampVerdict, word: string): Confirmation {
  return {
    ...{ title: `Stamp: ${verdict}`, subject, button: 'Stamp', tone: 'primary', note: 'Your view', operation: 'stamp' },
    consequence: 'A stamp advises the decider. Your latest one counts.',
    input: (note) => ({ proposal: id, verdict, subject: note || word }),
    done: 'Stamped.',
  };
}

function deciding({ id, subject, budget, stamps, proposer }: Proposal, verdict: 'approved' | 'rejected'): Confirmation {
  const approves = verdict === 'approved';
  const [button, word] = approves ? ['Approve', 'Approved'] : ['Reject', 'Rejected'];
  const objectors = Object.keys(stamps).filter((reviewer) => stamps[reviewer] === 'object');
  const consequences = [
    approves && budget && `This grants ${limitsOf(budget).join(', ')}.`,
    approves && objectors.length > 0 && `It has an objection from ${objectors.join(', ')}.`,
    approves ? 'You can revoke it later.' : 'A rejection is final.',
  ];
  return {
    ...{ title: `${button} this proposal?`, subject, button, note: 'Reason', operation: 'decide' },
    funds: approves && budget ? ({ assignees }) => assignees.includes(proposer) : undefined,
    tone: approves ? 'primary' : 'danger',
    consequence: consequences.filter(Boolean).join(' '),
    input: (note) => ({ proposal: id, verdict, subject: note || word }),
    done: `${word}.`,
  };
}

export const revoking = ({ id, subject }: { id: string; subject: string }): Confirmation => ({
  ...{ title: 'Revoke this approval?', subject, button: 'Revoke', tone: 'danger', note: 'Reason', operation: 'decide' },
  consequence: 'No further run can be paid from it. This is final.',
  input: (note) => ({ proposal: id, verdict: 'revoked', subject: note || 'Revoked' }),
  done: 'Revoked.',
});

function Actions({ proposal }: { proposal: Proposal }): JSX.Element {
  const { confirm } = useRoom();
  const button = (label: string, confirmation: Confirmation, look = ''): JSX.Element => (
    <button type="button" class={`button ${look}`} onClick={() => confirm(confirmation)}>
      {label}
    </button>
  );
  const open = proposal.status === 'open';
  return (
    <div class="row end">
      {open && proposal.reviewers.includes(OPERATOR) && (
        <>
          {button('Abstain', stamping(proposal, 'abstain', 'Abstained'))}
          {button('Object', stamping(proposal, 'object', 'Objected'))}
          {button(
            'Stamp approval',
            stamping(proposal, 'approve', 'Approved'),
            proposal.decider === OPERATOR ? '' : 'primary',
          )}
        </>
      )}
      {open && proposal.decider === OPERATOR && (
        <>
          {button('Reject', deciding(proposal, 'rejected'))}
          {button('Approve', deciding(proposal, 'approved'), 'primary')}
        </>
      )}
      {proposal.status === 'approved' && button('Revoke', revoking(proposal), 'quiet')}
    </div>
  );
}

/** Where a proposal stands, and what the operator can do about it. `shownWith` is the message that it is drawn under. */
export function ProposalFacts({ proposal, shownWith }: { proposal: Proposal; shownWith?: string }): JSX.Element {
  const { id, status, budget, stamps, decider, due, subject } = proposal;
  return (
    <div class="facts">
      {shownWith !== id && <p class="headline">{subject}</p>}
      <div class="row">
        <Badge tone={toneOfVerdict(status)}>
          {status !== 'open' ? status : decider === OPERATOR ? 'you decide' : `${decider} decides`}
        </Badge>
        {budget && <span class="budget">{limitsOf(budget).join(' · ')}</span>}
        {status === 'open' && due && (
          <span class="faint small">
            stamps due <Time at={due} />
          </span>
        )}
      </div>
      <div class="row seals">
        {Object.entries(stamps).map(([reviewer, verdict]) => {
          const [words, mark] = SEALS[verdict];
          return (
            <span class="stamp">
              <span class={`seal ${verdict}`}>{mark && <Icon of={mark} />}</span>
              <span>
                <strong>{reviewer}</strong> <span class="faint">{words}</span>
              </span>
            </span>
          );
        })}
        {useRoom().writable && <Actions proposal={proposal} />}
      </div>
    </div>
  );
}
