import { type Message, type Profile, RingiError, type Room, type Task } from '@ringi/core';
import type { Context } from '../operations/context.ts';
import { usageError } from '../operations/input.ts';
import { byPosition, type PageInput, pageOf } from './paging.ts';

export interface TasksResult {
  tasks: Task[];
  next?: number;
  /** How many more there are. With `ready` or `after` they are not counted: it is 1 if there are any. */
  rest: number;
}

export function countTasks(room: Room, all = false): number {
  const { terminal } = room.info().profile;
  return Object.entries(room.tasks.tally()).reduce(
    (sum, [state, count]) => (all || !terminal.includes(state) ? sum + count : sum),
    0,
  );
}

export async function tasks(
  context: Context,
  { limit = 100, ...query }: PageInput & { all?: boolean; ready?: boolean },
): Promise<TasksResult> {
  const room = await context.room();
  const [tasks, next] = pageOf(limit, (limit) => room.tasks.list({ ...query, limit }), byPosition);
  if (next === undefined) return { tasks, rest: 0 };
  const counted = !query.ready && query.after === undefined;
  return { tasks, next, rest: counted ? countTasks(room, query.all) - tasks.length : 1 };
}

export async function take(context: Context, { task }: { task: string }): Promise<{ task: Task }> {
  return { task: await (await context.roomToWrite()).tasks.take(task) };
}

export interface Claimed {
  task: Task;
  /** What opened the task, so that the claimant can start without a second call. */
  message: Message;
}

export async function claim(context: Context, { task: id, next }: { task?: string; next?: boolean }): Promise<Claimed> {
  if ((id === undefined) === !next) throw usageError('claim takes a task or --next.', 'Give one of the two.');
  const room = await context.roomToWrite();
  const task = await (id === undefined ? room.tasks.claimNext() : room.tasks.claim(id));
  if (task) return { task, message: room.messages.get(task.id) };
  const open = countTasks(room);
  throw new RingiError('nothing-ready', 'No task is ready to be claimed.', {
    hint: open > 0 ? `\`tasks\` shows who holds the open work, and what it waits for.` : 'There is no open work.',
    details: { open },
  });
}

export async function release(
  context: Context,
  { task, ...options }: { task: string; reason?: string; force?: boolean },
): Promise<{ task: Task }> {
  return { task: await (await context.room()).tasks.release(task, options) };
}

export async function retry(
  context: Context,
  { task, ...options }: { task: string; note?: string; grant?: string },
): Promise<{ task: Task }> {
  return { task: await (await context.room()).tasks.retry(task, options) };
}

export async function profile(context: Context): Promise<Profile> {
  return (await context.room()).info().profile;
}
