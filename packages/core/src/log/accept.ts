import { isRingiError, RingiError } from '../errors.ts';
import type { AcceptedSlot, Head, Replica } from '../replica.ts';
import { NEEDS_UPGRADE } from '../rules/lifecycle.ts';
import { Overlay } from '../rules/overlay.ts';
import { findRoomState } from '../rules/state.ts';
import { type Alarm, alarmError, divergedAlarm } from './alarms.ts';
import { wantBlobs } from './attachments.ts';
import { decodeEntry, type Entry, findForged } from './entry.ts';
import { NO_HASH, nextChain, sameSlot } from './hash.ts';
import { judge, type Verdict } from './judge.ts';
import type { RoomKeys } from './room-keys.ts';

/** What slot 0 must be. It comes from the operator or the hub's log, never from the store. */
export interface Anchor {
  root: string;
  id?: string;
}

/** An inviter's word on a log so far: with it, a newcomer checks hashes instead of signatures. */
export interface Checkpoint extends Head {
  /** The slots whose signature fails. */
  forged: number[];
}

export interface Intake {
  replica: Replica;
  anchor: Anchor;
  keys: RoomKeys;
}

export interface CheckedBatch {
  from: number;
  slots: readonly Uint8Array[];
  entries: (Entry | undefined)[];
  forged: boolean[];
  /** The checkpoint that stood in for signatures, if one did. */
  vouched: Checkpoint | undefined;
}

export const CHECKPOINT_NOTE = 'checkpoint';
export const REPLICA_BATCH = 256;

export const slotAt = (replica: Replica, slot: number): AcceptedSlot | undefined => replica.slots(slot, 1)[0];

export function* acceptedBatches(replica: Replica, from = 0): Iterable<AcceptedSlot[]> {
  for (let next = from; ; ) {
    const batch = replica.slots(next, REPLICA_BATCH);
    if (batch.length === 0) return;
    next += batch.length;
    yield batch;
  }
}

/** The slow part of accepting, done before the replica is locked. */
export async function checkBatch(replica: Replica, from: number, slots: readonly Uint8Array[]): Promise<CheckedBatch> {
  const entries = slots.map(decodeEntry);
  const checkpoint = replica.notes.get<Checkpoint>(CHECKPOINT_NOTE);
  const vouchedCount = checkpoint ? Math.max(0, checkpoint.slot + 1 - from) : 0;
  const known = new Set(checkpoint?.forged);
  const forged = [
    ...entries.slice(0, vouchedCount).map((_, index) => known.has(from + index)),
    ...(await findForged(entries.slice(vouchedCount))),
  ];
  return { from, slots, entries, forged, vouched: vouchedCount > 0 ? checkpoint : undefined };
}

/** Stores and folds slots in one transaction. Returns an alarm if another process accepted other bytes meanwhile. */
export function acceptBatch({ replica, anchor, keys }: Intake, batch: CheckedBatch): Alarm | undefined {
  let tooNew: unknown;
  const alarm = replica.transaction((): Alarm | undefined => {
    const rows = new Overlay(replica.rows);
    let head = replica.head() ?? { slot: -1, hash: NO_HASH };
    const checkpoint = replica.notes.get<Checkpoint>(CHECKPOINT_NOTE);
    const vouchedFor = batch.vouched && head.slot < batch.vouched.slot;
    // Another process gave up on this history while we checked it.
    if (head.slot < batch.from - 1 || (vouchedFor && checkpoint?.hash !== batch.vouched?.hash)) return undefined;
    for (const [index, bytes] of batch.slots.entries()) {
      const slot = batch.from + index;
      if (slot <= head.slot) {
        if (sameSlot(bytes, slotAt(replica, slot)?.bytes ?? bytes)) continue;
        return divergedAlarm(slot);
      }
      const entry = batch.entries[index];
      const forged = batch.forged[index] ?? true;
      let verdict: Verdict;
      try {
        verdict = judge(rows, { slot, bytes, entry, forged, chain: head.hash }, keys);
      } catch (error) {
        if (!isRingiError(error, NEEDS_UPGRADE)) throw error;
        tooNew = error;
        break;
      }
      if (slot === 0) checkAnchor(rows, anchor);
      head = { slot, hash: nextChain(head.hash, bytes) };
      replica.addSlot({ slot, hash: head.hash, bytes, forged });
      if (entry?.blobs.length && verdict !== 'void') wantBlobs(replica, slot, entry.blobs);
      if (slot === checkpoint?.slot) {
        if (head.hash !== checkpoint.hash) break;
        replica.notes.delete(CHECKPOINT_NOTE);
      }
    }
    rows.writeTo(replica.rows);
    return undefined;
  });
  if (tooNew) throw tooNew;
  return alarm;
}

function checkAnchor(rows: Overlay, anchor: Anchor): void {
  const state = findRoomState(rows);
  if (state && state.root !== anchor.root && state.kind === 'hub') {
    throw new RingiError('wrong-root', 'The hub at that place is signed by another root key.', {
      hint: 'Check the URL, and the --root key that the operator gave you.',
    });
  }
  if (state?.root === anchor.root && (anchor.id ?? state.id) === state.id) return;
  throw alarmError({
    kind: 'diverged',
    slot: 0,
    message: 'the first slot in the store is not the one that the operator vouched for',
    hint: 'Check the URL and --genesis with the operator, who can run `ringi verify`.',
  });
}

/** Folds every accepted slot again. Cursors, the outbox and attachments stay. */
export function rebuildRows({ replica, keys }: Pick<Intake, 'replica' | 'keys'>): void {
  replica.transaction(() => {
    replica.clearRows();
    let chain = NO_HASH;
    for (const batch of acceptedBatches(replica)) {
      const rows = new Overlay(replica.rows);
      for (const { slot, bytes, forged, hash } of batch) {
        judge(rows, { slot, bytes, forged, chain, entry: decodeEntry(bytes) }, keys);
        chain = hash;
      }
      rows.writeTo(replica.rows);
    }
  });
}
