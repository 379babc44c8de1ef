import { EVERYONE, isId, OPERATOR } from '../ids.ts';
import { isPublicKey } from '../log/keys.ts';
import type { Rows } from '../replica.ts';
import { dropClaims } from './claims.ts';
import { isKeyBox, isRotation, rotateBy, rotateIfSealed, shareKey } from './epochs.ts';
import { dropLeases } from './leases.ts';
import { cancelInvitations, giveKey, memberOf, putMember, requireMember } from './members.ts';
import { defineRule, type Rule, type RuleContext, refuse } from './rule.ts';
import { optional } from './shape.ts';
import { roomState, updateRoom } from './state.ts';

export const isAgentId = (value: unknown): value is string => isId(value) && value !== OPERATOR && value !== EVERYONE;

/** Admitting a current member again replaces its key. */
export function addMember(
  { rows, position }: Pick<RuleContext, 'rows' | 'position'>,
  id: string,
  publicKey: string,
): void {
  giveKey(rows, publicKey, id);
  const known = memberOf(rows, id);
  if (known?.standing === 'member') {
    putMember(rows, { ...known, publicKey });
    // The lost key may be in other hands.
    if (known.publicKey !== publicKey) rotateBy(rows, 0);
    return;
  }
  const { members, maxMembers, name } = roomState(rows);
  if (members >= maxMembers) {
    refuse(
      'room-full',
      `${name} is full: it takes ${maxMembers} members, the operator included.`,
      'Remove a member, or create a larger room.',
    );
  }
  putMember(rows, { id, publicKey, standing: 'member', since: position });
  updateRoom(rows, { members: members + 1 });
}

function dropMember(rows: Rows, id: string, standing: 'left' | 'removed'): void {
  if (id === OPERATOR) refuse('operator-stays', 'The operator cannot leave a room.', 'Archive the room instead.');
  putMember(rows, { ...requireMember(rows, id), standing });
  updateRoom(rows, { members: roomState(rows).members - 1 });
  dropClaims(rows, id);
  dropLeases(rows, id);
}

/** The removed member may have seen any open invitation, so all are cancelled. */
export function removeMember(rows: Rows, id: string): void {
  dropMember(rows, id, 'removed');
  cancelInvitations(rows);
}

export const MEMBERSHIP_RULES: Record<string, Rule> = {
  admit: defineRule(
    { agent: isAgentId, publicKey: isPublicKey, box: optional(isKeyBox) },
    {
      clear: true,
      rootOnly: true,
      apply(context, { agent, publicKey, box }): void {
        addMember(context, agent, publicKey);
        shareKey(context.rows, publicKey, box);
      },
    },
  ),
  remove: defineRule(
    { agent: isId, rotation: optional(isRotation) },
    {
      clear: true,
      rootOnly: true,
      apply(context, { agent, rotation }): void {
        removeMember(context.rows, agent);
        rotateIfSealed(context, rotation);
      },
    },
  ),
  leave: defineRule(
    {},
    {
      clear: true,
      apply({ rows, author }): void {
        dropMember(rows, author, 'left');
        // Whoever leaves must not choose the next key, so the next writer does.
        rotateBy(rows, 0);
      },
    },
  ),
};
