import { own } from '../ids.ts';
import { sha256 } from '../log/hash.ts';
import { isPublicKey } from '../log/keys.ts';
import type { ReadRows, Rows } from '../replica.ts';
import { closeInvitation, currentMembers, openInvitations } from './members.ts';
import { defineRule, type Rule, type RuleContext, refuse, requireRoot } from './rule.ts';
import { isCount, isHash, matching, object, optional, type Shape, table } from './shape.ts';
import { roomState, updateRoom } from './state.ts';

export interface Rotation {
  /** SHA-256 of the new room key. */
  check: string;
  /** The old key, sealed under the new. */
  previous?: string;
  /** The epoch whose key `previous` holds, when the root skips the false rotations after it. */
  resumes?: number;
  /** The new key, boxed to each public key that may read on. */
  boxes: Record<string, string>;
}

export interface EpochRow extends Pick<Rotation, 'check' | 'previous'> {
  /** Covers the whole rotation and those that it follows, so that a false one cannot pass for a sound one. */
  id: string;
  /** The epoch whose key is in `previous`. */
  follows: number;
  by: string;
  position: number;
}

export const isKeyBox: Shape<string> = matching(/^[A-Za-z0-9+/]{139}=$/);
export const isRotation: Shape<Rotation> = object({
  check: isHash,
  previous: optional(matching(/^[A-Za-z0-9+/]{96}$/)),
  resumes: optional(isCount),
  boxes: table(isPublicKey, isKeyBox),
});

export const epochOf = (rows: ReadRows, epoch: number): EpochRow | undefined => rows.get(`epoch/${epoch}`);
export const boxOf = (rows: ReadRows, publicKey: string): { epoch: number; box: string } | undefined =>
  rows.get(`box/${publicKey}`);

/** The public keys that a rotation at this time must reach: no more and no fewer. */
export function keyHolders(rows: ReadRows, time: number): Set<string> {
  const invitations = openInvitations(rows).filter((invitation) => invitation.expires > time);
  return new Set([...currentMembers(rows), ...invitations].map((holder) => holder.publicKey));
}

const wrongKeys = (): never =>
  refuse('wrong-boxes', 'The room key is not boxed to exactly those who may read.', 'Write it again with ringi.');

/** Hands the current key to one more holder. A plain room has none to hand over. */
export function shareKey(rows: Rows, publicKey: string, box: string | undefined): void {
  const { epoch } = roomState(rows);
  if (epoch > 0 !== (box !== undefined)) wrongKeys();
  if (box) rows.put(`box/${publicKey}`, { epoch, box });
}

/** What was sealed in the skipped epochs counts for nobody, so a reader that left it out has missed nothing. */
function skipEpochsAfter(context: RuleContext, resumes: number): void {
  requireRoot(context, 'skip a room key');
  const { epoch, blind = 0 } = roomState(context.rows);
  if (resumes < 1 || resumes >= epoch) wrongKeys();
  if (blind > resumes) updateRoom(context.rows, { blind: undefined });
}

export function startEpoch(context: RuleContext, rotation: Rotation): void {
  const { rows, time, author: by, position } = context;
  const { check, previous, resumes, boxes } = rotation;
  if (resumes !== undefined) skipEpochsAfter(context, resumes);
  const epoch = roomState(rows).epoch + 1;
  const holders = keyHolders(rows, time);
  if (Object.keys(boxes).length !== holders.size || epoch > 1 !== (previous !== undefined)) wrongKeys();
  for (const holder of holders) rows.put(`box/${holder}`, { epoch, box: own(boxes, holder) ?? wrongKeys() });
  const follows = resumes ?? epoch - 1;
  const id = sha256(JSON.stringify([epochOf(rows, follows)?.id, rotation]));
  rows.put(`epoch/${epoch}`, { id, check, previous, follows, by, position } satisfies EpochRow);
  updateRoom(rows, { epoch, rotateAt: undefined });
  closeExpiredInvitations(rows, time);
}

/** Once closed, an invitation cannot be redeemed by an entry that claims an earlier time. */
function closeExpiredInvitations(rows: Rows, time: number): void {
  updateRoom(rows, { lapseAt: undefined });
  for (const { publicKey, expires } of openInvitations(rows)) {
    if (expires <= time) closeInvitation(rows, publicKey, 'expired');
    else closeInvitationsBy(rows, expires);
  }
}

/** In a sealed room the rotation closes them, and in a plain one an `expire` record. */
export function closeInvitationsBy(rows: Rows, time: number): void {
  const { epoch, lapseAt = time } = roomState(rows);
  if (epoch > 0) rotateBy(rows, time);
  else updateRoom(rows, { lapseAt: Math.min(lapseAt, time) });
}

/** For records that must rotate the key in a sealed room, and cannot in a plain one. */
export function rotateIfSealed(context: RuleContext, rotation: Rotation | undefined): void {
  if (roomState(context.rows).epoch > 0 !== (rotation !== undefined)) wrongKeys();
  if (rotation) startEpoch(context, rotation);
  else closeExpiredInvitations(context.rows, context.time);
}

export function rotateBy(rows: Rows, time: number): void {
  const { epoch, rotateAt = time } = roomState(rows);
  if (epoch > 0) updateRoom(rows, { rotateAt: Math.min(rotateAt, time) });
}

export const ROTATION_RULES: Record<string, Rule> = {
  expire: defineRule({}, { clear: true, apply: (context): void => rotateIfSealed(context, undefined) }),
  rotate: defineRule(
    { rotation: isRotation },
    {
      clear: true,
      apply(context, { rotation }): void {
        const { rotateAt = Number.POSITIVE_INFINITY } = roomState(context.rows);
        if (rotateAt > context.time) requireRoot(context, 'rotate the key before it is due');
        rotateIfSealed(context, rotation);
      },
    },
  ),
};
