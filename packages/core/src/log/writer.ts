import { setImmediate } from 'node:timers/promises';
import { isRingiError, isStoreError, RingiError } from '../errors.ts';
import type { ReadRows } from '../replica.ts';
import { isRotationDue } from '../rules/apply.ts';
import { keyHolders } from '../rules/epochs.ts';
import { signsAsMember } from '../rules/members.ts';
import { roomState } from '../rules/state.ts';
import type { NewEntry } from '../store.ts';
import { alarmError, notedAlarm, rollbackAlarm } from './alarms.ts';
import { wantBlobs } from './attachments.ts';
import type { Change, NewRecord, Written } from './change.ts';
import { type Author, EntryDraft } from './entry-draft.ts';
import { nextChain, nonce, recordId, sameSlot } from './hash.ts';
import type { Log } from './log.ts';
import { rehearse } from './rehearsal.ts';
import { despiteHiccups } from './retry.ts';
import { newRotation } from './room-keys.ts';

interface Pending {
  change: Change;
  key: string;
  resolve(written: Written): void;
  reject(error: unknown): void;
}

type Included = [Pending, Written][];

/** How long one entry may go on losing races. */
const RACE_DEADLINE_MS = 180_000;
/** How long an append of unknown outcome is chased. */
const UNKNOWN_DEADLINE_MS = 15_000;
const MAX_JITTER_MS = 1000;

/** Appends for one author. Changes that are pending together share an entry. */
export class Writer {
  readonly #log: Log;
  readonly #author: Author;
  #queue: Pending[] = [];
  #draining = false;
  /** Joins an entry that is being written anyway. */
  rider: Change | undefined;

  constructor(log: Log, author: Author) {
    this.#log = log;
    this.#author = author;
    log.keys.addIdentity(author.identity);
  }

  /** Resolves once the change is durable and counts. */
  write(change: Change): Promise<Written> {
    return new Promise((resolve, reject) => {
      this.#queue.push({ change, key: change.key ?? nonce(), resolve, reject });
      if (!this.#draining) void this.#drain();
    });
  }

  /** Tries changes, one after another, on the room as this machine knows it. Returns each one's refusal, if any. */
  dryRun(changes: Iterable<Change>): (RingiError | undefined)[] {
    const outcomes = this.#log.view((rows) => [...rehearse(this.#log, this.#author, rows, changes)]);
    return outcomes.map((outcome) => (isRingiError(outcome) ? outcome : undefined));
  }

  async #drain(): Promise<void> {
    this.#draining = true;
    let lastProgress = this.#log.clock.now();
    while (this.#queue.length > 0) {
      // Lets everything that is ready in this turn of the event loop join the entry.
      await setImmediate();
      try {
        const start = this.#log.clock.now();
        if (await this.#attempt()) lastProgress = this.#log.clock.now();
        else await this.#backOff(start, lastProgress);
      } catch (error) {
        for (const pending of this.#queue.splice(0)) pending.reject(error);
      }
    }
    this.#draining = false;
  }

  /** Flat, and about as long as an attempt takes on this store: a loser that waits ever longer starves. */
  async #backOff(start: number, lastProgress: number): Promise<void> {
    const { clock } = this.#log;
    if (clock.now() - lastProgress > RACE_DEADLINE_MS) {
      throw new RingiError('busy', 'Other writers won every race for 3 minutes. Nothing was written.', {
        kind: 'conflict',
        hint: 'Try again.',
      });
    }
    await clock.sleep(clock.random() * Math.min(MAX_JITTER_MS, Math.max(2, 2 * (clock.now() - start))));
  }

  /** Returns false after a lost race. */
  async #attempt(): Promise<boolean> {
    const log = this.#log;
    await log.sync();
    const included: Included = [];
    const [draft, entry] = log.view((rows) => {
      const alarm = notedAlarm(log.replica);
      if (alarm) throw alarmError(alarm);
      const filled = this.#fill(rows, included);
      return [filled, filled.empty ? undefined : filled.sign()] as const;
    });
    if (entry && !(await this.#store(draft, entry, included.length))) return false;
    this.#queue.splice(0, included.length);
    for (const [pending, written] of included) pending.resolve(written);
    return true;
  }

  #newDraft(rows: ReadRows): EntryDraft {
    const head = this.#log.head();
    if (!head) throw alarmError(rollbackAlarm(0));
    return new EntryDraft(this.#log, this.#author, rows, head);
  }

  /** Leaves the included changes at the front of the queue, and drops the refused ones from it. */
  #fill(rows: ReadRows, included: Included): EntryDraft {
    const draft = this.#newDraft(rows);
    const chore = this.#chore(draft);
    if (chore) {
      draft.add({ compose: () => [chore] }, nonce());
      return draft;
    }
    let seen = 0;
    for (const pending of this.#queue) {
      const afterOthers = !draft.empty;
      try {
        const written = draft.add(pending.change, pending.key);
        if (!written) break;
        included.push([pending, written]);
      } catch (error) {
        // A refusal may rest on a change before it that is not stored yet, so it is judged again once that is.
        if (afterOthers) break;
        pending.reject(error);
      }
      seen++;
    }
    if (seen > included.length) this.#queue = [...included.map(([pending]) => pending), ...this.#queue.slice(seen)];
    if (this.rider && !draft.empty) this.#addRider(draft, this.rider);
    return draft;
  }

  #addRider(draft: EntryDraft, rider: Change): void {
    try {
      draft.add(rider, nonce());
    } catch (error) {
      if (!isRingiError(error)) throw error;
    }
  }

