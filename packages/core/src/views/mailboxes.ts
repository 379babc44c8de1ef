// Indexes over messages. Each row holds running counts, so counting what is unread costs the same at any size.
import { EVERYONE } from '../ids.ts';
import type { ReadRows, Rows } from '../replica.ts';
import type { MessageRow } from '../rules/posts.ts';
import { at } from '../rules/state.ts';

/** Messages so far, and how many of them went to everyone. */
export type Counts = [messages: number, broadcasts: number];

export const BROADCASTS = 'all/';
export const namedIndex = (agent: string): string => `to/${agent}/`;
export const senderIndex = (agent: string): string => `by/${agent}/`;
export const threadIndex = (first: number): string => `${at('thread/', first)}/`;

const countsOf = (rows: ReadRows, index: string): Counts => rows.get<Counts>(`n/${index}`) ?? [0, 0];

function addTo(rows: Rows, index: string, position: number, broadcast: boolean): void {
  const [messages, broadcasts] = countsOf(rows, index);
  const counts: Counts = [messages + 1, broadcast ? broadcasts + 1 : broadcasts];
  rows.put(`n/${index}`, counts);
  rows.put(at(index, position), counts);
}

export function indexMessage(rows: Rows, { position, from, to, notified, thread }: MessageRow): void {
  const broadcast = to[0] === EVERYONE;
  addTo(rows, senderIndex(from), position, broadcast);
  if (broadcast) addTo(rows, BROADCASTS, position, true);
  else for (const agent of to) addTo(rows, namedIndex(agent), position, false);
  for (const agent of notified ?? []) addTo(rows, namedIndex(agent), position, broadcast);
  if (thread !== undefined) rows.put(at(threadIndex(thread), position), 1);
}

export function countAfter(rows: ReadRows, index: string, position: number): Counts {
  const [messages, broadcasts] = countsOf(rows, index);
  if (messages === 0) return [0, 0];
  const [[, before] = ['', [0, 0] as Counts]] = rows.range<Counts>({
    prefix: index,
    after: at(index, position + 1),
    reverse: true,
    limit: 1,
  });
  return [messages - before[0], broadcasts - before[1]];
}
