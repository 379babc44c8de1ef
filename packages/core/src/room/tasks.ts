import { EVERYONE, OPERATOR, shortId } from '../ids.ts';
import type { NewRecord } from '../log/change.ts';
import type { ReadRows } from '../replica.ts';
import { hasLapsed } from '../rules/claims.ts';
import { requireRetryable } from '../rules/dependencies.ts';
import { isMember } from '../rules/members.ts';
import { profileOf } from '../rules/profile.ts';
import { resolveId } from '../rules/records.ts';
import { refuse } from '../rules/rule.ts';
import {
  countIn,
  findTask,
  givenIndex,
  involvedIndex,
  isFinal,
  requireTask,
  stateIndex,
  type TaskRow,
  taskTally,
} from '../rules/tasks.ts';
import { type Overview, overviewOf } from '../views/overview.ts';
import { endedRows, newestRows, readyRows, type Task, type TaskQuery, taskRows, toTask } from '../views/tasks.ts';
import { messageChange, stageDraft, type WorkDraft } from './draft.ts';
import { releaseFiles } from './files.ts';
import type { Room } from './room.ts';

const rowOf = (rows: ReadRows, id: string): TaskRow => requireTask(rows, resolveId(rows, id, 'task'));

/** The room's work. A task is named by the id of any of its messages, or a prefix of one. */
export class Tasks {
  readonly #room: Room;

  constructor(room: Room) {
    this.#room = room;
  }

  /** Open work unless `all` or `ready`, oldest first. */
  list(query: TaskQuery = {}): Task[] {
    return this.#show((rows, now) => taskRows(rows, query, now));
  }

  get(id: string): Task {
    return this.#show((rows) => [rowOf(rows, id)])[0] as Task;
  }

  /** The tasks that reached a state last, newest first. */
  inState(state: string, limit: number): Task[] {
    return this.#show((rows) => newestRows(rows, stateIndex(state), limit));
  }

  /** Work that this member sent to that one alone, latest change of state first. `before` is a `changedAt`. */
  givenTo(agent: string, limit: number, before?: number): Task[] {
    return this.#show((rows) => newestRows(rows, givenIndex(this.#room.me, agent), limit, before));
  }

  countGivenTo(agent: string): number {
    return this.#room.view((rows) => countIn(rows, givenIndex(this.#room.me, agent)));
  }

  /** Open work that the operator is assigned to or has a label in, newest first. */
  forOperator(limit: number): Task[] {
    return this.#show((rows) => newestRows(rows, involvedIndex(OPERATOR), limit));
  }

  /** Work that has ended, in the order in which it did: a task that is done comes after all that it waited for. */
  ended(): Task[] {
    return this.#show(endedRows);
  }

  /** What needs help, what is under way and to come, and what has ended since a time. */
  overview(since: number): Overview {
    return this.#room.view((rows) => overviewOf(rows, since, this.#room.log.clock.now()));
  }

