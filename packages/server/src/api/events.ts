import { OPERATOR, type Room, type RoomEvent } from '@ringi/core';
import { badRequest } from '../http/errors.ts';
import { frame } from '../http/event-stream.ts';

export const EVENT_TYPES = ['message', 'board', 'member', 'record'] as const;
export type EventType = (typeof EVENT_TYPES)[number];

/** What follows one position of a room, ready to send. */
export interface Page {
  events: { type: EventType; text: string }[];
  /** The position to go on from. */
  last: number;
  /** It reads differently to another member. */
  personal: boolean;
}

const PAGE_RECORDS = 100;
const PAGE_CHARACTERS = 256 * 1024;
const MEMBER_RECORDS = ['admit', 'redeem', 'remove', 'leave', 'card', 'presence', 'status'];

export function parseEventTypes(typed: readonly string[] = ['message,board,member']): EventType[] {
  const words = typed.flatMap((list) => list.toLowerCase().split(',')).map((word) => word.trim());
  const known: readonly string[] = EVENT_TYPES;
  if (words.every((word) => known.includes(word))) return EVENT_TYPES.filter((type) => words.includes(type));
  throw badRequest('"types" names an unknown kind of event.', `Choose from: ${EVENT_TYPES.join(', ')}.`);
}

export const lastPosition = ({ messages }: Room): number =>
  Math.max(messages.list({ limit: 1 })[0]?.position ?? -1, messages.events({ limit: 1 })[0]?.position ?? -1);

/** Boards and members are given as they stand now, which after a resume may be newer than the event. */
function describe(room: Room, event: RoomEvent): [EventType, object] | undefined {
  const { type, from: by, time, record = {}, refused } = event;
  // The words of a refused entry never counted, so only the operator sees them.
  if (refused) return room.me === OPERATOR ? ['record', event] : undefined;
  if (type === 'board') {
    const entries = (record.changes as { name: string }[]).map(({ name }) => room.board.get(name));
    return ['board', { by, time, entries }];
  }
  if (!MEMBER_RECORDS.includes(type)) return ['record', event];
  return ['member', { change: type, by, time, member: room.members.get((record.agent as string | undefined) ?? by) }];
}

export function pageAfter(room: Room, after: number): Page {
  return room.view(() => {
    const query = { after, limit: PAGE_RECORDS };
    const records = [...room.messages.list(query), ...room.messages.events(query)];
    const page: Page = { events: [], last: after, personal: false };
    let characters = 0;
    // Each list may go on past its limit, so only that many of the two together are known to have no gap.
    for (const record of records.sort((a, b) => a.position - b.position).slice(0, PAGE_RECORDS)) {
      const isMessage = 'subject' in record;
      const [type, data] = isMessage ? (['message', record] as const) : (describe(room, record) ?? []);
      page.last = record.position;
      page.personal ||= (isMessage ? record.private : record.refused) !== undefined;
      if (!type) continue;
      const text = frame(data, type, record.position);
      page.events.push({ type, text });
      characters += text.length;
      if (characters > PAGE_CHARACTERS) break;
    }
    return page;
  });
}
