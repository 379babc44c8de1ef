import { verify } from 'node:crypto';
import { RingiError } from '../errors.ts';
import { isId, isName } from '../ids.ts';
import { isCount, isHash, list, object, optional, text } from '../rules/shape.ts';
import type { Checkpoint } from './accept.ts';
import { type Identity, isPublicKey, publicKeyObject } from './keys.ts';

/** All that a newcomer needs, and a secret: its key reads the room's history up to the next rotation. */
export interface Invitation {
  hub: { name: string; root: string; genesis: string; url?: string };
  room: { name: string; id: string };
  secret: string;
  agent?: string;
  expires: number;
  checkpoint: Checkpoint;
}

export const INVITATION_PREFIX = 'ringi-invite-1.';
const FORM = /^(ringi-invite-1\.([\w-]+))\.([\w-]{86})$/;
const MAX_LENGTH = 1024 * 1024;

const isInvitation = object({
  hub: object({ name: isName, root: isPublicKey, genesis: isHash, url: optional(text(4096)) }),
  room: object({ name: isName, id: isHash }),
  secret: text(200),
  agent: optional(isId),
  expires: isCount,
  checkpoint: object({ slot: isCount, hash: isHash, forged: list(isCount, MAX_LENGTH) }),
});

/** The root signs it, because its checkpoint stands in for the signatures of a room's whole history. */
export function encodeInvitation(invitation: Invitation, root: Identity): string {
  const signed = INVITATION_PREFIX + Buffer.from(JSON.stringify(invitation)).toString('base64url');
  return `${signed}.${root.sign(Buffer.from(signed)).toString('base64url')}`;
}

/** Line breaks and spaces that a mail or chat program added are ignored. */
export function decodeInvitation(typed: string): Invitation {
  const compact = typed.length <= MAX_LENGTH ? typed.replace(/\s+/g, '') : '';
  const [, signed = '', json = '', signature = ''] = FORM.exec(compact) ?? [];
  let value: unknown;
  try {
    value = JSON.parse(Buffer.from(json, 'base64url').toString());
  } catch {
    value = undefined;
  }
  const isSignedBy = (root: string): boolean =>
    verify(null, Buffer.from(signed), publicKeyObject(root), Buffer.from(signature, 'base64url'));
  if (isInvitation(value) && isSignedBy(value.hub.root)) return value;
  throw new RingiError('bad-invitation', 'That is not a whole invitation, or it was changed.', {
    kind: 'usage',
    hint: `Copy all of it, from "${INVITATION_PREFIX}" on.`,
  });
}
