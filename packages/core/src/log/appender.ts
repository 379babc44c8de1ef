import { setImmediate } from 'node:timers/promises';
import { isStoreError } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import type { Head, ReadRows } from '../replica.ts';
import { Overlay } from '../rules/overlay.ts';
import type { NewEntry } from '../store.ts';
import { slotAt } from './accept.ts';
import { alarmError, notedAlarm, rollbackAlarm } from './alarms.ts';
import { wantBlobs } from './attachments.ts';
import type { EntryDraft } from './entry-draft.ts';
import { nextChain, sameSlot } from './hash.ts';
import type { Log } from './log.ts';
import { despiteHiccups } from './retry.ts';

/** `lost`: it is not in the log and never will be, so it can be composed again. */
export type Outcome = 'stored' | 'lost' | 'unknown';

/** With `afterOthers`, `rows` hold entries that are not stored yet. Returning nothing asks to go first next time. */
export type Fill = (rows: ReadRows, head: Head, afterOthers: boolean) => EntryDraft | undefined;

interface Turn {
  fill: Fill;
  resolve(outcome: Outcome): void;
  reject(error: unknown): void;
}

interface Signed {
  draft: EntryDraft;
  entry: NewEntry;
  /** The chain hash that includes it. */
  hash: string;
  turn: Turn;
  /** Those who had nothing to write, given this entry. */
  dependants: Turn[];
}

/** How long an append of unknown outcome is chased. */
const UNKNOWN_DEADLINE_MS = 15_000;

/**
 * Stores the entries of one process's authors. Racing each other would only waste requests, so those who are ready
 * together form a round: each entry is chained on the one before, and all share one catch-up and one durable write.
 */
export class Appender {
  readonly #log: Log;
  readonly #waiting: Turn[] = [];
  #running = false;

  constructor(log: Log) {
    this.#log = log;
  }

