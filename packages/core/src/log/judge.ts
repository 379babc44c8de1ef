import { isUtf8 } from 'node:buffer';
import { isRingiError } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import type { ReadRows } from '../replica.ts';
import { applyRecord, isClearType } from '../rules/apply.ts';
import { NEEDS_UPGRADE, requireKnownRules } from '../rules/lifecycle.ts';
import { openInvitation, signsAsMember } from '../rules/members.ts';
import type { Overlay } from '../rules/overlay.ts';
import { EVENTS, type EventRow } from '../rules/records.ts';
import { type EntryContext, refuse } from '../rules/rule.ts';
import { isCount } from '../rules/shape.ts';
import { keepSignals } from '../rules/signals.ts';
import { at, findRoomState, ordinalOf, positionOf, roomState, updateRoom } from '../rules/state.ts';
import { decodeRecords, type Entry, type LogRecord } from './entry.ts';
import { NO_HASH, sha256 } from './hash.ts';
import type { RoomKeys } from './room-keys.ts';
import { unseal } from './seal.ts';

/** `unread` is a member's sealed entry that this machine has no key for. */
export type Verdict = 'counted' | 'refused' | 'void' | 'break' | 'unread';
export type VoidReason = 'oversized' | 'undecodable' | 'forged' | 'misplaced' | 'stranger';

export interface SlotToJudge {
  slot: number;
  bytes: Uint8Array;
  entry: Entry | undefined;
  forged: boolean;
  /** The chain hash over the slots before it. */
  chain: string;
}

export interface Exclusion {
  slot: number;
  verdict: Exclude<Verdict, 'counted' | 'unread'>;
  reason: string;
}

const EXCLUDED = 'excluded/';

/** Every slot that does not count, and why. */
export const exclusions = (rows: ReadRows): Exclusion[] =>
  rows.range<Omit<Exclusion, 'slot'>>({ prefix: EXCLUDED }).map(([key, row]) => ({ slot: ordinalOf(key), ...row }));

/** Gives one slot its verdict and folds it into `rows`. Throws only when this build must not go on. */
export function judge(rows: Overlay, candidate: SlotToJudge, keys: RoomKeys): Verdict {
  const { slot, bytes, entry, forged, chain } = candidate;
  const exclude = (verdict: Exclusion['verdict'], reason: VoidReason | (string & {})): Verdict => {
    rows.put(at(EXCLUDED, slot), { verdict, reason });
    return verdict;
  };
  if (!entry) return exclude('void', bytes.length > LIMITS.entryBytes ? 'oversized' : 'undecodable');
  if (forged) return exclude('void', 'forged');
  const state = findRoomState(rows);
  if (entry.slot !== slot || entry.room !== (state?.id ?? NO_HASH)) return exclude('void', 'misplaced');

  const { author, time, blobs, content } = entry;
  const { publicKey } = entry.signature;
  const byMember = signsAsMember(rows, author, publicKey);
  const sealed = typeof content === 'string';
  // Two entries come from outside the membership: the genesis, and one that redeems an invitation.
  const mayEnter = (): unknown => !sealed && entry.chain === chain && (!state || openInvitation(rows, publicKey));
  if (!byMember && !mayEnter()) return exclude('void', 'stranger');
  if (entry.chain !== chain) {
    updateRoom(rows, { broken: state?.broken ?? slot });
    return exclude('break', `signed by ${author} over another history`);
  }

  const epoch = state?.epoch ?? 0;
  const key = sealed && epoch > 0 ? keyToFold(rows, keys) : undefined;
  if (sealed && epoch > 0 && !key) return 'unread';
  const context: EntryContext = {
    rows,
    room: state?.id ?? sha256(bytes),
    slot,
    author,
    publicKey,
    time,
    sealed,
    blobs,
    signals: [],
  };
  let records = sealed ? undefined : content;
  try {
    if (entry.epoch !== epoch) refuse('stale-epoch', 'The entry is not under the current room key.', 'Write it again.');
    if (sealed) records = key && unsealRecords(content, key);
    fold(rows, context, records ?? refuse('unreadable', 'The sealed records cannot be read.', 'Write them again.'));
    return 'counted';
  } catch (error) {
    if (!isRingiError(error) || error.code === NEEDS_UPGRADE) throw error;
    // Its author line is only a claim, so it must not be shown under that name.
    if (!byMember) return exclude('void', 'stranger');
    const [first] = records ?? [];
    const position = positionOf(slot, 0);
    const record = typeof first?.subject === 'string' ? { subject: first.subject.slice(0, 200) } : undefined;
    const refused = { code: error.code, reason: error.message };
    rows.put(at(EVENTS, position), {
      position,
      from: author,
      time,
      type: first?.type.slice(0, 64) ?? 'sealed',
      record,
      refused,
    } satisfies EventRow);
    return exclude('refused', error.code);
  }
}

function fold(rows: Overlay, context: EntryContext, records: LogRecord[]): void {
  // Before anything else about it is judged: newer rules may have other fields.
  if (context.slot === 0 && isCount(records[0]?.rules)) requireKnownRules(records[0].rules);
  rows.attempt(() => {
    for (const [index, record] of records.entries()) applyRecord(context, record, index);
    // So that a reader who folds membership alone, as a relay does, reaches the same verdict.
    if (new Set(records.map(({ type }) => isClearType(type))).size > 1)
      refuse('mixed-entry', 'Clear records share no entry with others.', 'Write them apart.');
    keepSignals(context);
  });
}

/** After one sealed entry is skipped, folding later ones would give a wrong state, so all wait for a rebuild. */
function keyToFold(rows: Overlay, keys: RoomKeys): Uint8Array | undefined {
  const { epoch, blind } = roomState(rows);
  if (blind !== undefined) return undefined;
  if (!keys.known(rows, epoch)) keys.unlock(rows);
  const key = keys.known(rows, epoch);
  if (!key) updateRoom(rows, { blind: epoch });
  return key;
}

function unsealRecords(sealed: string, key: Uint8Array): LogRecord[] | undefined {
  const plain = unseal(sealed, key);
  return plain && isUtf8(plain) ? decodeRecords(Buffer.from(plain).toString()) : undefined;
}
