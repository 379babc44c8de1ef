import { isRingiError, RingiError } from '../errors.ts';
import { isRotationDue } from '../rules/apply.ts';
import { keyHolders } from '../rules/epochs.ts';
import { signsAsMember } from '../rules/members.ts';
import { roomState } from '../rules/state.ts';
import type { Change, NewRecord, Written } from './change.ts';
import { type Author, EntryDraft } from './entry-draft.ts';
import { nonce, recordId } from './hash.ts';
import type { Log } from './log.ts';
import { rehearse } from './rehearsal.ts';

interface Pending {
  change: Change;
  key: string;
  resolve(written: Written): void;
  reject(error: unknown): void;
}

type Included = [Pending, Written][];

/** How long one entry may go on losing races. */
const RACE_DEADLINE_MS = 180_000;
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
    let included: Included = [];
    const outcome = await this.#log.appender.append((rows, head, afterOthers) => {
      included = [];
      const draft = new EntryDraft(this.#log, this.#author, rows, head);
      this.#fill(draft, included, afterOthers);
      return afterOthers && draft.empty && included.length === 0 ? undefined : draft;
    });
    if (outcome === 'unknown') this.#giveUp(included.length);
    if (outcome === 'lost') return false;
    this.#queue.splice(0, included.length);
    for (const [pending, written] of included) pending.resolve(written);
    return true;
  }

  /** Leaves the included changes at the front of the queue, and drops the refused ones from it. */
  #fill(draft: EntryDraft, included: Included, afterOtherEntries: boolean): void {
    const chore = this.#chore(draft);
    if (chore) {
      draft.add({ compose: () => [chore] }, nonce());
      return;
    }
    let seen = 0;
    for (const pending of this.#queue) {
      const afterOthers = afterOtherEntries || !draft.empty;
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
    return { type: 'rotate', rotation: this.#log.keys.rotate(rows, keyHolders(rows, time), this.#author.agent) };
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
}