  /** All that a task waited for, directly or not, in the order in which their states were last set. */
  ancestors(id: string): Task[] {
    return this.#show((rows) => {
      const ids = new Set(rowOf(rows, id).after);
      const found: TaskRow[] = [];
      for (const each of ids) {
        found.push(requireTask(rows, each));
        for (const next of found.at(-1)?.after ?? []) ids.add(next);
      }
      return found.sort((a, b) => a.changedAt - b.changedAt);
    });
  }

  /** How many tasks are in each state. */
  tally(): Record<string, number> {
    return this.#room.view(taskTally);
  }

  /** A mark that others see. It changes no state and excludes nobody. */
  async take(id: string): Promise<Task> {
    await this.#room.write({
      compose: ({ rows }): NewRecord[] => {
        const task = rowOf(rows, id);
        return task.takenBy?.includes(this.#room.me) ? [] : [{ type: 'take', task: task.id }];
      },
    });
    return this.get(id);
  }

  /** Makes this member the one assignee of claimable work, or fails with who is. */
  async claim(id: string): Promise<Task> {
    await this.#room.write({
      compose: ({ rows, time }): NewRecord[] => {
        const task = rowOf(rows, id);
        const held = task.claim?.agent === this.#room.me && !hasLapsed(task, time);
        return held ? [] : [{ type: 'claim', task: task.id }];
      },
    });
    return this.get(id);
  }

  /** Claims the oldest ready task, moving on to the next whenever another member is faster. */
  async claimNext(): Promise<Task | undefined> {
    let task: string | undefined;
    await this.#room.write({
      compose: ({ rows, time }): NewRecord[] => {
        task = readyRows(rows, time).next().value?.id;
        return task ? [{ type: 'claim', task }] : [];
      },
    });
    return task === undefined ? undefined : this.get(task);
  }

  /** Offers claimed or parked work again. Taking it from someone who is working on it needs `force`. */
  async release(id: string, { reason, force }: { reason?: string; force?: boolean } = {}): Promise<Task> {
    await this.report({ subject: reason || 'Released', re: this.get(id).id, release: 'free' }, (rows, time) => {
      const task = rowOf(rows, id);
      const working = !hasLapsed(task, time) && task.state !== profileOf(rows).waiting && !isFinal(rows, task);
      const [holder] = task.assignees;
      if (force || !working || !task.claimable || !holder || task.assignees.includes(this.#room.me)) return;
      refuse(
        'claimed',
        `${holder} is working on ${shortId(task.id)}.`,
        'Its requester can take it back with --force.',
        {
          kind: 'conflict',
          details: { task: task.id, holder },
        },
      );
    });
    return this.get(id);
  }

  /** Opens work that ended undone once more, as a new task for which its dependants now wait. */
  async retry(id: string, { note, grant }: { note?: string; grant?: string } = {}): Promise<Task> {
    const { messages } = this.#room;
    const old = this.#room.view((rows) => rowOf(rows, id));
    this.#room.view((rows) => requireRetryable(rows, old));
    const { subject, body, intent, data, files, to, private: privacy } = messages.get(old.id);
    if (privacy === 'hidden') refuse('private', 'That task is private to others.', `Ask ${old.requester} to retry it.`);
    const present = (ids: string[]): string[] => this.#room.view((rows) => ids.filter((each) => isMember(rows, each)));
    const roles = present(Object.keys(old.roles)).map((agent) => [agent, old.roles[agent]]);
    const assignees = old.claimable ? [] : present(old.assignees);
    const recipients = assignees.length > 0 ? assignees : present(to);
    const successor = await this.report({
      subject,
      body: [body, note].filter(Boolean).join('\n\n'),
      intent,
      data,
      files: await Promise.all(files.map(async ({ path }) => ({ path, bytes: await messages.file(old.id, path) }))),
      to: recipients.length > 0 ? recipients : [EVERYONE],
      private: privacy !== undefined,
      re: old.id,
      retries: old.id,
      task: true,
      claimable: old.claimable,
      roles: Object.fromEntries(roles),
      grant: grant ?? old.grant,
    });
    return this.get(successor);
  }

  /** Sends a message whose verdict the caller needs now, so it is never queued. Returns its id. */
  async report(draft: WorkDraft, check?: (rows: ReadRows, time: number) => void): Promise<string> {
    const { log, author } = this.#room;
    const staged = stageDraft(log, draft);
    const change = messageChange(staged, author);
    try {
      const { id = '' } = await this.#room.write({
        ...change,
        compose: (composing): NewRecord[] => {
          check?.(composing.rows, composing.time);
          return change.compose(composing);
        },
      });
      return id;
    } finally {
      releaseFiles(log, staged.files);
    }
  }

  #show(select: (rows: ReadRows, now: number) => TaskRow[]): Task[] {
    const now = this.#room.log.clock.now();
    return this.#room.view((rows) => select(rows, now).map((row) => toTask(rows, row, now)));
  }
}

/** The work that a message opens or belongs to, as it stands now. */
export function taskOf(room: Room, message: string | { id: string }): Task | undefined {
  return room.view((rows) => {
    const task = findTask(rows, resolveId(rows, typeof message === 'string' ? message : message.id));
    return task && toTask(rows, task, room.log.clock.now());
  });
}
