import { EVERYONE, shortId } from '../ids.ts';
import { checkClaim, mayManage } from './claims.ts';
import { passDependants, requireRetryable, requireUnblocked, settleDependants, waitFor } from './dependencies.ts';
import { isPatchPath } from './files.ts';
import { attachGrant } from './grants.ts';
import { isMember, requireMember } from './members.ts';
import type { MessageRecord } from './messages.ts';
import type { Envelope, MessageRow } from './posts.ts';
import { concernedBy, requireMayAct } from './principals.ts';
import { type Profile, profileOf } from './profile.ts';
import { type RuleContext, refuse } from './rule.ts';
import { signal } from './signals.ts';
import { isFinal, putTask, requireOpen, requireTask, type TaskRow } from './tasks.ts';

/** With `retries`, it takes the place of that task: it waits for the same work, and the same work waits for it. */
function newTask(context: RuleContext, record: MessageRecord, profile: Profile): TaskRow {
  const { rows, id, position, author, time } = context;
  const old = record.retries === undefined ? undefined : requireTask(rows, record.retries);
  if (old && (record.after || !mayManage(profile, old, author))) {
    const message = `Only who asked for the task ${shortId(old.id)} may retry it, and with the same dependencies.`;
    refuse('not-allowed', message, `Ask ${old.requester}.`);
  }
  if (old) requireRetryable(rows, old);
  const task: TaskRow = {
    id,
    position,
    subject: record.subject.slice(0, 200),
    state: profile.initial,
    requester: author,
    givenTo: record.to.length === 1 && record.to[0] !== EVERYONE ? record.to[0] : undefined,
    assignees: [],
    roles: {},
    opened: time,
    changed: time,
    changedBy: id,
    changedAt: position,
    claimable: record.claimable,
    retries: old?.id,
    ...waitFor(rows, position, old?.after ?? record.after ?? []),
  };
  if (old) passDependants(rows, old, task);
  return task;
}

function checkChanges(context: RuleContext, record: MessageRecord, profile: Profile, before: TaskRow): void {
  const { rows, author } = context;
  const { state, assign, roles, grant } = record;
  checkClaim(context, record, profile, before);
  requireOpen(rows, before);
  if (state !== undefined && !(record.opens && state === profile.initial)) {
    if (!profile.states.includes(state)) {
      refuse(
        'unknown-state',
        `The profile ${profile.name} has no state "${state}".`,
        `States: ${profile.states.join(', ')}.`,
      );
    }
    requireMayAct(profile, before, author, `state:${state}`, `move this work to ${state}`);
    if (profile.done.includes(state)) requireUnblocked(rows, before);
  }
  if (assign) requireMayAct(profile, before, author, 'assign', 'assign this work');
  if (roles) requireMayAct(profile, before, author, 'roles', 'give roles in this work');
  if (grant) requireMayAct(profile, before, author, 'grant', 'attach a grant to this work');
  for (const id of [...(assign ?? []), ...Object.keys(roles ?? {})]) requireMember(rows, id);
}

function changed(context: RuleContext, record: MessageRecord, profile: Profile, before: TaskRow): TaskRow {
  const { opens, to, assign, release } = record;
  const state = release ? profile.initial : record.state;
  const task: TaskRow = { ...before, roles: { ...before.roles, ...record.roles }, grant: record.grant ?? before.grant };
  if (assign || release) task.assignees = [...new Set(assign)];
  // Work that is on offer is announced to its recipients, not given to them.
  else if (opens && !task.claimable) task.assignees = to.filter((each) => each !== EVERYONE);
  if (state) Object.assign(task, { state, changed: context.time, changedBy: context.id, changedAt: context.position });
  if (assign || release || (state && record.claim) || isFinal(context.rows, task)) task.claim = undefined;
  if (release === 'failed') task.failures = (before.failures ?? 0) + 1;
  else if (release && !record.claim) task.failures = undefined;
  // What a run reports is its whole result, so it replaces any patch sent along the way.
  if (release || record.claim) task.patch = undefined;
  if (!release && handsInPatch(context, record, opens ? task : before)) task.patch = context.id;
  return task;
}

