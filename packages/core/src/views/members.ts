import type { ReadRows } from '../replica.ts';
import { type Card, cardOf, type Presence, presenceOf } from '../rules/marks.ts';
import type { MemberRow } from '../rules/members.ts';

export interface Member extends Card {
  id: string;
  /** `gone` has left or was removed; `stopped` keeps its seat and reacts to nothing. */
  state: 'idle' | 'stopped' | 'gone';
  standing: MemberRow['standing'];
  key: string;
  /** Who was last known to read its mail. */
  listener: Presence['listener'] | null;
  listenerSince: string | null;
}

export function toMember(rows: ReadRows, { id, standing, publicKey }: MemberRow): Member {
  const presence = presenceOf(rows, id);
  const state = standing !== 'member' ? 'gone' : presence?.listener === 'nobody' ? 'stopped' : 'idle';
  const listenerSince = presence ? new Date(presence.time).toISOString() : null;
  return {
    id,
    state,
    standing,
    key: publicKey,
    listener: presence?.listener ?? null,
    listenerSince,
    ...cardOf(rows, id),
  };
}
