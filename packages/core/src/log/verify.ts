import { setImmediate } from 'node:timers/promises';
import { isStoreError } from '../errors.ts';
import type { AcceptedSlot } from '../replica.ts';
import { acceptedBatches } from './accept.ts';
import { type Alarm, divergedAlarm, noteAlarm, rollbackAlarm, vanishedAlarm } from './alarms.ts';
import { download } from './attachments.ts';
import { type BlobRef, decodeEntry, type Entry, findForged } from './entry.ts';
import { NO_HASH, nextChain, sameSlot } from './hash.ts';
import { type Exclusion, exclusions } from './judge.ts';
import type { Log } from './log.ts';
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

interface OwnCopy {
  damaged: number[];
  headSeen: boolean;
  attached: Map<number, readonly BlobRef[]>;
}

/** Rereads the whole store against the replica, and checks every hash, signature and attachment. */
export async function verifyLog(log: Log, options: VerifyOptions = {}): Promise<Verification> {
  await log.sync();
  const entries = (log.head()?.slot ?? -1) + 1;
  const excluded = log.view(exclusions);
  const voids = new Set(excluded.filter(({ verdict }) => verdict === 'void').map(({ slot }) => slot));
  const [contradiction, { damaged, headSeen, attached }] = await Promise.all([
    entries === 0 ? rollbackAlarm(0) : despiteHiccups(log.clock, () => findContradiction(log, log.store, entries)),
    checkOwnCopy(log, entries, options),
  ]);
  if (contradiction && entries > 0) noteAlarm(log.replica, contradiction);
  const alarms = [...(entries === 0 && contradiction ? [contradiction] : log.alarms()), ...damaged.map(damagedAlarm)];
  for (const [slot, blobs] of contradiction ? [] : attached) {
    if (!voids.has(slot)) alarms.push(...(await checkAttachments(log, slot, blobs)));
  }
  if (!headSeen) {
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

/** Checks the replica's hashes and signatures, and notes which slots have attachments. */
async function checkOwnCopy(log: Log, entries: number, { head, progress }: VerifyOptions): Promise<OwnCopy> {
  const found: OwnCopy = { damaged: [], headSeen: head === undefined, attached: new Map() };
  let chain = NO_HASH;
  // One batch's signatures are checked on other threads while this one decodes the next.
  let checking: Promise<number[]> = Promise.resolve([]);
  for (const batch of acceptedBatches(log.replica)) {
    const decoded = batch.map(({ bytes }) => decodeEntry(bytes));
    const previous = checking;
    checking = wronglyJudged(batch, decoded);
    for (const [index, { slot, bytes, hash }] of batch.entries()) {
      if (nextChain(chain, bytes) !== hash) found.damaged.push(slot);
      chain = hash;
      found.headSeen ||= hash.startsWith(head ?? '');
      const blobs = decoded[index]?.blobs;
      if (blobs?.length) found.attached.set(slot, blobs);
    }
    found.damaged.push(...(await previous));
    progress?.(batch.at(-1)?.slot ?? 0, entries);
  }
  found.damaged.push(...(await checking));
  return found;
}

/** The first of the replica's slots below `count` that a store lacks or contradicts. */
export async function findContradiction(log: Log, store: Log['store'], count: number): Promise<Alarm | undefined> {
  return compare(log, store, count).catch((error: unknown) => {
    if (isStoreError(error, 'missing')) return vanishedAlarm(0, error);
    throw error;
  });
}

async function compare(log: Log, store: Log['store'], count: number): Promise<Alarm | undefined> {
  let slot = 0;
  for await (const batch of store.read(log.name, 0, { limit: count })) {
    for (let done = 0; done < batch.length; ) {
      const accepted = log.replica.slots(slot, batch.length - done);
      if (accepted.length === 0) return undefined;
      for (const ours of accepted) {
        if (!sameSlot(ours.bytes, batch[done++] ?? ours.bytes)) return divergedAlarm(slot);
        slot++;
      }
    }
    // A local store never waits, and would keep the signature checks from being handed more.
    await setImmediate();
  }
  return slot < count ? rollbackAlarm(slot) : undefined;
}

const damagedAlarm = (slot: number): Alarm => ({
  kind: 'forged',
  slot,
  message: `this machine's copy of slot ${slot} does not bear out its hash or signature`,
  hint: 'Read the room afresh with `ringi forget <room>`.',
});

async function wronglyJudged(batch: AcceptedSlot[], decoded: (Entry | undefined)[]): Promise<number[]> {
  const forged = await findForged(decoded);
  return batch.filter((accepted, index) => accepted.forged !== forged[index]).map(({ slot }) => slot);
}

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
