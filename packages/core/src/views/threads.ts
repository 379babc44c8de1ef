import { EVERYONE } from '../ids.ts';
import type { ReadRows } from '../replica.ts';
import { readMarkOf } from '../rules/marks.ts';
import { everyMember } from '../rules/members.ts';
import type { MessageRow } from '../rules/posts.ts';
import { messagesAt, positionsIn } from './inbox.ts';
import { type Travel, threadIndex } from './mailboxes.ts';

const SCAN_PAGE = 200;

/** The whole conversation that a message is part of, in order. */
export function threadOf(rows: ReadRows, message: MessageRow): MessageRow[] {
  const first = message.thread ?? message.position;
  return messagesAt(rows, [first, ...positionsIn(rows, threadIndex(first), {})]);
}

/** The positions of a thread's messages but its first, in order whichever way the range travels. */
export const threadPositions = (rows: ReadRows, message: MessageRow, range: Travel): number[] =>
  positionsIn(rows, threadIndex(message.thread ?? message.position), range).sort((a, b) => a - b);

export function repliesTo(rows: ReadRows, message: MessageRow, limit = Number.POSITIVE_INFINITY): MessageRow[] {
  const replies: MessageRow[] = [];
  for (let after: number | undefined = message.position; after !== undefined && replies.length < limit; ) {
    const page = threadPositions(rows, message, { after, limit: SCAN_PAGE });
    replies.push(...messagesAt(rows, page).filter((reply) => reply.re === message.id));
    after = page[SCAN_PAGE - 1];
  }
  return replies.slice(0, limit);
}

export function readersOf(rows: ReadRows, { to, notified = [], from, position }: MessageRow): string[] {
  const reached =
    to[0] === EVERYONE
      ? everyMember(rows)
          .filter(({ id, since }) => id !== from && since < position)
          .map(({ id }) => id)
      : to;
  return [...new Set([...reached, ...notified])].filter((agent) => readMarkOf(rows, agent) >= position);
}
