import { OPERATOR, shortId } from '../ids.ts';
import type { ReadRows, Rows } from '../replica.ts';
import { requireUnblocked } from './dependencies.ts';
import type { MessageRecord } from './messages.ts';
import { mayAct } from './principals.ts';
import { type Profile, profileOf } from './profile.ts';
import { defineRule, type Rule, type RuleContext, refuse } from './rule.ts';
import { isCount, isRecordId, optional } from './shape.ts';
import { signal } from './signals.ts';
import { ordinalOf } from './state.ts';
import { claimsIndex, putTask, requireOpen, requireTask, type TaskRow, taskAt } from './tasks.ts';

/** The longest that a timed claim may last: a year. */
const MAX_CLAIM_MS = 365 * 86_400_000;

export const hasLapsed = ({ claim }: TaskRow, time: number): boolean =>
  claim?.until !== undefined && claim.until <= time;

function requireClaimable(task: TaskRow): void {
  if (task.claimable) return;
  const hint = `Ask ${task.requester} to assign it, or to send it with --claimable.`;
  refuse('not-claimable', `The task ${shortId(task.id)} is not claimable.`, hint);
}

function requireFree(rows: ReadRows, task: TaskRow, time: number): void {
  const id = shortId(task.id);
  if (task.assignees.length > 0 && !hasLapsed(task, time)) {
    const until = task.claim?.until === undefined ? undefined : new Date(task.claim.until).toISOString();
    const message = `The task ${id} is held by ${task.assignees.join(', ')}${until ? ` until ${until}` : ''}.`;
    const details = { task: task.id, holder: task.assignees[0], until };
    refuse('claimed', message, 'Take another with `claim --next`.', { kind: 'conflict', details });
  }
  if (task.state === profileOf(rows).waiting) {
    refuse(
      'parked',
      `The task ${id} is ${task.state}.`,
      `${task.requester} can offer it again with \`release ${id}\`.`,
    );
  }
}

export const CLAIM_RULES: Record<string, Rule> = {
  claim: defineRule(
    { task: isRecordId, until: optional(isCount) },
    {
      apply(context, { task: taskId, until }): void {
        const { rows, author: agent, id, time } = context;
        const task = requireTask(rows, taskId);
        requireClaimable(task);
        requireOpen(rows, task);
        requireFree(rows, task, time);
        requireUnblocked(rows, task);
        if (until !== undefined && (until <= time || until > time + MAX_CLAIM_MS)) {
          refuse('bad-deadline', 'A claim must lapse within a year from now.', 'Give it another deadline.');
        }
        putTask(
          rows,
          { ...task, assignees: [agent], claim: { id, agent, since: time, until }, patch: undefined },
          task,
        );
        signal(context, 'assigned', task.id);
      },
    },
  ),
};

/** What a claim asks of a message that changes the work, beyond the profile's rules. */
export function checkClaim(
  { author, time }: RuleContext,
  record: MessageRecord,
  profile: Profile,
  task: TaskRow,
): void {
  const id = shortId(task.id);
  const mine = task.claim?.agent === author;
  const lost = (why: string): never =>
    refuse('claim-lost', `The claim of ${author} on ${id} ${why}.`, 'If the task is ready, claim it again.', {
      kind: 'conflict',
      details: { task: task.id, holder: mine ? undefined : task.assignees[0] },
    });
  if (record.claim !== undefined && !(mine && task.claim?.id === record.claim)) lost('has ended');
  if (record.release) {
    requireClaimable(task);
    checkRelease(author, record, profile, task);
  } else if (mine && (record.state || record.claim) && hasLapsed(task, time)) lost('has lapsed');
  else if (mine && task.claim?.until !== undefined && !record.claim && profile.done.includes(record.state ?? '')) {
    const message = `The watcher that claimed ${id} completes it, once this run has ended and its check has passed.`;
    refuse('run-completes', message, 'Finish the work and end your turn, or reply without --state.');
  }
}

function checkRelease(author: string, record: MessageRecord, profile: Profile, task: TaskRow): void {
  const id = shortId(task.id);
  if (record.state || record.assign || record.opens) {
    refuse('bad-release', 'A release opens nothing, and sets no state or assignee.', 'Send that on its own.');
  }
  if (task.assignees.length === 0 && task.state === profile.initial) {
    refuse('not-claimed', `Nobody holds the task ${id}.`, 'See `tasks`.');
  }
  if (task.assignees.includes(author) || mayManage(profile, task, author)) return;
  refuse(
    'not-allowed',
    `${author} neither holds nor asked for the task ${id}.`,
    `Ask ${task.requester} to release it.`,
  );
}

/** Whether an agent may take work away from its holder, or have it done again. */
export const mayManage = (profile: Profile, task: TaskRow, agent: string): boolean =>
  agent === task.requester || agent === OPERATOR || mayAct(profile, task, agent, 'assign');

/** A member that has gone can finish nothing, so what it had claimed is ready for others. */
export function dropClaims(rows: Rows, agent: string): void {
  for (const [key] of rows.range({ prefix: claimsIndex(agent) })) {
    const task = taskAt(rows, ordinalOf(key));
    if (task)
      putTask(rows, { ...task, assignees: task.assignees.filter((each) => each !== agent), claim: undefined }, task);
  }
}
