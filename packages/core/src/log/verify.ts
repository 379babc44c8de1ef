import { isStoreError } from '../errors.ts';
import type { AcceptedSlot } from '../replica.ts';
import { REPLICA_BATCH } from './accept.ts';
import { type Alarm, divergedAlarm, noteAlarm, rollbackAlarm, vanishedAlarm } from './alarms.ts';
import { download } from './attachments.ts';
import type { BlobRef } from './entry.ts';
import { sameSlot } from './hash.ts';
import { type Exclusion, exclusions } from './judge.ts';
import type { Log } from './log.ts';
import { OwnCopyCheck } from './own-copy.ts';
import { despiteHiccups } from './retry.ts';

export interface Verification {
  ok: boolean;
  entries: number;
  voids: number;
  /** Every slot that does not count. */
  excluded: Exclusion[];
  alarms: Alarm[];
}

export interface VerifyOptions {
  /** A chain hash, or a prefix of one, from another machine: it must be part of this history. */
  head?: string;
  progress?(done: number, total: number): void;
}

/** Sees the replica's slots as they are compared with a store's, which saves reading them twice. */
type Onlooker = (slots: AcceptedSlot[]) => Promise<void>;

/** Rereads the whole store against the replica, and checks every hash, signature and attachment. */
export async function verifyLog(log: Log, options: VerifyOptions = {}): Promise<Verification> {
  log.replica.check?.();
  await log.sync();
  const entries = (log.head()?.slot ?? -1) + 1;
  const excluded = log.view(exclusions);
  const voids = new Set(excluded.filter(({ verdict }) => verdict === 'void').map(({ slot }) => slot));
  const ownCopy = new OwnCopyCheck(options.head);
  const check: Onlooker = (slots) => {
    options.progress?.(slots[0]?.slot ?? 0, entries);
    return ownCopy.add(slots);
  };
  const contradiction =
    entries === 0
      ? rollbackAlarm(0)
      : await despiteHiccups(log.clock, () => findContradiction(log, log.store, entries, check));
  await ownCopy.finish(log.replica);
  const { damaged, headSeen, attached } = ownCopy;
  if (contradiction && entries > 0) noteAlarm(log.replica, contradiction);
  const alarms = [...(entries === 0 && contradiction ? [contradiction] : log.alarms()), ...damaged.map(damagedAlarm)];
  for (const [slot, blobs] of contradiction ? [] : attached) {
    if (!voids.has(slot)) alarms.push(...(await checkAttachments(log, slot, blobs)));
  }
  if (options.head !== undefined && !headSeen) {
    const hint = 'The store may show two machines different histories. Compare `ringi head` on both.';
    alarms.push({
      kind: 'head',
      slot: entries - 1,
      message: `the hash ${options.head} is not part of this history`,
      hint,
    });
  }
  return { ok: alarms.length === 0, entries, voids: voids.size, excluded, alarms };
}

/** The first of the replica's slots below `count` that a store lacks or contradicts. */
export async function findContradiction(
  log: Log,
  store: Log['store'],
  count: number,
  onlooker?: Onlooker,
): Promise<Alarm | undefined> {
  return compare(log, store, count, onlooker).catch((error: unknown) => {
    if (isStoreError(error, 'missing')) return vanishedAlarm(0, error);
    throw error;
  });
}

async function compare(log: Log, store: Log['store'], count: number, onlooker?: Onlooker): Promise<Alarm | undefined> {
  let slot = 0;
  for await (const batch of store.read(log.name, 0, { limit: count })) {
    for (let done = 0; done < batch.length; ) {
      const accepted = log.replica.slots(slot, Math.min(batch.length - done, REPLICA_BATCH));
      if (accepted.length === 0) return undefined;
      for (const ours of accepted) {
        if (!sameSlot(ours.bytes, batch[done++] ?? ours.bytes)) return divergedAlarm(slot);
        slot++;
      }
      await onlooker?.(accepted);
    }
  }
  return slot < count ? rollbackAlarm(slot) : undefined;
}

const damagedAlarm = (slot: number): Alarm => ({
  kind: 'forged',
  slot,
  message: `this machine's copy of slot ${slot} does not bear out its hash or signature`,
  hint: 'Read the room afresh with `ringi forget <room>`.',
});

async function checkAttachments(log: Log, slot: number, blobs: readonly BlobRef[]): Promise<Alarm[]> {
  const alarms: Alarm[] = [];
  for (const blob of blobs) {
    if (await despiteHiccups(log.clock, () => download(log, slot, blob))) continue;
    const message = `the store lost or changed the attachment ${blob.digest.slice(0, 12)} of slot ${slot}`;
    alarms.push({
      kind: 'attachment',
      slot,
      message,
      hint: 'A member who has it can write the hub to a fresh place with `ringi hub copy`.',
    });
  }
  return alarms;
}
