import type { ReadRows } from '../replica.ts';
import { hasLapsed } from '../rules/claims.ts';
import { dependantsIndex, STALLING_TASKS } from '../rules/dependencies.ts';
import { profileOf } from '../rules/profile.ts';
import { valuesOf } from '../rules/state.ts';
import { isFinal, stageTally, stateIndex, type TaskRow, TIMED_CLAIMS, WORKING_TASKS } from '../rules/tasks.ts';
import { positionsIn } from './inbox.ts';
import { newestRows, type Task, taskRows, tasksAt, toTask } from './tasks.ts';

/** Counts that no index holds are made by reading tasks, and stop here. */
export const OVERVIEW_COUNTED = 1000;
const LISTED = 50;
const CAUSES_LISTED = 5;
const PAGE = 100;

/** Where the work stands, at a cost that does not grow with the room. Each list holds up to 50 tasks. */
export interface Overview {
  parked: Task[];
  /** Ended undone and not retried: in the period, or earlier if work still waits for it. */
  failed: Task[];
  /** `stuckOn` is the failed or parked work that it waits for, directly or not. */
  blocked: (Task & { stuckOn: string[] })[];
  working: Task[];
  ready: Task[];
  /** In the period. */
  done: Task[];
  /**
   * `failed`, `blocked` and `done` stop at 1,000. `unassigned` work is not claimable and has nobody on it; `queued`
   * work waits for other work and is not counted as blocked.
   */
  counts: Record<'parked' | 'failed' | 'blocked' | 'working' | 'ready' | 'unassigned' | 'queued' | 'done', number>;
}

function reachedSince(rows: ReadRows, states: string[], since: number, wanted = (_: TaskRow) => true): TaskRow[] {
  return states.flatMap((state) => {
    const found: TaskRow[] = [];
    for (let after: string | undefined, read = 0; read < OVERVIEW_COUNTED; read += PAGE) {
      const page = rows.range<number>({ prefix: stateIndex(state), after, limit: PAGE, reverse: true });
      // Clocks differ between machines, so one old task does not end the search; a whole page of them does.
      const recent = tasksAt(rows, valuesOf(page)).filter((task) => task.changed >= since);
      if (recent.length === 0) break;
      found.push(...recent.filter(wanted));
      after = page.at(-1)?.[0];
    }
    return found;
  });
}

const openDependants = (rows: ReadRows, task: TaskRow): TaskRow[] =>
  tasksAt(rows, positionsIn(rows, dependantsIndex(task), { limit: OVERVIEW_COUNTED })).filter(
    (dependant) => !isFinal(rows, dependant),
  );

/** The open tasks that cannot go on without someone's help, each with the tasks that need that help. */
function stuckBehind(rows: ReadRows, causes: TaskRow[]): Map<string, { task: TaskRow; stuckOn: string[] }> {
  const { waiting } = profileOf(rows);
  const stuck = new Map<string, { task: TaskRow; stuckOn: string[] }>();
  for (const cause of causes) {
    const reached = [cause];
    for (const from of reached) {
      for (const task of openDependants(rows, from)) {
        const known = stuck.get(task.id) ?? { task, stuckOn: [] };
        // Parked work is a cause of its own.
        if (task.state === waiting || known.stuckOn.length === CAUSES_LISTED || known.stuckOn.includes(cause.id))
          continue;
        known.stuckOn.push(cause.id);
        if (stuck.set(task.id, known).size === OVERVIEW_COUNTED) return stuck;
        reached.push(task);
      }
    }
  }
  return stuck;
}

const inOrderOfChange = (tasks: TaskRow[]): TaskRow[] =>
  [...new Map(tasks.map((task) => [task.id, task])).values()]
    .sort((a, b) => a.changedAt - b.changedAt)
    .slice(-OVERVIEW_COUNTED);

export function overviewOf(rows: ReadRows, since: number, now: number): Overview {
  const { waiting, terminal, done: doneStates } = profileOf(rows);
  const undone = terminal.filter((state) => !doneStates.includes(state));
  const parked = waiting ? newestRows(rows, stateIndex(waiting), OVERVIEW_COUNTED).reverse() : [];
  const failed = inOrderOfChange([
    ...newestRows(rows, STALLING_TASKS, OVERVIEW_COUNTED).filter((task) => openDependants(rows, task).length > 0),
    ...reachedSince(rows, undone, since, (task) => !task.successor),
  ]);
  const done = inOrderOfChange(reachedSince(rows, doneStates, since));
  const stuck = [...stuckBehind(rows, [...failed, ...parked]).values()];
  const lapsed = tasksAt(rows, positionsIn(rows, TIMED_CLAIMS, {})).filter((task) => hasLapsed(task, now)).length;
  const working = tasksAt(rows, positionsIn(rows, WORKING_TASKS, { limit: LISTED + lapsed }));
  const stages = stageTally(rows);
  const list = (tasks: TaskRow[]): Task[] => tasks.slice(0, LISTED).map((task) => toTask(rows, task, now));
  return {
    parked: list(parked),
    failed: list(failed),
    blocked: stuck.slice(0, LISTED).map(({ task, stuckOn }) => ({ ...toTask(rows, task, now), stuckOn })),
    working: list(working.filter((task) => !hasLapsed(task, now))),
    ready: list(taskRows(rows, { ready: true, limit: LISTED }, now)),
    done: list(done),
    counts: {
      parked: stages.parked,
      failed: failed.length,
      blocked: stuck.length,
      working: stages.working - lapsed,
      ready: stages.ready + lapsed,
      unassigned: stages.unassigned,
      queued: stages.waiting - stuck.length,
      done: done.length,
    },
  };
}
