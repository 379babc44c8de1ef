import { EVERYONE, own } from '../ids.ts';
import { isMember, requireMember } from './members.ts';
import type { MessageRecord } from './messages.ts';
import type { Envelope, MessageRow } from './posts.ts';
import { type Profile, profileOf } from './profile.ts';
import { type RuleContext, refuse } from './rule.ts';
import { signal } from './signals.ts';
import { putTask, requireOpen, requireTask, type TaskRow } from './tasks.ts';

/** The members that a principal stands for. `member` is everyone, so it names nobody. */
function holdersOf(principal: string, task: TaskRow): string[] {
  if (principal === 'requester') return [task.requester];
  if (principal === 'assignee') return task.assignees;
  if (principal.startsWith('agent:')) return [principal.slice('agent:'.length)];
  return Object.keys(task.roles).filter((id) => `role:${task.roles[id]}` === principal);
}

const ruleName = (profile: Profile, action: string): string =>
  action.startsWith('state:') && !own(profile.rules, action) ? 'state:*' : action;

/** `action` is `assign`, `roles`, `grant` or `state:<state>`. */
export function mayAct(profile: Profile, task: TaskRow, agent: string, action: string): boolean {
  const principals = own(profile.rules, ruleName(profile, action)) ?? [];
  return principals.some((principal) => principal === 'member' || holdersOf(principal, task).includes(agent));
}

function requireMayAct(profile: Profile, task: TaskRow, agent: string, action: string, doing: string): void {
  if (mayAct(profile, task, agent, action)) return;
  const rule = ruleName(profile, action);
  const principals = own(profile.rules, rule) ?? [];
  const holders = [...new Set(principals.flatMap((principal) => holdersOf(principal, task)))];
  refuse(
    'not-allowed',
    `${agent} may not ${doing}: the rule "${rule}" of ${profile.name} allows ${principals.join(', ') || 'nobody'}.`,
    holders.length > 0
      ? `Ask ${holders.join(' or ')}, or send the message without that.`
      : 'Send the message without that.',
    { details: { rule, principals } },
  );
}

/** Whom a task's new state concerns: the requester, and those who can act next or can stop working. */
export function concernedBy(profile: Profile, task: TaskRow): string[] {
  if (profile.terminal.includes(task.state)) return [task.requester, ...task.assignees];
  const stateRules = Object.entries(profile.rules).filter(([action]) => action.startsWith('state:'));
  return [
    task.requester,
    ...stateRules.flatMap(([, principals]) => principals.flatMap((each) => holdersOf(each, task))),
  ];
}

function newTask({ id, position, author, time }: RuleContext, subject: string, state: string): TaskRow {
  return {
    id,
    position,
    subject,
    state,
    requester: author,
    assignees: [],
    roles: {},
    opened: time,
    changed: time,
    changedBy: id,
  };
}

function checkChanges({ rows, author }: RuleContext, record: MessageRecord, profile: Profile, before: TaskRow): void {
  const { state, assign, roles, grant } = record;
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
  }
  if (assign) requireMayAct(profile, before, author, 'assign', 'assign this work');
  if (roles) requireMayAct(profile, before, author, 'roles', 'give roles in this work');
  if (grant) requireMayAct(profile, before, author, 'grant', 'attach a grant to this work');
  for (const id of [...(assign ?? []), ...Object.keys(roles ?? {})]) requireMember(rows, id);
}

/** Opens or changes the work that a message belongs to, judged on that work as it stood before the message. */
export function applyToWork(
  context: RuleContext,
  record: MessageRecord,
  parent: MessageRow | undefined,
): Omit<Envelope, 'to'> {
  const { rows, author, id, time } = context;
  const { opens, to, state, assign, roles, grant } = record;
  if (!opens && !state && !assign && !roles && !grant) return { task: parent?.task };
  if (!opens && !parent?.task) {
    refuse(
      'not-a-task',
      'A state, assignee, role or grant needs a task.',
      'Open one with --task, or reply to a message of one.',
    );
  }
  const profile = profileOf(rows);
  const stored = !opens && parent?.task ? requireTask(rows, parent.task) : undefined;
  const before = stored ?? newTask(context, record.subject.slice(0, 200), profile.initial);
  checkChanges(context, record, profile, before);

  const assignees = assign ? [...new Set(assign)] : opens ? to.filter((each) => each !== EVERYONE) : before.assignees;
  const task: TaskRow = { ...before, assignees, roles: { ...before.roles, ...roles }, grant: grant ?? before.grant };
  if (state) Object.assign(task, { state, changed: time, changedBy: id });
  putTask(rows, task, stored);

  if (opens) signal(context, 'opened', task.id);
  if (assign || (opens && assignees.length > 0)) signal(context, 'assigned', task.id);
  if (task.state !== before.state) signal(context, `state.${task.state}`, task.id);
  const concerned = new Set([
    ...(assign ?? []),
    ...Object.keys(roles ?? {}),
    ...(state ? concernedBy(profile, task) : []),
  ]);
  const notified = [...concerned].filter((each) => each !== author && !to.includes(each) && isMember(rows, each));
  const kind = opens ? profile.opens : undefined;
  return {
    task: task.id,
    kind,
    state: opens ? task.state : state,
    assign: opens ? assignees : assign,
    roles,
    grant,
    notified,
  };
}