  append(fill: Fill): Promise<Outcome> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ fill, resolve, reject });
      if (!this.#running) void this.#run();
    });
  }

  async #run(): Promise<void> {
    this.#running = true;
    while (this.#waiting.length > 0) {
      // Lets everything that is ready in this turn of the event loop join the round.
      await setImmediate();
      const turns = this.#waiting.splice(0);
      try {
        await this.#log.sync();
        const { round, later } = this.#log.view((rows) => this.#compose(rows, turns));
        this.#waiting.unshift(...later);
        await this.#storeRound(round);
      } catch (error) {
        for (const turn of turns) turn.reject(error);
      }
    }
    this.#running = false;
  }

  #compose(stored: ReadRows, turns: readonly Turn[]): { round: Signed[]; later: Turn[] } {
    const alarm = notedAlarm(this.#log.replica);
    const storedHead = this.#log.head();
    if (alarm || !storedHead) throw alarmError(alarm ?? rollbackAlarm(0));
    const rows = turns.length > 1 ? new Overlay(stored) : undefined;
    const [round, later]: [Signed[], Turn[]] = [[], []];
    let bytes = 0;
    for (const turn of turns) {
      const last = round.at(-1);
      try {
        // What follows a change of members or keys must see it as readers do.
        const full = last?.draft.clear || bytes > LIMITS.entryBytes;
        const head = last ? { slot: last.draft.slot, hash: last.hash } : storedHead;
        const draft = full ? undefined : turn.fill(rows ?? stored, head, last !== undefined);
        if (!draft) later.push(turn);
        else if (draft.empty && last) last.dependants.push(turn);
        else if (draft.empty) turn.resolve('stored');
        else {
          const entry = draft.sign();
          if (rows) draft.rows.writeTo(rows);
          bytes += entry.bytes.length;
          round.push({ draft, entry, hash: nextChain(head.hash, entry.bytes), turn, dependants: [] });
        }
      } catch (error) {
        if (last) later.push(turn);
        else turn.reject(error);
      }
    }
    return { round, later };
  }

  /** An entry is sent only behind the one that it is chained on: anywhere else it would break the log. */
  async #storeRound(round: readonly Signed[]): Promise<void> {
    const batch = await this.#storeAtOnce(round);
    let before: Outcome = 'stored';
    for (const signed of round) {
      let outcome: Outcome = 'lost';
      if (batch === 'stored') outcome = 'stored';
      else if (before === 'unknown' && batch === 'unknown') outcome = 'unknown';
      else if (before === 'stored') {
        outcome = await this.#store(signed, batch === 'unknown').catch((error: unknown) => {
          signed.turn.reject(error);
          return 'lost';
        });
      }
      signed.turn.resolve(outcome);
      for (const turn of signed.dependants) turn.resolve(outcome === 'stored' ? 'stored' : 'lost');
      before = outcome;
    }
  }

  /** With `unfinished`, the replica has whatever part of the round was stored, and no more of it can land. */
  async #storeAtOnce(round: readonly Signed[]): Promise<'stored' | 'unfinished' | 'unknown'> {
    const log = this.#log;
    const [first, second] = round;
    if (!first || !second || !log.store.appendMany) return 'unfinished';
    let unknown = false;
    try {
      const entries = round.map(({ entry }) => entry);
      if ((await log.store.appendMany(log.name, first.draft.slot, entries)) === round.length) {
        await this.#commit(round);
        return 'stored';
      }
    } catch (error) {
      // Any other failure meets its own entry again when they are sent one by one.
      unknown = isStoreError(error, 'unknown');
    }
    return log.sync().then(
      () => (unknown ? 'unknown' : 'unfinished'),
      () => 'unknown',
    );
  }

  async #store(signed: Signed, mayHaveLanded: boolean): Promise<Outcome> {
    const log = this.#log;
    const { draft, entry } = signed;
    const deadline = log.clock.now() + UNKNOWN_DEADLINE_MS;
    let unknown = mayHaveLanded;
    let outcome = this.#outcomeInReplica(signed);
    while (!outcome) {
      try {
        if ((await despiteHiccups(log.clock, () => log.store.append(log.name, draft.slot, entry))) === 'stored') {
          await this.#commit([signed]);
          return 'stored';
        }
        // A retry inside the store may have lost to its own first try.
        unknown = true;
        await log.sync();
      } catch (error) {
        unknown ||= isStoreError(error, 'unknown');
        if (!unknown) throw error;
        await log.sync().catch(() => {});
      }
      outcome = this.#outcomeInReplica(signed);
      if (outcome) break;
      if (log.clock.now() > deadline || notedAlarm(log.replica)) return 'unknown';
      await log.clock.sleep(log.clock.random() * 200);
    }
    return outcome;
  }

  #outcomeInReplica({ draft: { slot }, entry }: Signed): Outcome | undefined {
    const filled = slotAt(this.#log.replica, slot);
    if (!filled) return undefined;
    return sameSlot(filled.bytes, entry.bytes) ? 'stored' : 'lost';
  }

  /** The dry runs' rows are the fold of these entries, so they are neither parsed nor verified again. */
  async #commit(round: readonly Signed[]): Promise<void> {
    const { replica } = this.#log;
    const folded = round.filter(({ draft }) => !draft.clear);
    const commitFolded = (): boolean => {
      if (replica.head()?.hash !== folded[0]?.draft.head.hash) return false;
      for (const { draft, entry, hash } of folded) {
        replica.addSlot({ slot: draft.slot, hash, bytes: entry.bytes, forged: false });
        draft.rows.writeTo(replica.rows);
        if (draft.blobs.size > 0) wantBlobs(replica, draft.slot, [...draft.blobs.values()]);
      }
      return true;
    };
    try {
      const committed = folded.length > 0 && replica.transaction(commitFolded);
      for (const { draft, entry } of round.slice(committed ? folded.length : 0)) {
        const next = (replica.head()?.slot ?? -1) + 1;
        if (next === draft.slot || (draft.clear && next > draft.slot)) await this.#log.accept(draft.slot, entry.bytes);
      }
    } catch {
      // The entries count even if this machine cannot note them, say on a full disk. An error would invite second copies.
    }
  }
}
