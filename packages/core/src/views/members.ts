import type { ReadRows } from '../replica.ts';
import { hasLapsed } from '../rules/claims.ts';
import { latestRunOf } from '../rules/ledger.ts';
import { type Card, cardOf, type Presence, presenceOf, type Status, statusOf } from '../rules/marks.ts';
import type { MemberRow } from '../rules/members.ts';
import { profileOf } from '../rules/profile.ts';
import { claimsIndex, taskAt } from '../rules/tasks.ts';
import { positionsIn } from './inbox.ts';

export interface Member extends Card {
  id: string;
  /**
   * `gone` has left or was removed; `stopped` keeps its seat and reacts to nothing; `busy` has said so, or works on
   * a claim or in a run.
   */
  state: 'busy' | 'idle' | 'stopped' | 'gone';
  standing: MemberRow['standing'];
  key: string;
  /** Who was last known to read its mail. */
  listener: Presence['listener'] | null;
  listenerSince: string | null;
  /** What it last said it is doing. */
  status: { state: Status['state']; text: string | null; time: string } | null;
  /** The tasks that it has claimed and is working on. */
  claims: string[];
}

export function toMember(rows: ReadRows, { id, standing, publicKey }: MemberRow, now: number): Member {
  const presence = presenceOf(rows, id);
  const status = statusOf(rows, id);
  const claims = positionsIn(rows, claimsIndex(id), {})
    .flatMap((position) => taskAt(rows, position) ?? [])
    .filter((task) => task.claim && !hasLapsed(task, now) && task.state !== profileOf(rows).waiting)
    .map((task) => task.id);
  const run = latestRunOf(rows, id);
  const running = run !== undefined && !run.settled && run.deadline > now;
  const activity = status?.state === 'busy' || running || claims.length > 0 ? 'busy' : 'idle';
  return {
    id,
    state: standing !== 'member' ? 'gone' : presence?.listener === 'nobody' ? 'stopped' : activity,
    standing,
    key: publicKey,
    listener: presence?.listener ?? null,
    listenerSince: presence ? new Date(presence.time).toISOString() : null,
    status: status
      ? { state: status.state, text: status.text ?? null, time: new Date(status.time).toISOString() }
      : null,
    claims,
    ...cardOf(rows, id),
  };
}
