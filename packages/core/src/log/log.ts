import { isStoreError, RingiError } from '../errors.ts';
import { oneAtATime } from '../one-at-a-time.ts';
import type { Head, ReadRows, Replica } from '../replica.ts';
import { findRoomState } from '../rules/state.ts';
import type { Store } from '../store.ts';
import {
  type Anchor,
  acceptBatch,
  CHECKPOINT_NOTE,
  type Checkpoint,
  checkBatch,
  rebuildRows,
  slotAt,
} from './accept.ts';
import {
  type Alarm,
  alarmError,
  divergedAlarm,
  invitationAlarm,
  noteAlarm,
  notedAlarm,
  rollbackAlarm,
  standingAlarms,
  vanishedAlarm,
} from './alarms.ts';
import { Appender } from './appender.ts';
import { fetchWanted } from './attachments.ts';
import { type Clock, systemClock } from './clock.ts';
import { NO_HASH, sameSlot } from './hash.ts';
import { exclusions } from './judge.ts';
import { despiteHiccups } from './retry.ts';
import { RoomKeys } from './room-keys.ts';

export interface LogOptions {
  /** The log's name in the store. */
  name: string;
  anchor: Anchor;
  store: Store;
  replica: Replica;
  clock?: Clock;
  /** How often to ask the store for news when waiting. A store with `changed` wakes its readers sooner. */
  pollMs?: number;
  /** Downloads an attachment only when someone asks for it. */
  lazyFiles?: boolean;
}

const DEFAULT_POLL_MS = 2000;

/** One log as this machine knows it: a store that is never trusted, and the replica of what was accepted from it. */
export class Log {
  readonly name: string;
  readonly anchor: Anchor;
  readonly store: Store;
  readonly replica: Replica;
  readonly clock: Clock;
  readonly keys: RoomKeys;
  readonly appender: Appender = new Appender(this);
  readonly #pollMs: number;
  readonly #lazyFiles: boolean;
  readonly #sync = oneAtATime(() => this.#catchUp());
  #mayWantBlobs = true;

  constructor(options: LogOptions) {
    this.name = options.name;
    this.anchor = options.anchor;
    this.store = options.store;
    this.replica = options.replica;
    this.clock = options.clock ?? systemClock;
    this.keys = new RoomKeys(options.replica);
    this.#pollMs = options.pollMs ?? DEFAULT_POLL_MS;
    this.#lazyFiles = options.lazyFiles ?? false;
  }

  head(): Head | undefined {
    return this.replica.head();
  }

  alarms(): Alarm[] {
    return standingAlarms(this.replica);
  }

  /** Reads one consistent state of the fold. */
  view<T>(read: (rows: ReadRows) => T): T {
    const { replica } = this;
    return replica.snapshot(() => {
      if (replica.notes.get(CHECKPOINT_NOTE) === undefined) return read(replica.rows);
      throw new RingiError('not-read', 'This machine has not finished reading the room.', {
        kind: 'unreachable',
        hint: 'Join again with the invitation.',
      });
    });
  }

  /** Accepts what is new in the store. A contradiction does not throw: it shows in `alarms()` and stops writes. */
  sync(): Promise<void> {
    return this.#sync();
  }

  /** This machine's word on the log so far. */
  checkpoint(): Checkpoint {
    return this.view((rows) => {
      const forged = exclusions(rows).filter(({ reason }) => reason === 'forged');
      return { ...(this.head() ?? { slot: -1, hash: NO_HASH }), forged: forged.map(({ slot }) => slot) };
    });
  }

  /** Catches up, and requires the history that an invitation vouches for. */
  async syncTo(checkpoint: Checkpoint): Promise<void> {
    const { replica } = this;
    replica.transaction(() => {
      if (!replica.head()) replica.notes.put(CHECKPOINT_NOTE, checkpoint);
    });
    await this.sync();
    if (slotAt(replica, checkpoint.slot)?.hash !== checkpoint.hash) throw alarmError(invitationAlarm(checkpoint.slot));
  }

