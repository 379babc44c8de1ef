import { isRingiError, isStoreError } from '../errors.ts';
import type { Change, Composing, NewRecord } from '../log/change.ts';
import { grantForTask, requireGrant } from '../rules/grants.ts';
import {
  findRun,
  haltOf,
  latestRunOf,
  RUNS,
  type RunRecord,
  type RunRow,
  requireRun,
  roomUsed,
  runAt,
  runMillis,
  type Settlement,
  taskRunsIndex,
} from '../rules/ledger.ts';
import { resolveId } from '../rules/records.ts';
import { requireTask } from '../rules/tasks.ts';
import { type Grant, toGrant, toUsage, type Usage } from '../views/decisions.ts';
import { positionsIn } from '../views/inbox.ts';
import { type Run, toRun } from '../views/runs.ts';
import { pageSize } from './mailbox.ts';
import type { Room } from './room.ts';

/**
 * - `host`: a preset's name, or `exec`.
 * - `grant`: by default the one that `task` has. Without either, the run counts against `dailyRuns`, 30 by default.
 * - `seconds`: the runner's own time limit. The grant's applies if it is smaller.
 * - `hop`: the least hop of what this seat sends from now on.
 */
export interface RunRequest extends RunRecord {
  /** Records that count together with the reservation or not at all, such as a claim. They follow it in the entry. */
  alongside?(run: { deadline: number }): readonly NewRecord[];
  /** Sees the grant that is about to be spent, if there is one, and may throw to reserve nothing. */
  vet?(grant: Grant | undefined): void;
}

/** Decides what to reserve on the room as it stands, again after every lost race. The run's id is `idOf(0)`. */
export type RunPlan = (composing: Composing) => RunRequest | undefined;

export interface Halt {
  since: string;
  reason: string;
}

export function reservationChange(plan: RunPlan, key?: string): Change {
  return {
    key,
    compose(composing): NewRecord[] {
      const request = plan(composing);
      if (!request) return [];
      const { rows, time } = composing;
      const { alongside, vet, ...record } = request;
      const task = record.task === undefined ? undefined : requireTask(rows, resolveId(rows, record.task, 'task')).id;
      const grant =
        record.grant === undefined
          ? task && grantForTask(rows, task, time)?.id
          : resolveId(rows, record.grant, 'grant');
      const funding = grant === undefined ? undefined : requireGrant(rows, grant);
      vet?.(funding && toGrant(funding, time));
      const deadline = time + runMillis(funding, record.seconds);
      return [{ type: 'run', ...record, task, grant }, ...(alongside?.({ deadline }) ?? [])];
    },
  };
}

/** The ledger. A refused reservation throws an error of kind `held`. */
export class Runs {
  readonly #room: Room;

  constructor(room: Room) {
    this.#room = room;
  }

  /** With a `key`, trying again after "outcome unknown" finds the reservation instead of making a second one. */
  reserve(request: RunRequest, options?: { key?: string }): Promise<Run>;
  reserve(plan: RunPlan, options?: { key?: string }): Promise<Run | undefined>;
  async reserve(plan: RunRequest | RunPlan, { key }: { key?: string } = {}): Promise<Run | undefined> {
    const { id } = await this.#room.write(reservationChange(typeof plan === 'function' ? plan : () => plan, key));
    return id === undefined ? undefined : this.get(id);
  }

  /** Returns false when the store could not take it: the settlement then waits on this machine for `flush`. */
  async settle(run: string, settlement: Settlement): Promise<boolean> {
    const { replica } = this.#room.log;
    const note = this.#unsent + run;
    try {
      await this.#room.write({
        compose: ({ rows }) => (findRun(rows, run)?.settled ? [] : [{ type: 'settle', run, ...settlement }]),
      });
    } catch (error) {
      const passing =
        isStoreError(error) || (isRingiError(error) && ['unreachable', 'alarm', 'conflict'].includes(error.kind));
      replica.transaction(() => (passing ? replica.notes.put(note, settlement) : replica.notes.delete(note)));
      if (passing) return false;
      throw error;
    }
    if (replica.notes.get(note)) replica.transaction(() => replica.notes.delete(note));
    return true;
  }

  async flush(): Promise<void> {
    const waiting = this.#room.log.replica.notes.range<Settlement>({ prefix: this.#unsent });
    await Promise.all(waiting.map(([note, settlement]) => this.settle(note.slice(this.#unsent.length), settlement)));
  }

  /** The newest, oldest first: 20 unless `limit` says otherwise, and 0 means all. */
  list({ task, limit }: { task?: string; limit?: number } = {}): Run[] {
    return this.#room.view((rows) => {
      const index = task === undefined ? RUNS : taskRunsIndex(requireTask(rows, resolveId(rows, task, 'task')).id);
      const positions = positionsIn(rows, index, { limit: limit === 0 ? undefined : pageSize(limit), reverse: true });
      return positions.reverse().flatMap((position) => this.#show(runAt(rows, position)) ?? []);
    });
  }

  get(id: string): Run {
    return this.#room.view((rows) => toRun(requireRun(rows, resolveId(rows, id, 'run')), this.#room.log.clock.now()));
  }

  latestOf(seat: string): Run | undefined {
    return this.#room.view((rows) => this.#show(latestRunOf(rows, seat)));
  }

  /** The grant that a run of this task would spend now. */
  grantFor(task: string): Grant | undefined {
    const now = this.#room.log.clock.now();
    const grant = this.#room.view((rows) =>
      grantForTask(rows, requireTask(rows, resolveId(rows, task, 'task')).id, now),
    );
    return grant && toGrant(grant, now);
  }

  /** What all the room's runs are charged. */
  total(): Usage {
    return toUsage(this.#room.view(roomUsed));
  }

  /** Ends every run in the room, and refuses new ones until `lift`. */
  async halt(reason?: string): Promise<void> {
    await this.#room.write({ compose: ({ rows }) => (haltOf(rows)?.halted ? [] : [{ type: 'halt', reason }]) });
  }

  async lift(): Promise<void> {
    await this.#room.write({ compose: ({ rows }) => (haltOf(rows)?.halted ? [{ type: 'halt', lift: true }] : []) });
  }

  halted(): Halt | undefined {
    const halt = this.#room.view(haltOf);
    return halt?.halted ? { since: new Date(halt.time).toISOString(), reason: halt.reason ?? '' } : undefined;
  }

  /** Whether a halt came after this run's reservation, lifted since or not. */
  haltedSince(run: Pick<Run, 'position'>): boolean {
    return (this.#room.view(haltOf)?.position ?? -1) > run.position;
  }

  get #unsent(): string {
    return `settlement/${this.#room.me}/`;
  }

  #show(row: RunRow | undefined): Run | undefined {
    return row && toRun(row, this.#room.log.clock.now());
  }
}
