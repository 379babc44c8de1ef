import { own } from '../ids.ts';
import type { ReadRows, Rows } from '../replica.ts';
import { findMessage } from './posts.ts';
import { profileOf } from './profile.ts';
import { positionOfId } from './records.ts';
import { refuse } from './rule.ts';
import { at } from './state.ts';

export interface TaskRow {
  id: string;
  position: number;
  subject: string;
  state: string;
  requester: string;
  /** The member to whom alone its opening message went. */
  givenTo?: string;
  assignees: string[];
  roles: Record<string, string>;
  grant?: string;
  /** Who has marked it as taken. */
  takenBy?: string[];
  opened: number;
  /** The time of its last change of state. */
  changed: number;
  /** The message that set its state. */
  changedBy: string;
  /** The position of that message. */
  changedAt: number;
  claimable?: true;
  claim?: Claim;
  /** Attempts that failed since someone last offered it. */
  failures?: number;
  after?: string[];
  /** How many of `after` are not done. */
  waits?: number;
  retries?: string;
  successor?: string;
  /** The assignee's last message with a patch. */
  patch?: string;
}

export interface Claim {
  id: string;
  agent: string;
  since: number;
  /** When it lapses. A claim that is made by hand does not. */
  until?: number;
}

export const TASKS = 'task/';
export const OPEN_TASKS = 'open/';
/** On offer and held by nobody. Work whose claim has lapsed is in `TIMED_CLAIMS` instead. */
export const READY_TASKS = 'ready/';
export const TIMED_CLAIMS = 'timed/';
/** In someone's hands, and neither blocked nor parked. Its claim may have lapsed. */
export const WORKING_TASKS = 'working/';
/** By the position at which they ended, which puts every finished task after those it waited for. */
export const ENDED_TASKS = 'ended/';
/** Open work that a member is assigned to, or has a label in. */
export const involvedIndex = (agent: string): string => `involved/${agent}/`;
/** By the position at which they reached the state. */
export const stateIndex = (state: string): string => `state/${state}/`;
/** Claimable work that is in an agent's hands: claimed, assigned, parked or handed in. */
export const claimsIndex = (agent: string): string => `claimed/${agent}/`;
/** What one member gave another, by the position of its last change of state. The prefix's `n/` row counts them. */
export const givenIndex = (requester: string, agent: string): string => `given/${requester}/${agent}/`;
export const countIn = (rows: ReadRows, index: string): number => rows.get(`n/${index}`) ?? 0;

export const taskAt = (rows: ReadRows, position: number): TaskRow | undefined => rows.get(at(TASKS, position));

/** The work that a message opens or belongs to. */
export function findTask(rows: ReadRows, messageId: string): TaskRow | undefined {
  const position = positionOfId(rows, messageId);
  const task = position === undefined ? undefined : taskAt(rows, position);
  if (task) return task;
  const opener = findMessage(rows, messageId)?.task;
  return opener && opener !== messageId ? findTask(rows, opener) : undefined;
}

export const requireTask = (rows: ReadRows, messageId: string): TaskRow =>
  findTask(rows, messageId) ??
  refuse('not-a-task', `${messageId.slice(0, 8)} is not part of any task.`, 'See `tasks`.');

export const isFinal = (rows: ReadRows, task: TaskRow): boolean => profileOf(rows).terminal.includes(task.state);

export function requireOpen(rows: ReadRows, task: TaskRow): void {
  if (!isFinal(rows, task)) return;
  refuse(
    'task-final',
    `The task ${task.id.slice(0, 8)} is ${task.state}, which is final.`,
    'Open a new task for more work.',
  );
}

/** How many tasks are in each state. */
export const taskTally = (rows: ReadRows): Record<string, number> => rows.get('tally') ?? {};

/** What keeps open work from being finished, whatever the profile calls its state. */
type Stage = 'parked' | 'waiting' | 'working' | 'ready' | 'unassigned';

export const stageTally = (rows: ReadRows): Record<Stage, number> =>
  rows.get('stages') ?? { parked: 0, waiting: 0, working: 0, ready: 0, unassigned: 0 };

function stageOf(rows: ReadRows, task: TaskRow): Stage | undefined {
  const { terminal, waiting } = profileOf(rows);
  if (terminal.includes(task.state)) return undefined;
  if (task.state === waiting) return 'parked';
  if (task.waits) return 'waiting';
  if (task.assignees.length > 0) return 'working';
  return task.claimable ? 'ready' : 'unassigned';
}

function indexKeys(task: TaskRow, stage: Stage | undefined): string[] {
  const { position, claim, givenTo } = task;
  const byChange = [stateIndex(task.state), givenTo && givenIndex(task.requester, givenTo), !stage && ENDED_TASKS];
  const changes = byChange.flatMap((index) => (index ? at(index, task.changedAt) : []));
  if (!stage) return changes;
  const indexes = [
    OPEN_TASKS,
    stage === 'ready' && READY_TASKS,
    stage === 'working' && WORKING_TASKS,
    stage === 'working' && claim?.until !== undefined && TIMED_CLAIMS,
    ...[...task.assignees, ...Object.keys(task.roles)].map(involvedIndex),
    ...(task.claimable ? task.assignees.map(claimsIndex) : []),
  ];
  return [...changes, ...indexes.flatMap((index) => (index ? at(index, position) : []))];
}

function moved(tally: Record<string, number>, from: string | undefined, to: string | undefined): typeof tally {
  const next = { ...tally };
  if (to) next[to] = (own(next, to) ?? 0) + 1;
  if (from) next[from] = (own(next, from) ?? 0) - 1;
  return next;
}

/** Every change to a task goes through here, which keeps the indexes true. */
export function putTask(rows: Rows, task: TaskRow, before: TaskRow | undefined): void {
  rows.put(at(TASKS, task.position), task);
  const [was, is] = [before && stageOf(rows, before), stageOf(rows, task)];
  const [had, has] = [before ? indexKeys(before, was) : [], indexKeys(task, is)];
  for (const key of had) if (!has.includes(key)) rows.delete(key);
  for (const key of has) if (!had.includes(key)) rows.put(key, task.position);
  const given = !before && task.givenTo && givenIndex(task.requester, task.givenTo);
  if (given) rows.put(`n/${given}`, countIn(rows, given) + 1);
  if (is !== was) rows.put('stages', moved(stageTally(rows), was, is));
  if (task.state !== before?.state) rows.put('tally', moved(taskTally(rows), before?.state, task.state));
}