  /** Resolves when the store may hold a slot past `after`, when it is time to ask again, or on `stop`. */
  async changed(after: number, stop?: AbortSignal): Promise<void> {
    if (stop?.aborted || (this.head()?.slot ?? -1) > after) return;
    const done = new AbortController();
    const finish = (): void => done.abort();
    stop?.addEventListener('abort', finish);
    // Under an alarm the store may be ahead for good, and would wake us without end.
    if (!notedAlarm(this.replica)) this.store.changed?.(this.name, after, done.signal).then(finish, () => {});
    await this.clock.sleep(this.#pollMs, done.signal);
    finish();
    stop?.removeEventListener('abort', finish);
  }

  /** Yields after each catch-up that may have brought news, with the error if the store could not be reached. */
  async *follow(stop?: AbortSignal): AsyncIterable<{ unreachable?: RingiError }> {
    while (!stop?.aborted) {
      let unreachable: RingiError | undefined;
      await this.sync().catch((error: unknown) => {
        if (!isStoreError(error, 'unreachable')) throw error;
        unreachable = error;
      });
      const seen = this.head()?.slot ?? -1;
      yield { unreachable };
      await (unreachable ? this.clock.sleep(this.#pollMs, stop) : this.changed(seen, stop));
    }
  }

  /** Accepts an entry that this process has just stored. */
  async accept(slot: number, bytes: Uint8Array): Promise<void> {
    const alarm = acceptBatch(this, await checkBatch(this.replica, slot, [bytes]));
    if (alarm) noteAlarm(this.replica, alarm);
    this.#openNewKeys();
  }

  rebuild(): void {
    rebuildRows(this);
  }

  async #catchUp(): Promise<void> {
    const noted = notedAlarm(this.replica);
    const alarm = await despiteHiccups(
      this.clock,
      async () => (noted && (await this.#recheck(noted))) || this.#readNew(),
    ).catch((error: unknown) => {
      const head = this.head();
      if (head && isStoreError(error, 'missing')) return vanishedAlarm(noted?.slot ?? head.slot, error);
      throw error;
    });
    if (alarm || noted) noteAlarm(this.replica, alarm);
    this.#dropUnprovenHistory();
    this.#openNewKeys();
    if (this.#mayWantBlobs && !alarm && !this.#lazyFiles) {
      await despiteHiccups(this.clock, () => fetchWanted(this));
      this.#mayWantBlobs = false;
    }
  }

  /** An edit below the head stays an alarm until that very slot is right again. */
  async #recheck(alarm: Alarm): Promise<Alarm | undefined> {
    const ours = slotAt(this.replica, alarm.slot);
    if (!ours) return undefined;
    for await (const [theirs] of this.store.read(this.name, alarm.slot, { limit: 1 })) {
      if (theirs) return sameSlot(theirs, ours.bytes) ? undefined : divergedAlarm(alarm.slot);
    }
    return rollbackAlarm(alarm.slot);
  }

  /** Starts at the accepted head, so that the same read notices a rollback or a fork. */
  async #readNew(): Promise<Alarm | undefined> {
    const head = this.head();
    let next = head?.slot ?? 0;
    for await (let slots of this.store.read(this.name, next)) {
      if (next === head?.slot && slots[0]) {
        if (!sameSlot(slots[0], slotAt(this.replica, next)?.bytes ?? slots[0])) return divergedAlarm(next);
        slots = slots.slice(1);
        next++;
      }
      if (slots.length === 0) continue;
      this.#mayWantBlobs = true;
      const alarm = acceptBatch(this, await checkBatch(this.replica, next, slots));
      next += slots.length;
      if (alarm) return alarm;
      if ((this.head()?.slot ?? -1) < next - 1) break;
    }
    return next === head?.slot ? rollbackAlarm(next) : undefined;
  }

  /** Slots taken on an invitation's word are worth nothing if the chain did not reach its hash. */
  #dropUnprovenHistory(): void {
    const { replica } = this;
    const checkpoint = replica.notes.get<Checkpoint>(CHECKPOINT_NOTE);
    if (!checkpoint) return;
    replica.transaction(() => {
      replica.clearRows();
      replica.clearSlots();
      replica.notes.delete(CHECKPOINT_NOTE);
    });
    throw alarmError(invitationAlarm(checkpoint.slot));
  }

  #openNewKeys(): void {
    const { rows } = this.replica;
    const state = findRoomState(rows);
    if (!state?.epoch) return;
    this.keys.unlock(rows);
    if (state.blind !== undefined && this.keys.known(rows, state.blind)) this.rebuild();
  }
}
