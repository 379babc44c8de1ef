import { type BoardEntry, neutralise, type Reservation } from '@ringi/core';
import { oneLine, quoted } from '@ringi/core/internals';
import { inline } from './message.ts';
import { ago, columns, lines, moreAfter, type Renderers, type Style } from './style.ts';

/** Keys and paths are others' words too. For a model they follow the bar, with the rest of the line. */
function entries({ entries: listed }: { entries: BoardEntry[] }, style: Style): string {
  const rows = listed.map(({ key, value, version, by, time }) => [
    style.dim(`v${version}`),
    `${by} ${style.dim(ago(time ?? ''))}`,
    style.bold(inline(key, { ...style, width: 200 }, 0)),
    oneLine(JSON.stringify(value), Math.max(30, style.width - 45)),
  ]);
  if (listed.length > 0) return columns(rows);
  if (style.input.after) return 'No key comes after that.';
  return style.input.prefix ? 'No key starts with that.' : 'The board is empty.';
}

function entry({ value, version, exists, by, time }: BoardEntry, style: Style): string {
  if (!exists) return `No value (version ${version}).`;
  const json = JSON.stringify(value, null, 2);
  return lines(
    style.dim(`version ${version}, by ${by} ${ago(time ?? '')}`),
    style.agent ? quoted(json) : neutralise(json),
  );
}

function listReservations(reservations: Reservation[], style: Style): string {
  const repos = [...new Set(reservations.map(({ repo }) => repo))];
  const rowOf = ({ holder, shared, until, path, reason }: Reservation): string[] => [
    style.bold(holder),
    shared ? 'shared' : 'exclusive',
    style.dim(`ends ${ago(until).replace('just ', '')}`),
    inline(path, { ...style, width: 1024 }, 0),
    style.dim(oneLine(reason ?? '', 200)),
  ];
  const listOf = (repo: string): string => columns(reservations.filter((each) => each.repo === repo).map(rowOf), '  ');
  return repos.map((repo) => lines(inline(repo, style, 0), listOf(repo))).join('\n');
}

type Listed = { reservations: Reservation[] };

export const renderers: Renderers = {
  'board list': (page: { entries: BoardEntry[]; next?: string }, style): string =>
    lines(entries(page, style), moreAfter(page.next, style)),
  'board get': entry,
  'board set': ({ key, version }: BoardEntry): string => `${oneLine(key, 200)} is at version ${version}.`,
  'board patch': entries,
  'board delete': ({ key, version }: BoardEntry): string =>
    `Deleted ${oneLine(key, 200)}; it is at version ${version}.`,
  'board schema': ({ schema }: { schema: object | null }): string =>
    schema ? neutralise(JSON.stringify(schema, null, 2)) : 'This board has no schema.',
  reserve: ({ reservations }: Listed, style): string => listReservations(reservations, style),
  unreserve: ({ reservations: { length } }: Listed): string =>
    length === 0 ? 'Nothing was reserved.' : `Ended ${length} ${length === 1 ? 'reservation' : 'reservations'}.`,
  reservations: ({ reservations }: Listed, style): string =>
    listReservations(reservations, style) || 'No files are reserved.',
};
