import type { ReadRows, Rows } from '../replica.ts';
import { refuse } from './rule.ts';
import { roomState, valuesOf } from './state.ts';

export interface MemberRow {
  id: string;
  publicKey: string;
  standing: 'member' | 'left' | 'removed';
  /** The position of its admission. Mail to everyone starts there. */
  since: number;
}

export interface InvitationRow {
  publicKey: string;
  agent?: string;
  expires: number;
  uses: number;
}

const MEMBERS = 'member/';
const OPEN_INVITATIONS = 'invite/';
const CLOSED_INVITATIONS = 'invited/';
const KEY_OWNERS = 'owner/';

export const memberOf = (rows: ReadRows, id: string): MemberRow | undefined => rows.get(MEMBERS + id);
export const putMember = (rows: Rows, member: MemberRow): void => rows.put(MEMBERS + member.id, member);
export const everyMember = (rows: ReadRows): MemberRow[] => valuesOf(rows.range<MemberRow>({ prefix: MEMBERS }));
export const currentMembers = (rows: ReadRows): MemberRow[] =>
  everyMember(rows).filter((member) => member.standing === 'member');
export const isMember = (rows: ReadRows, id: string): boolean => memberOf(rows, id)?.standing === 'member';

/** The name that has this key, or once had it. */
export const ownerOf = (rows: ReadRows, publicKey: string): string | undefined => rows.get(KEY_OWNERS + publicKey);

/** Whoever held a key under two names, or as an invitation too, would read on after losing one of them. */
export function giveKey(rows: Rows, publicKey: string, id: string): void {
  const owner = ownerOf(rows, publicKey) ?? id;
  if (owner !== id || wasInvitation(rows, publicKey)) {
    refuse(
      'key-in-use',
      `That key is already ${owner === id ? 'an invitation' : owner}'s.`,
      `Use the key that \`ringi join\` printed for ${id}.`,
    );
  }
  rows.put(KEY_OWNERS + publicKey, id);
}

export function signsAsMember(rows: ReadRows, id: string, publicKey: string): boolean {
  const member = memberOf(rows, id);
  return member?.standing === 'member' && member.publicKey === publicKey;
}

export function requireMember(rows: ReadRows, id: string): MemberRow {
  const member = memberOf(rows, id);
  if (member?.standing === 'member') return member;
  const members = currentMembers(rows).map((each) => each.id);
  const why = !member ? 'is not a member of' : member.standing === 'left' ? 'has left' : 'was removed from';
  return refuse('unknown-member', `"${id}" ${why} ${roomState(rows).name}.`, `Members: ${members.join(', ')}.`, {
    details: { members },
  });
}

export function requireStanding(rows: ReadRows, id: string, publicKey: string): void {
  if (signsAsMember(rows, id, publicKey)) return;
  const standing = memberOf(rows, id)?.standing;
  const why = {
    left: 'has left',
    removed: 'was removed from',
    member: 'has another key in',
    none: 'is not yet admitted to',
  };
  refuse(
    'not-a-member',
    `"${id}" ${why[standing ?? 'none']} ${roomState(rows).name}.`,
    `The operator can admit it: ringi room admit ${id} ${publicKey} --room ${roomState(rows).name}`,
  );
}

export type InvitationEnd = 'used' | 'expired' | 'cancelled';

export const openInvitation = (rows: ReadRows, publicKey: string): InvitationRow | undefined =>
  rows.get(OPEN_INVITATIONS + publicKey);
export const openInvitations = (rows: ReadRows): InvitationRow[] =>
  valuesOf(rows.range<InvitationRow>({ prefix: OPEN_INVITATIONS }));
export const invitationEnd = (rows: ReadRows, publicKey: string): InvitationEnd | undefined =>
  rows.get(CLOSED_INVITATIONS + publicKey);
export const wasInvitation = (rows: ReadRows, publicKey: string): boolean =>
  (openInvitation(rows, publicKey) ?? invitationEnd(rows, publicKey)) !== undefined;
export const putInvitation = (rows: Rows, invitation: InvitationRow): void =>
  rows.put(OPEN_INVITATIONS + invitation.publicKey, invitation);

export function closeInvitation(rows: Rows, publicKey: string, end: InvitationEnd): void {
  rows.delete(OPEN_INVITATIONS + publicKey);
  rows.put(CLOSED_INVITATIONS + publicKey, end);
}

export function cancelInvitations(rows: Rows): void {
  for (const { publicKey } of openInvitations(rows)) closeInvitation(rows, publicKey, 'cancelled');
}
