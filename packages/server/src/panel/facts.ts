import { LENS_PREFIX } from '@ringi/app/lenses';
import type { BoardEntry, Head, Member, Reservation, Room, RoomEvent, Run, Task } from '@ringi/core';
import { type Exclusion, exclusions } from '@ringi/core/internals';

const BOARD_PAGE = 25;
const LISTED = 50;

export type MemberFacts = Member & { unread: number; run: Run | null; claimed: Task[] };

export function members(room: Room): { members: MemberFacts[]; reservations: Reservation[] } {
  const factsOf = (member: Member): MemberFacts => {
    const run = room.runs.latestOf(member.id);
    return {
      ...member,
      unread: member.state === 'gone' ? 0 : room.inbox.unreadBy(member.id).all,
      run: run ? { ...run, tail: '' } : null,
      claimed: member.claims.slice(0, 3).map((id) => room.tasks.get(id)),
    };
  };
  return { members: room.members.list().map(factsOf), reservations: room.reservations.list() };
}

/** Lenses are kept on the board, and have a view of their own. */
export function board(
  room: Room,
  { words = '', page = 0 }: { words?: string; page?: number },
): { entries: BoardEntry[]; morePages: boolean } {
  const wanted = words.trim().toLowerCase();
  const entries = room.board
    .list()
    .filter(({ key }) => !key.startsWith(LENS_PREFIX) && key.toLowerCase().includes(wanted));
  const end = (page + 1) * BOARD_PAGE;
  return { entries: entries.slice(end - BOARD_PAGE, end), morePages: entries.length > end };
}

export interface Audit {
  head: Head;
  /** The newest slots that do not count, and how many there are in all. */
  excluded: Exclusion[];
  excludedCount: number;
  /** The newest records that are not messages. */
  events: Omit<RoomEvent, 'record'>[];
}

export function audit(room: Room): Audit {
  const excluded = room.view(exclusions);
  return {
    head: room.head(),
    excluded: excluded.slice(-LISTED).reverse(),
    excludedCount: excluded.length,
    events: room.messages
      .events({ limit: LISTED })
      .map(({ record: _record, ...event }) => event)
      .reverse(),
  };
}