const handsInPatch = ({ author }: RuleContext, { files }: MessageRecord, task: TaskRow): boolean =>
  task.assignees.includes(author) && (files ?? []).some(({ path }) => isPatchPath(path));

/** A message that changes nothing may still bring the result. Once work has ended, its patch is not replaced. */
function notePatch(context: RuleContext, record: MessageRecord, task: TaskRow): void {
  if (!handsInPatch(context, record, task) || (isFinal(context.rows, task) && task.patch)) return;
  putTask(context.rows, { ...task, patch: context.id }, task);
}

/** Mail about work that has ended still runs under its grants, and would be held for good once they are spent. */
function fundEnded({ rows, author }: RuleContext, profile: Profile, task: TaskRow, grant: string): void {
  requireMayAct(profile, task, author, 'grant', 'attach a grant to this work');
  putTask(rows, { ...task, grant }, task);
  attachGrant(rows, task, grant, author);
}

/** Opens or changes the work that a message belongs to, judged on that work as it stood before the message. */
export function applyToWork(
  context: RuleContext,
  record: MessageRecord,
  parent: MessageRow | undefined,
): Omit<Envelope, 'to'> {
  const { rows, author } = context;
  const { opens, to, assign, roles, grant, release, claimable, after } = record;
  const hint = 'Open one with --task, or reply to a message of one.';
  if (!opens && (claimable || after || record.retries)) {
    refuse('not-a-task', 'Only a new task can be claimable, wait for others or be a retry.', hint);
  }
  const changesWork = opens || record.state || assign || roles || release || record.claim;
  if (!changesWork && !grant) {
    if (parent?.task && record.files) notePatch(context, record, requireTask(rows, parent.task));
    return { task: parent?.task };
  }
  if (!opens && !parent?.task) refuse('not-a-task', 'A state, assignee, role or grant needs a task.', hint);
  const profile = profileOf(rows);
  const stored = !opens && parent?.task ? requireTask(rows, parent.task) : undefined;
  if (grant && !changesWork && stored && isFinal(rows, stored)) {
    fundEnded(context, profile, stored, grant);
    return { task: stored.id, grant };
  }
  const before = stored ?? newTask(context, record, profile);
  checkChanges(context, record, profile, before);
  const task = changed(context, record, profile, before);
  putTask(rows, task, stored);
  if (grant) attachGrant(rows, task, grant, author);
  const unblocked = isFinal(rows, task) ? settleDependants(rows, task) : [];

  if (opens) signal(context, 'opened', task.id);
  if (assign || (opens && task.assignees.length > 0)) signal(context, 'assigned', task.id);
  if (task.state !== before.state) signal(context, `state.${task.state}`, task.id);
  const waiting = unblocked.filter((each) => each.assignees.length > 0);
  const concerned = [
    ...(assign ?? []),
    ...Object.keys(roles ?? {}),
    ...(grant ? task.assignees : []),
    ...(record.state ? concernedBy(profile, task) : []),
    ...(release ? [task.requester, before.claim?.agent ?? []].flat() : []),
  ];
  // A watcher sees for itself that its claim has ended, and mail would cost it a run.
  const watcher = before.claim?.until === undefined ? undefined : before.claim.agent;
  const told = new Set([...concerned.filter((each) => each !== watcher), ...waiting.flatMap((each) => each.assignees)]);
  return {
    task: task.id,
    kind: opens ? profile.opens : undefined,
    state: opens || release ? task.state : record.state,
    assign: opens ? task.assignees : assign,
    roles,
    grant,
    notified: [...told].filter((each) => each !== author && !to.includes(each) && isMember(rows, each)),
    claimable,
    after: opens && (after ?? task.after),
    release,
    unblocked: waiting.length > 0 ? waiting.map(({ id }) => id) : undefined,
  };
}
