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
}

export const TASKS = 'task/';
export const OPEN_TASKS = 'open/';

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

/** Every change to a task goes through here, which keeps the indexes true. */
export function putTask(rows: Rows, task: TaskRow, before: TaskRow | undefined): void {
  rows.put(at(TASKS, task.position), task);
  if (task.state === before?.state) return;
  const tally = { ...taskTally(rows) };
  tally[task.state] = (own(tally, task.state) ?? 0) + 1;
  if (before) tally[before.state] = (own(tally, before.state) ?? 0) - 1;
  rows.put('tally', tally);
  if (isFinal(rows, task)) rows.delete(at(OPEN_TASKS, task.position));
  else if (!before) rows.put(at(OPEN_TASKS, task.position), 1);
}
