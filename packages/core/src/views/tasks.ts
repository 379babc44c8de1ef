import type { ReadRows } from '../replica.ts';
import { past, valuesOf } from '../rules/state.ts';
import { isFinal, OPEN_TASKS, TASKS, type TaskRow, taskAt } from '../rules/tasks.ts';
import { positionsIn } from './inbox.ts';

export interface Task {
  id: string;
  position: number;
  subject: string;
  state: string;
  /** Its state is terminal. */
  final: boolean;
  requester: string;
  assignees: string[];
  roles: Record<string, string>;
  grant: string | null;
  takenBy: string[];
  opened: string;
  changed: string;
  /** The message that set its state. */
  changedBy: string;
}

export function toTask(rows: ReadRows, row: TaskRow): Task {
  const { id, position, subject, state, requester, assignees, roles, grant = null, takenBy = [], changedBy } = row;
  const [opened, changed] = [new Date(row.opened).toISOString(), new Date(row.changed).toISOString()];
  return {
    id,
    position,
    subject,
    state,
    final: isFinal(rows, row),
    requester,
    assignees,
    roles,
    grant,
    takenBy,
    opened,
    changed,
    changedBy,
  };
}

export interface TaskQuery {
  /** Finished work too. */
  all?: boolean;
  /** Starts past this position. */
  after?: number;
  limit?: number;
}

/** Oldest first. */
export function taskRows(rows: ReadRows, { all, after, limit }: TaskQuery): TaskRow[] {
  if (all) return valuesOf(rows.range<TaskRow>({ prefix: TASKS, after: past(TASKS, after), limit }));
  return positionsIn(rows, OPEN_TASKS, { after, limit }).flatMap((position) => taskAt(rows, position) ?? []);
}
