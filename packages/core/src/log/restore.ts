import { isStoreError } from '../errors.ts';
import type { AcceptedSlot } from '../replica.ts';
import { signalsAt } from '../rules/signals.ts';
import { roomState } from '../rules/state.ts';
import type { NewEntry, Store } from '../store.ts';
import { acceptedBatches } from './accept.ts';
import { alarmError, divergedAlarm } from './alarms.ts';
import { attachmentsFrom, fetchBlob } from './attachments.ts';
import { decodeEntry } from './entry.ts';
import { placeEntry } from './genesis.ts';
import { exclusions } from './judge.ts';
import { labelOf } from './label.ts';
import type { Log } from './log.ts';
import { despiteHiccups } from './retry.ts';
import { findContradiction } from './verify.ts';

export type Progress = (done: number, total: number) => void;

function asNewEntry({ replica }: Log, { slot, bytes, forged }: AcceptedSlot, sealed: boolean): NewEntry {
  const entry = forged ? undefined : decodeEntry(bytes);
  const records = sealed || typeof entry?.content !== 'object' ? [] : entry.content;
  return {
    bytes,
    label: labelOf(entry?.author ?? '', records[0], records.length),
    signals: sealed ? [] : signalsAt(replica.rows, slot),
    attachments: attachmentsFrom(replica, entry?.blobs ?? []),
  };
}

/** Writes the accepted slots that `store` lacks, byte for byte, and returns how many. It must hold a prefix of them. */
export async function restoreLog(log: Log, store: Store, progress?: Progress): Promise<number> {
  const total = (log.head()?.slot ?? -1) + 1;
  const gap = await despiteHiccups(log.clock, () => findContradiction(log, store, total));
  if (!gap) return 0;
  if (gap.kind !== 'rollback') throw alarmError(gap);
  const sealed = log.view(roomState).epoch > 0;
  let slot = gap.slot;
  for (const batch of acceptedBatches(log.replica, slot)) {
    const entries = batch.map((accepted) => asNewEntry(log, accepted, sealed));
    const stored = await store.appendMany?.(log.name, slot, entries).catch((error: unknown) => {
      if (isStoreError(error, 'unknown')) return 0;
      throw error;
    });
    slot += stored ?? 0;
    for (const entry of entries.slice(stored)) {
      if (!(await placeEntry({ store, name: log.name, clock: log.clock }, slot, entry)))
        throw alarmError(divergedAlarm(slot));
      slot++;
    }
    progress?.(slot, total);
  }
  return slot - gap.slot;
}

/** Fetches the attachments that this machine lacks, and returns how many it still lacks. */
export async function completeFiles(log: Log): Promise<number> {
  const voids = new Set(log.view(exclusions).flatMap(({ slot, verdict }) => (verdict === 'void' ? slot : [])));
  let lacking = 0;
  for (const batch of acceptedBatches(log.replica)) {
    for (const { slot, bytes } of batch.filter((accepted) => !voids.has(accepted.slot))) {
      for (const blob of decodeEntry(bytes)?.blobs ?? []) {
        if (log.replica.blobs.size(blob.digest) !== undefined) continue;
        const fetched = await despiteHiccups(log.clock, () => fetchBlob(log, slot, blob)).catch((error: unknown) => {
          if (!isStoreError(error)) throw error;
        });
        if (!fetched) lacking++;
      }
    }
  }
  return lacking;
}
