import type { ReadRows } from '../replica.ts';
import { memberOf } from '../rules/members.ts';
import { type MessageRow, messageAt } from '../rules/posts.ts';
import { ordinalOf, past } from '../rules/state.ts';
import {
  absentFrom,
  BROADCASTS,
  type Counts,
  countAfter,
  indexedIn,
  namedIndex,
  senderIndex,
  type Travel,
} from './mailboxes.ts';

export interface Unread {
  all: number;
  /** Those that name the agent. */
  named: number;
}

export const positionsIn = (rows: ReadRows, prefix: string, options: Travel): number[] =>
  rows
    .range({ prefix, after: past(prefix, options.after), limit: options.limit, reverse: options.reverse })
    .map(([key]) => ordinalOf(key));

export const messagesAt = (rows: ReadRows, positions: readonly number[]): MessageRow[] =>
  positions.flatMap((position) => messageAt(rows, position) ?? []);

/** Mail to everyone reaches a member from its admission on. */
const broadcastsAfter = (rows: ReadRows, agent: string, after: number): number =>
  Math.max(after, memberOf(rows, agent)?.since ?? 0);

export function countUnread(rows: ReadRows, agent: string, after: number): Unread {
  const [named, namedBroadcasts] = countAfter(rows, namedIndex(agent), after);
  const from = broadcastsAfter(rows, agent, after);
  const [broadcasts] = countAfter(rows, BROADCASTS, from);
  const [, ownBroadcasts] = broadcasts > 0 ? countAfter(rows, senderIndex(agent), from) : ([0, 0] as Counts);
  // One from before a readmission is named, but no longer among the broadcasts.
  const [, countedTwice] = from === after ? [0, namedBroadcasts] : countAfter(rows, namedIndex(agent), from);
  return { named, all: named + broadcasts - ownBroadcasts - countedTwice };
}

const SCAN_PAGE = 500;

/** Others' mail to everyone, from `start` on in the direction of travel. */
function othersBroadcasts(
  rows: ReadRows,
  agent: string,
  start: number | undefined,
  limit: number,
  reverse: boolean,
): number[] {
  const since = broadcastsAfter(rows, agent, -1);
  const found: number[] = [];
  for (let after = reverse ? start : Math.max(since, start ?? -1); found.length < limit; ) {
    const size = found.length === 0 && after === start ? Math.min(limit, SCAN_PAGE) : SCAN_PAGE;
    const page = indexedIn(rows, BROADCASTS, { after, limit: size, reverse }).filter((position) => position > since);
    found.push(...absentFrom(rows, senderIndex(agent), page));
    if (page.length < size) break;
    after = page.at(-1);
  }
  return found.slice(0, limit);
}

/** The positions of an agent's mail past `after`, oldest first; or with `latest`, of its newest mail. */
export function mailOf(
  rows: ReadRows,
  agent: string,
  options: { after?: number; limit: number; latest?: boolean; named?: boolean },
): number[] {
  const { after, limit, latest: reverse = false } = options;
  const named = indexedIn(rows, namedIndex(agent), {
    after,
    limit: Number.isFinite(limit) ? limit : undefined,
    reverse,
  });
  const unread = reverse || options.named ? undefined : countUnread(rows, agent, after ?? -1);
  const onlyNamed = options.named || (unread !== undefined && unread.all === unread.named);
  const merged = [
    ...new Set([...named, ...(onlyNamed ? [] : othersBroadcasts(rows, agent, after, limit, reverse))]),
  ].sort((a, b) => a - b);
  return reverse ? merged.slice(Math.max(0, merged.length - limit)) : merged.slice(0, limit);
}
