import { shortId } from '../ids.ts';
import type { ReadRows, Rows } from '../replica.ts';
import { profileOf } from './profile.ts';
import { refuse } from './rule.ts';
import { at, ordinalOf } from './state.ts';
import { isFinal, putTask, requireTask, type TaskRow, taskAt } from './tasks.ts';

/** Work that ended undone while other work waited for it, and has not been retried. */
export const STALLING_TASKS = 'stalling/';
export const dependantsIndex = ({ position }: TaskRow): string => `${at('dependant/', position)}/`;

export const isDone = (rows: ReadRows, task: TaskRow): boolean => profileOf(rows).done.includes(task.state);

/** The task that stands for this one now: itself, or its last retry. */
function latestTry(rows: ReadRows, id: string): TaskRow {
  let task = requireTask(rows, id);
  while (task.successor) task = requireTask(rows, task.successor);
  return task;
}

export const blockersOf = (rows: ReadRows, task: TaskRow): TaskRow[] =>
  task.waits ? (task.after ?? []).map((id) => requireTask(rows, id)).filter((each) => !isDone(rows, each)) : [];

/** Those that still wait for a task. A task that is done has none. */
const dependantsOf = (rows: ReadRows, task: TaskRow): TaskRow[] =>
  rows.range({ prefix: dependantsIndex(task) }).flatMap(([key]) => taskAt(rows, ordinalOf(key)) ?? []);

export function requireUnblocked(rows: ReadRows, task: TaskRow): void {
  const blockers = blockersOf(rows, task);
  if (blockers.length === 0) return;
  const named = blockers.slice(0, 10).map(({ id, state }) => `${shortId(id)} (${state})`);
  const dead = blockers.find((each) => isFinal(rows, each));
  refuse(
    'blocked',
    `The task ${shortId(task.id)} waits for ${named.join(', ')}.`,
    dead ? `${dead.requester} can run \`retry ${shortId(dead.id)}\`.` : 'See `tasks --ready` for what can start now.',
    { details: { blockedBy: blockers.map(({ id }) => id) } },
  );
}

const markStalling = (rows: Rows, { position }: TaskRow): void => rows.put(at(STALLING_TASKS, position), position);

/** A new task can only name older ones, so the log never holds a cycle. */
export function waitFor(rows: Rows, position: number, ids: readonly string[]): Pick<TaskRow, 'after' | 'waits'> {
  const after = [...new Set(ids.map((id) => latestTry(rows, id).id))];
  const pending = after.map((id) => requireTask(rows, id)).filter((each) => !isDone(rows, each));
  for (const each of pending) {
    rows.put(at(dependantsIndex(each), position), 1);
    if (isFinal(rows, each)) markStalling(rows, each);
  }
  return after.length > 0 ? { after, waits: pending.length } : {};
}

/** For a task that has just ended. If it is done, returns the open tasks that waited for nothing else. */
export function settleDependants(rows: Rows, ended: TaskRow): TaskRow[] {
  const dependants = dependantsOf(rows, ended);
  if (!isDone(rows, ended)) {
    if (dependants.length > 0) markStalling(rows, ended);
    return [];
  }
  for (const dependant of dependants) {
    rows.delete(at(dependantsIndex(ended), dependant.position));
    putTask(rows, { ...dependant, waits: (dependant.waits ?? 1) - 1 }, dependant);
  }
  return dependants.filter((dependant) => dependant.waits === 1 && !isFinal(rows, dependant));
}

export function requireRetryable(rows: ReadRows, task: TaskRow): void {
  const id = shortId(task.id);
  if (task.successor) {
    const message = `The task ${id} was already retried as ${shortId(task.successor)}.`;
    refuse('retried', message, 'See `tasks --all`.', { kind: 'conflict', details: { successor: task.successor } });
  }
  if (isDone(rows, task)) refuse('task-done', `The task ${id} is ${task.state}.`, 'Open a new task for more work.');
  if (isFinal(rows, task)) return;
  const hint = task.claimable ? `To offer it again, run \`release ${id}\`.` : 'Reply to it, or end it first.';
  refuse('task-open', `The task ${id} is ${task.state}; only work that ended undone is retried.`, hint);
}

export function passDependants(rows: Rows, old: TaskRow, successor: TaskRow): void {
  putTask(rows, { ...old, successor: successor.id }, old);
  rows.delete(at(STALLING_TASKS, old.position));
  for (const dependant of dependantsOf(rows, old)) {
    rows.delete(at(dependantsIndex(old), dependant.position));
    rows.put(at(dependantsIndex(successor), dependant.position), 1);
    putTask(
      rows,
      { ...dependant, after: dependant.after?.map((id) => (id === old.id ? successor.id : id)) },
      dependant,
    );
  }
}
