import type { NewRecord } from '../log/change.ts';
import { resolveId } from '../rules/records.ts';
import { findTask, requireTask, taskTally } from '../rules/tasks.ts';
import { type Task, type TaskQuery, taskRows, toTask } from '../views/tasks.ts';
import type { Room } from './room.ts';

/** The room's work. A task is named by the id of any of its messages, or a prefix of one. */
export class Tasks {
  readonly #room: Room;

  constructor(room: Room) {
    this.#room = room;
  }

  /** Open work unless `all`, oldest first. */
  list(query: TaskQuery = {}): Task[] {
    return this.#room.view((rows) => taskRows(rows, query).map((row) => toTask(rows, row)));
  }

  get(id: string): Task {
    return this.#room.view((rows) => toTask(rows, requireTask(rows, resolveId(rows, id, 'task'))));
  }

  /** How many tasks are in each state. */
  tally(): Record<string, number> {
    return this.#room.view(taskTally);
  }

  /** A mark that others see. It changes no state and excludes nobody. */
  async take(id: string): Promise<Task> {
    await this.#room.write({
      compose: ({ rows }): NewRecord[] => {
        const task = requireTask(rows, resolveId(rows, id, 'task'));
        return task.takenBy?.includes(this.#room.me) ? [] : [{ type: 'take', task: task.id }];
      },
    });
    return this.get(id);
  }
}

/** The work that a message opens or belongs to, as it stands now. */
export function taskOf(room: Room, message: string | { id: string }): Task | undefined {
  return room.view((rows) => {
    const task = findTask(rows, resolveId(rows, typeof message === 'string' ? message : message.id));
    return task && toTask(rows, task);
  });
}
