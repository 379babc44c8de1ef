// Indexes over messages, in pages with running counts: a send rewrites one short row in each of its indexes, and
// counting what is unread costs the same at any size.
import { EVERYONE } from '../ids.ts';
import type { ReadRows, Rows } from '../replica.ts';
import type { MessageRow } from '../rules/posts.ts';
import { at, past, valuesOf } from '../rules/state.ts';

/** Messages so far, and how many of them went to everyone. */
export type Counts = [messages: number, broadcasts: number];

interface Page {
  /** What the pages before it hold. */
  before: Counts;
  positions: number[];
  /** Those of its positions that went to everyone. */
  broadcasts: number[];
}

export interface Travel {
  /** Starts past this position, in the direction of travel. */
  after?: number;
  limit?: number;
  reverse?: boolean;
}

export const BROADCASTS = 'all/';
export const namedIndex = (agent: string): string => `to/${agent}/`;
export const senderIndex = (agent: string): string => `by/${agent}/`;
export const threadIndex = (first: number): string => `${at('thread/', first)}/`;

const PAGE_SIZE = 32;
/** The page that an index is filling. A full page is filed under the index and its last position. */
const NEWEST = 'n/';
const EMPTY: Page = { before: [0, 0], positions: [], broadcasts: [] };

const newestPage = (rows: ReadRows, index: string): Page => rows.get<Page>(NEWEST + index) ?? EMPTY;
const firstOf = (page: Page): number => page.positions[0] ?? -1;
const lastOf = (page: Page): number => page.positions.at(-1) ?? -1;

function countsThrough({ before, positions, broadcasts }: Page, position: number): Counts {
  const through = (list: number[]): number => list.findLastIndex((each) => each <= position) + 1;
  return [before[0] + through(positions), before[1] + through(broadcasts)];
}

function addTo(rows: Rows, index: string, position: number, broadcast: boolean): void {
  let page = newestPage(rows, index);
  if (page.positions.length === PAGE_SIZE) {
    rows.put(at(index, lastOf(page)), page);
    page = { ...EMPTY, before: countsThrough(page, position) };
  }
  rows.put(NEWEST + index, {
    before: page.before,
    positions: [...page.positions, position],
    broadcasts: broadcast ? [...page.broadcasts, position] : page.broadcasts,
  } satisfies Page);
}

export function indexMessage(rows: Rows, { position, from, to, notified, thread }: MessageRow): void {
  const broadcast = to[0] === EVERYONE;
  addTo(rows, senderIndex(from), position, broadcast);
  if (broadcast) addTo(rows, BROADCASTS, position, true);
  else for (const agent of to) addTo(rows, namedIndex(agent), position, false);
  for (const agent of notified ?? []) addTo(rows, namedIndex(agent), position, broadcast);
  if (thread !== undefined) rows.put(at(threadIndex(thread), position), 1);
}

/** The first page that reaches as far as `position`, or else the newest. */
function pageAt(rows: ReadRows, index: string, newest: Page, position: number): Page {
  if (newest.before[0] === 0 || firstOf(newest) <= position) return newest;
  return valuesOf(rows.range<Page>({ prefix: index, after: past(index, position - 1), limit: 1 }))[0] ?? newest;
}

export function countAfter(rows: ReadRows, index: string, position: number): Counts {
  const newest = newestPage(rows, index);
  const all = countsThrough(newest, lastOf(newest));
  const passed = countsThrough(pageAt(rows, index, newest, position), position);
  return [all[0] - passed[0], all[1] - passed[1]];
}

/** In the order of travel. */
export function indexedIn(rows: ReadRows, index: string, { after, limit, reverse }: Travel): number[] {
  const start = after ?? (reverse ? Number.POSITIVE_INFINITY : -1);
  const ahead = ({ positions }: Page): number[] =>
    reverse ? positions.filter((each) => each < start).reverse() : positions.filter((each) => each > start);
  const newest = newestPage(rows, index);
  const first = pageAt(rows, index, newest, start);
  const found = ahead(first);
  const isLast = reverse ? first.before[0] === 0 : first === newest;
  if (isLast || (limit !== undefined && found.length >= limit)) return found.slice(0, limit);
  const further = valuesOf(
    rows.range<Page>({
      prefix: index,
      after: at(index, lastOf(first)),
      limit: limit && Math.ceil(limit / PAGE_SIZE),
      reverse,
    }),
  );
  return found.concat((reverse ? further : [...further, newest]).flatMap(ahead)).slice(0, limit);
}

/** Those of the positions that the index lacks. In order, they read each page once. */
export function absentFrom(rows: ReadRows, index: string, positions: readonly number[]): number[] {
  const newest = newestPage(rows, index);
  let page = newest;
  return positions.filter((position) => {
    if (position < firstOf(page) || position > lastOf(page)) page = pageAt(rows, index, newest, position);
    return !page.positions.includes(position);
  });
}
