import { RingiError } from '../errors.ts';
import { isId, isName } from '../ids.ts';
import { isCount, isHash, list, object, optional, text } from '../rules/shape.ts';
import type { Checkpoint } from './accept.ts';
import { isPublicKey } from './keys.ts';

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
const MAX_LENGTH = 1024 * 1024;

const isInvitation = object({
  hub: object({ name: isName, root: isPublicKey, genesis: isHash, url: optional(text(4096)) }),
  room: object({ name: isName, id: isHash }),
  secret: text(200),
  agent: optional(isId),
  expires: isCount,
  checkpoint: object({ slot: isCount, hash: isHash, forged: list(isCount, MAX_LENGTH) }),
});

export const encodeInvitation = (invitation: Invitation): string =>
  INVITATION_PREFIX + Buffer.from(JSON.stringify(invitation)).toString('base64url');

/** Line breaks and spaces that a mail or chat program added are ignored. */
export function decodeInvitation(typed: string): Invitation {
  const compact = typed.length <= MAX_LENGTH ? typed.replace(/\s+/g, '') : '';
  let value: unknown;
  try {
    value = JSON.parse(Buffer.from(compact.slice(INVITATION_PREFIX.length), 'base64url').toString());
  } catch {
    value = undefined;
  }
  if (compact.startsWith(INVITATION_PREFIX) && isInvitation(value)) return value;
  throw new RingiError('bad-invitation', 'That is not a whole invitation.', {
    kind: 'usage',
    hint: `Copy all of it, from "${INVITATION_PREFIX}" on.`,
  });
}
