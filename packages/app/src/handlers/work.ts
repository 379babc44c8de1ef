import type { Profile, Room, Task } from '@ringi/core';
import type { Context } from '../operations/context.ts';

export interface TasksResult {
  tasks: Task[];
  /** How many are not listed. */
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
  { all, limit = 100, after }: { all?: boolean; limit?: number; after?: number },
): Promise<TasksResult> {
  const room = await context.room();
  const listed = room.tasks.list({ all, after, limit: limit || undefined });
  return { tasks: listed, rest: Math.max(0, countTasks(room, all) - listed.length) };
}

export async function take(context: Context, { task }: { task: string }): Promise<{ task: Task }> {
  return { task: await (await context.roomToWrite()).tasks.take(task) };
}

export async function profile(context: Context): Promise<Profile> {
  return (await context.room()).info().profile;
}
