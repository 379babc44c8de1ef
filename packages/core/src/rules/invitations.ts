import { LIMITS } from '../limits.ts';
import { isPublicKey } from '../log/keys.ts';
import { closeInvitationsBy, isKeyBox, isRotation, rotateIfSealed, shareKey } from './epochs.ts';
import {
  cancelInvitations,
  closeInvitation,
  invitationEnd,
  memberOf,
  openInvitation,
  openInvitations,
  ownerOf,
  putInvitation,
  wasInvitation,
} from './members.ts';
import { addMember, isAgentId } from './membership.ts';
import { defineRule, type Rule, type RuleContext, refuse } from './rule.ts';
import { isCount, optional } from './shape.ts';

const ASK_AGAIN = 'Ask the operator for a new one: ringi room invite';
const ENDS = { used: 'has been used', expired: 'has expired', cancelled: 'was cancelled' };

/** Admits `author` on the invitation whose key signed. */
export function spendInvitation(
  context: Pick<RuleContext, 'rows' | 'author' | 'publicKey' | 'time' | 'position'>,
  memberKey: string,
): void {
  const { rows, author, publicKey, time } = context;
  const invitation = openInvitation(rows, publicKey);
  if (!invitation || invitation.expires <= time) {
    const end = invitation ? 'expired' : invitationEnd(rows, publicKey);
    refuse(
      `invitation-${end ?? 'unknown'}`,
      `That invitation ${end ? ENDS[end] : 'is not known in this room'}.`,
      ASK_AGAIN,
    );
  }
  if (invitation.agent !== undefined && invitation.agent !== author) {
    refuse('invitation-for-other', `That invitation is for "${invitation.agent}".`, 'Join without --as.');
  }
  // A name that was ever used carries its mail and roles, so only the root can hand it out again.
  if (!isAgentId(author) || (invitation.agent === undefined && memberOf(rows, author))) {
    refuse('name-taken', `The name "${author}" is taken in this room.`, 'Choose another with --as.');
  }
  addMember(context, author, memberKey);
  if (invitation.uses > 1) putInvitation(rows, { ...invitation, uses: invitation.uses - 1 });
  else closeInvitation(rows, publicKey, 'used');
}

export const INVITATION_RULES: Record<string, Rule> = {
  invite: defineRule(
    {
      publicKey: isPublicKey,
      agent: optional(isAgentId),
      expires: isCount,
      uses: isCount,
      box: optional(isKeyBox),
    },
    {
      clear: true,
      rootOnly: true,
      apply({ rows, time }, { publicKey, agent, expires, uses, box }): void {
        if (uses < 1 || uses > LIMITS.members || expires <= time || (agent !== undefined && uses > 1)) {
          refuse(
            'bad-invitation',
            `An invitation needs a future expiry and 1 to ${LIMITS.members} uses; a named one has 1.`,
            'Check --expires and --uses.',
          );
        }
        if (wasInvitation(rows, publicKey) || ownerOf(rows, publicKey)) {
          refuse('bad-invitation', 'That key was used in this room before.', 'Make a new invitation.');
        }
        if (openInvitations(rows).filter((open) => open.expires > time).length >= LIMITS.members) {
          refuse(
            'too-many-invitations',
            `${LIMITS.members} invitations are open, which is the limit.`,
            'Wait for some to expire.',
          );
        }
        putInvitation(rows, { publicKey, agent, expires, uses });
        shareKey(rows, publicKey, box);
        closeInvitationsBy(rows, expires);
      },
    },
  ),
  uninvite: defineRule(
    { rotation: optional(isRotation) },
    {
      clear: true,
      rootOnly: true,
      apply(context, { rotation }): void {
        cancelInvitations(context.rows);
        rotateIfSealed(context, rotation);
      },
    },
  ),
  redeem: defineRule(
    { publicKey: isPublicKey, rotation: optional(isRotation) },
    {
      clear: true,
      apply(context, { publicKey, rotation }): void {
        spendInvitation(context, publicKey);
        rotateIfSealed(context, rotation);
      },
    },
  ),
};
