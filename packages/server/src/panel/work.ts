import type { Room, Task } from '@ringi/core';
import { own } from '@ringi/core/internals';

const COLUMN = { usual: 25, most: 400 };
const GRAPH = { tasks: 120, lookedAt: 300 };

export interface Column {
  state: string;
  count: number;
  /** Those that reached the state last, newest first. */
  tasks: Task[];
}

export interface Graph {
  /** Those that wait for another or are waited for, oldest first. */
  tasks: Task[];
  /** Whether the room may have such tasks that are not here. */
  partial: boolean;
}

export function work(room: Room, { limit = COLUMN.usual }: { limit?: number }): { columns: Column[]; atMost: boolean } {
  const tally = room.tasks.tally();
  const columns = room.info().profile.states.map((state) => ({
    state,
    count: own(tally, state) ?? 0,
    tasks: room.tasks.inState(state, Math.min(limit, COLUMN.most)),
  }));
  return { columns, atMost: limit >= COLUMN.most };
}

/** Starts from the tasks that changed last, open ones first, and follows what they wait for. */
export function graph(room: Room): Graph {
  const { columns } = work(room, { limit: GRAPH.lookedAt });
  const waiters = columns
    .flatMap(({ tasks }) => tasks.filter(({ after }) => after.length > 0))
    .sort((a, b) => Number(a.final) - Number(b.final) || b.changed.localeCompare(a.changed));
  const found = new Map<string, Task>();
  const finish = (partial: boolean): Graph => ({
    tasks: [...found.values()].sort((a, b) => a.position - b.position),
    partial,
  });
  for (const waiter of waiters) {
    const ids = new Set([waiter.id]);
    for (const id of ids) {
      if (found.has(id)) continue;
      if (found.size === GRAPH.tasks) return finish(true);
      const task = room.tasks.get(id);
      found.set(id, task);
      for (const next of task.after) ids.add(next);
    }
  }
  return finish(columns.some(({ count, tasks }) => count > tasks.length));
}
