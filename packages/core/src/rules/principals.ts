import { own } from '../ids.ts';
import type { Profile } from './profile.ts';
import { refuse } from './rule.ts';
import type { TaskRow } from './tasks.ts';

type Parties = Pick<TaskRow, 'requester' | 'assignees' | 'roles' | 'state'>;

/** The members that a principal stands for. `member` is everyone, so it names nobody. */
function holdersOf(principal: string, task: Parties): string[] {
  if (principal === 'requester') return [task.requester];
  if (principal === 'assignee') return task.assignees;
  if (principal.startsWith('agent:')) return [principal.slice('agent:'.length)];
  return Object.keys(task.roles).filter((id) => `role:${task.roles[id]}` === principal);
}

const ruleName = (profile: Profile, action: string): string =>
  action.startsWith('state:') && !own(profile.rules, action) ? 'state:*' : action;

/** `action` is `assign`, `roles`, `grant` or `state:<state>`. */
export function mayAct(profile: Profile, task: Parties, agent: string, action: string): boolean {
  const principals = own(profile.rules, ruleName(profile, action)) ?? [];
  return principals.some((principal) => principal === 'member' || holdersOf(principal, task).includes(agent));
}

export function requireMayAct(profile: Profile, task: Parties, agent: string, action: string, doing: string): void {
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
export function concernedBy(profile: Profile, task: Parties): string[] {
  if (profile.terminal.includes(task.state)) return [task.requester, ...task.assignees];
  const stateRules = Object.entries(profile.rules).filter(([action]) => action.startsWith('state:'));
  return [
    task.requester,
    ...stateRules.flatMap(([, principals]) => principals.flatMap((each) => holdersOf(each, task))),
  ];
}
