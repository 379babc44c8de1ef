import type { ReadRows } from '../replica.ts';
import { hasLapsed } from '../rules/claims.ts';
import { blockersOf, isDone } from '../rules/dependencies.ts';
import { messageAt } from '../rules/posts.ts';
import { profileOf } from '../rules/profile.ts';
import { past, valuesOf } from '../rules/state.ts';
import {
  claimsIndex,
  ENDED_TASKS,
  involvedIndex,
  isFinal,
  OPEN_TASKS,
  READY_TASKS,
  TASKS,
  type TaskRow,
  TIMED_CLAIMS,
  taskAt,
} from '../rules/tasks.ts';
import { positionsIn } from './inbox.ts';
import { splitSubject } from './plain-text.ts';

export interface Task {
  id: string;
  position: number;
  /** For a task sent without one, the first line of its body. Empty if it is private. */
  subject: string;
  state: string;
  /** Its state is terminal. */
  final: boolean;
  /** Its state is one of those that release its dependants. */
  done: boolean;
  requester: string;
  assignees: string[];
  roles: Record<string, string>;
  grant: string | null;
  takenBy: string[];
  opened: string;
  changed: string;
  /** The message that set its state. */
  changedBy: string;
  /** The position of that message. */
  changedAt: number;
  after: string[];
  /** Those of `after` that are not done. */
  blockedBy: string[];
  claimable: boolean;
  /** Any member can claim it now. */
  ready: boolean;
  /** `until` is null for a claim made by hand, which does not lapse. */
  claim: { id: string; agent: string; since: string; until: string | null; lapsed: boolean } | null;
  /** Attempts that failed since it was last offered. */
  failures: number;
  /** The task whose place it took, and the one that took its place. */
  retries: string | null;
  successor: string | null;
  /** The message that holds its result as a patch. */
  patch: string | null;
}

const iso = (time: number): string => new Date(time).toISOString();

function standInSubject(rows: ReadRows, position: number): string {
  const opening = messageAt(rows, position);
  if (!opening || opening.private) return '';
  return splitSubject(opening.body ?? '')[0].slice(0, 200) || '(no subject)';
}

export function toTask(rows: ReadRows, row: TaskRow, now: number): Task {
  const { id, position, subject, state, requester, assignees, roles, changedBy, claim } = row;
  const final = isFinal(rows, row);
  const lapsed = hasLapsed(row, now);
  const offered = row.claimable === true && !final && !row.waits && state !== profileOf(rows).waiting;
  return {
    id,
    position,
    subject: subject || standInSubject(rows, position),
    state,
    final,
    done: final && isDone(rows, row),
    requester,
    assignees: lapsed ? [] : assignees,
    roles,
    grant: row.grant ?? null,
    takenBy: row.takenBy ?? [],
    opened: iso(row.opened),
    changed: iso(row.changed),
    changedBy,
    changedAt: row.changedAt,
    after: row.after ?? [],
    blockedBy: blockersOf(rows, row).map((blocker) => blocker.id),
    claimable: row.claimable === true,
    ready: offered && (lapsed || assignees.length === 0),
    claim: claim ? { ...claim, since: iso(claim.since), until: claim.until ? iso(claim.until) : null, lapsed } : null,
    failures: row.failures ?? 0,
    retries: row.retries ?? null,
    successor: row.successor ?? null,
    patch: row.patch ?? null,
  };
}

export interface TaskQuery {
  /** Finished work too. */
  all?: boolean;
  /** Only work that can be claimed now. */
  ready?: boolean;
  /** Only open, claimable work that is in this member's hands. */
  heldBy?: string;
  /** Only open work that this member is assigned to, or has a label in. */
  involving?: string;
  /** Starts past this position. */
  after?: number;
  limit?: number;
}

export const tasksAt = (rows: ReadRows, positions: number[]): TaskRow[] =>
  positions.flatMap((position) => taskAt(rows, position) ?? []);

/** The last entries of an index of tasks, last first. */
export const newestRows = (rows: ReadRows, index: string, limit: number, before?: number): TaskRow[] =>
  tasksAt(rows, valuesOf(rows.range<number>({ prefix: index, after: past(index, before), limit, reverse: true })));

/** Oldest first. */
export function taskRows(rows: ReadRows, query: TaskQuery, now: number): TaskRow[] {
  const { all, ready, heldBy, involving, after, limit } = query;
  if (ready) {
    const free = tasksAt(rows, positionsIn(rows, READY_TASKS, { after, limit }));
    const lapsed = tasksAt(rows, positionsIn(rows, TIMED_CLAIMS, { after })).filter((task) => hasLapsed(task, now));
    return [...free, ...lapsed].sort((a, b) => a.position - b.position).slice(0, limit);
  }
  if (all) return valuesOf(rows.range<TaskRow>({ prefix: TASKS, after: past(TASKS, after), limit }));
  const index = heldBy ? claimsIndex(heldBy) : involving ? involvedIndex(involving) : OPEN_TASKS;
  return tasksAt(rows, positionsIn(rows, index, { after, limit }));
}

/** Work that can be claimed now, oldest first, read only as far as the caller goes. */
export function* readyRows(rows: ReadRows, now: number): Generator<TaskRow> {
  for (let after: number | undefined, limit = 1; ; limit *= 4) {
    const page = taskRows(rows, { ready: true, after, limit }, now);
    yield* page;
    if (page.length < limit) return;
    after = page.at(-1)?.position;
  }
}

/** When the next claim that is still running lapses. */
export function nextLapse(rows: ReadRows, now: number): number | undefined {
  const deadlines = tasksAt(rows, positionsIn(rows, TIMED_CLAIMS, {})).map(({ claim }) => claim?.until ?? 0);
  return deadlines.filter((until) => until > now).sort((a, b) => a - b)[0];
}

/** In the order in which it ended. */
export const endedRows = (rows: ReadRows): TaskRow[] =>
  tasksAt(rows, valuesOf(rows.range<number>({ prefix: ENDED_TASKS })));