  /** What has fallen due, and takes an entry of its own before anything else is written. */
  #chore({ state, time, rows }: EntryDraft): NewRecord | undefined {
    const lapsed = state.lapseAt !== undefined && state.lapseAt <= time;
    if (!(lapsed || isRotationDue(state, time)) || state.archived || state.broken !== undefined) return undefined;
    if (!signsAsMember(rows, this.#author.agent, this.#author.identity.publicKey)) return undefined;
    if (lapsed) return { type: 'expire' };
    return { type: 'rotate', rotation: newRotation(keyHolders(rows, time), this.#log.keys.current(rows)) };
  }

  /** Returns false once the slot is known to be filled and our bytes are not in it. */
  async #store(draft: EntryDraft, entry: NewEntry, included: number): Promise<boolean> {
    const log = this.#log;
    const deadline = log.clock.now() + UNKNOWN_DEADLINE_MS;
    let unknown = false;
    for (;;) {
      try {
        const outcome = await despiteHiccups(log.clock, () => log.store.append(log.name, draft.slot, entry));
        if (outcome === 'stored') break;
        // A retry inside the store may have lost to its own first try.
        unknown = true;
        await log.sync();
      } catch (error) {
        unknown ||= isStoreError(error, 'unknown');
        if (!unknown) throw error;
        await log.sync().catch(() => {});
      }
      if ((log.head()?.slot ?? -1) >= draft.slot) {
        const [filled] = log.replica.slots(draft.slot, 1);
        return filled !== undefined && sameSlot(filled.bytes, entry.bytes);
      }
      if (log.clock.now() > deadline || notedAlarm(log.replica)) return this.#giveUp(included);
      await log.clock.sleep(log.clock.random() * 200);
    }
    // The entry counts even if this machine cannot note it, say on a full disk. An error would invite a second copy.
    await this.#commit(draft, entry.bytes).catch(() => {});
    return true;
  }

  #giveUp(included: number): never {
    const room = roomState(this.#log.replica.rows).id;
    const unknown = (id?: string): RingiError =>
      new RingiError('outcome-unknown', `The store stopped answering: outcome unknown${id ? ` for ${id}` : ''}.`, {
        kind: 'unreachable',
        hint: 'When it is back, look for that id with `log --all` before you try again.',
        details: { id },
      });
    for (const { key, reject } of this.#queue.splice(0, included))
      reject(unknown(recordId(room, this.#author.agent, key)));
    throw new RingiError('store-unreachable', 'The store stopped answering.', {
      kind: 'unreachable',
      hint: 'Try again when it is back.',
    });
  }

  /** The dry run's rows are the fold of this entry, so it is neither parsed nor verified again. */
  async #commit(draft: EntryDraft, bytes: Uint8Array): Promise<void> {
    const { replica } = this.#log;
    const { slot, head } = draft;
    const committed =
      !draft.clear &&
      replica.transaction(() => {
        if (replica.head()?.hash !== head.hash) return false;
        replica.addSlot({ slot, hash: nextChain(head.hash, bytes), bytes, forged: false });
        draft.rows.writeTo(replica.rows);
        if (draft.blobs.size > 0) wantBlobs(replica, slot, [...draft.blobs.values()]);
        return true;
      });
    if (!committed && (draft.clear || (replica.head()?.slot ?? -1) < slot)) await this.#log.accept(slot, bytes);
  }
}
