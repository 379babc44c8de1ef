import { type Composing, EVERYONE, type Message, type NewRecord, OPERATOR, type Room, type Task } from '@ringi/core';
import { nextLapse, readyRows, type TaskRow } from '@ringi/core/internals';
import type { AgentRequest } from '../turns/reserved.ts';
import type { Job, RunSource } from '../watch/job.ts';
import { DEFAULT_MAX_HOP, hopLimit } from '../watch/mail.ts';
import { DEFAULT_MAX_FAILURES } from '../watch/watcher.ts';
import { attempt, type ClaimOptions } from './attempt.ts';

/** Ready tasks of one kind can all run, or none can: they share a grant, and are all within the hop limit or past it. */
interface Kind {
  grant: string | undefined;
  tooFar: boolean;
}

/** Turns claimable work into jobs, one task a run, with the claim in the same entry as the run's reservation. */
export class ClaimSource implements RunSource {
  readonly #room: Room;
  readonly #options: ClaimOptions;
  /** The last look at all ready work. It stands until the room changes or a claim lapses. */
  #known: { slot: number; until: number; jobs: Job[] } | undefined;

  constructor(room: Room, options: ClaimOptions) {
    this.#room = room;
    this.#options = options;
  }

  async start(): Promise<void> {
    const kept = await this.#options.workshop.salvage();
    if (kept.length === 0) return;
    const subject = `${this.#room.me} was interrupted. The unfinished work is kept on its machine.`;
    await this.#room.send({ to: [OPERATOR], subject, body: kept.slice(0, 100).join('\n') });
  }

  *jobs(): Iterable<Job> {
    const room = this.#room;
    const [{ slot }, now] = [room.head(), room.log.clock.now()];
    if (this.#known?.slot === slot && now < this.#known.until) return yield* this.#known.jobs;
    const jobs = new Map<string, Job>();
    const noted = (name: string, job: Job): Job => {
      jobs.set(name, job);
      return job;
    };
    for (const task of room.tasks.list({ heldBy: room.me })) {
      const cue = this.#cueFor(task);
      if (cue) yield noted(task.id, this.#resumeJob(task, cue));
    }
    for (const row of readyRows(room.log.replica.rows, now)) {
      const kind = this.#kindOf(row);
      const name = JSON.stringify(kind);
      if (kind && !jobs.has(name)) yield noted(name, this.#claimJob(row, kind));
    }
    const until = room.view((rows) => nextLapse(rows, now)) ?? Number.POSITIVE_INFINITY;
    this.#known = { slot, until, jobs: [...jobs.values()] };
  }

  /** A run on the task shows its whole thread. As mail it would be worked on outside the worktree, and unchecked. */
  covers({ id, task: taskId, position }: Message): boolean {
    const room = this.#room;
    const task = taskId === null ? undefined : room.tasks.get(taskId);
    if (!task?.claimable || task.claim?.until === null) return false;
    if (
      id === task.id ||
      room.runs.list({ task: task.id }).some((run) => run.seat === room.me && run.position > position)
    ) {
      return true;
    }
    return task.assignees.length === 0 ? !task.final && task.requester !== room.me : this.#isResting(task);
  }

  #accepts(agent: string): boolean {
    return agent === OPERATOR || (this.#options.acceptFrom?.includes(agent) ?? true);
  }

  #isTooFar({ from, hop }: Message): boolean {
    return from !== OPERATOR && hop >= (this.#options.maxHop ?? DEFAULT_MAX_HOP);
  }

  #kindOf({ id, requester, grant }: TaskRow): Kind | undefined {
    if (!this.#accepts(requester)) return undefined;
    return { grant, tooFar: requester !== OPERATOR && this.#isTooFar(this.#room.messages.get(id)) };
  }

  /** It is in this seat's hands, and was either assigned and not begun, or parked. */
  #isResting({ assignees, claim, state }: Task): boolean {
    const { initial, waiting } = this.#room.info().profile;
    return (
      assignees.includes(this.#room.me) &&
      (!claim || claim.lapsed) &&
      (state === waiting || (state === initial && !claim))
    );
  }

  /** The word that sets resting work going: someone else's, with none from this seat after it. */
  #cueFor(task: Task): Message | undefined {
    if (!this.#isResting(task) || task.blockedBy.length > 0) return undefined;
    const { me, messages } = this.#room;
    const last = messages
      .thread(task.id)
      .findLast((each) => each.task === task.id && (each.from === me || this.#accepts(each.from)));
    return last?.from === me ? undefined : last;
  }

  #claimJob(first: TaskRow, kind: Kind): Job {
    const opening = this.#room.messages.get(first.id);
    return this.#job(opening, false, ({ rows, time }) => {
      // After a lost race, the next task of the same kind does as well.
      for (const row of readyRows(rows, time)) {
        if (JSON.stringify(this.#kindOf(row)) === JSON.stringify(kind))
          return this.#request(this.#room.messages.get(row.id), []);
      }
      return undefined;
    });
  }

  #resumeJob({ id }: Task, cue: Message): Job {
    const release = { type: 'message', to: [EVERYONE], subject: 'Taken up', re: id, release: 'free' };
    return this.#job(cue, true, () => {
      const task = this.#room.tasks.get(id);
      return !task.final && this.#cueFor(task) ? this.#request(cue, [release]) : undefined;
    });
  }

  #request(cue: Message, before: NewRecord[]): AgentRequest {
    if (this.#isTooFar(cue)) throw hopLimit(this.#room.me, this.#options.maxHop ?? DEFAULT_MAX_HOP);
    const task = cue.task as string;
    return {
      task,
      messages: [cue.id],
      hop: cue.hop + 1,
      alongside: ({ deadline }) => [...before, { type: 'claim', task, until: deadline }],
    };
  }

  #job(cue: Message, resumed: boolean, plan: (composing: Composing) => AgentRequest | undefined): Job {
    return {
      messages: [cue],
      plan,
      perform: (scope) => attempt(this.#room, scope, this.#options, resumed),
      // One task that always fails must not end the night for the others.
      patience: Math.max(DEFAULT_MAX_FAILURES, this.#options.attempts + 1),
    };
  }
}
