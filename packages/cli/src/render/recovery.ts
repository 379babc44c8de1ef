import type { ForgetResult, GetResult, OutboxItem, RepairResult } from '@ringi/app';
import { neutralise, shortId } from '@ringi/core';
import { oneLine } from '@ringi/core/internals';
import { sent as sentLine } from './mail.ts';
import { ago, columns, count, lines, paragraphs, type Renderers, type Style } from './style.ts';

const ORPHANS_SHOWN = 50;

function outbox({ sent, outbox: items }: { sent: string[]; outbox: OutboxItem[] }, style: Style): string {
  const { cyan, dim, red, command } = style;
  const rows = items.flatMap(({ id, from, time, subject, files, refused }) => [
    [
      cyan(shortId(id)),
      from,
      dim(ago(time)),
      refused ? red('refused') : 'queued',
      oneLine(subject, 80) + (files.length > 0 ? dim(` (${count(files.length, 'file')})`) : ''),
    ],
    ...(refused ? [['', '', '', '', dim(oneLine(refused.message, 200))]] : []),
  ]);
  return lines(
    sent.length > 0 && `Sent ${count(sent.length, 'queued message')}.`,
    columns(rows) || 'The outbox is empty.',
    items.some(({ refused }) => refused) &&
      dim(`Next: ${command} outbox retry <id> [--to <ids>], or ${command} outbox discard <id>`),
  );
}

function repair({ restored, rechained, rooms, alarms }: RepairResult, { dim }: Style): string {
  if (restored === 0 && !rechained)
    return alarms.length > 0
      ? 'Nothing could be repaired.'
      : 'Nothing to repair: the store holds all that this machine accepted.';
  const rows = rooms.map((room) => [
    room.name,
    `${count(room.restored, 'slot')} written back`,
    room.rechained ? 'chained over a break' : '',
  ]);
  return lines(
    restored > 0 ? `Wrote back ${count(restored, 'slot')}.` : 'Chained over the break.',
    columns(rows, '  '),
    restored > 0 && dim('Another machine may have accepted more. Run `ringi repair` there too, before anyone writes.'),
  );
}

function forget({ room, archives, orphans }: ForgetResult, { cyan, dim }: Style): string {
  const rows = orphans
    .slice(0, ORPHANS_SHOWN)
    .map(({ id, slot, from, type, record }) => [
      dim(`slot ${slot}`),
      cyan(shortId(id)),
      from,
      type,
      oneLine(String(record.subject ?? record.agent ?? record.name ?? ''), 80),
    ]);
  return paragraphs(
    lines(
      `Read ${room} afresh from the store. What this machine had is kept in:`,
      ...archives.map((path) => `  ${neutralise(path)}`),
    ),
    orphans.length === 0
      ? 'No record is known to be lost.'
      : lines(
          `The store's history lacks ${count(orphans.length, 'record')}. Send or do again what still matters:`,
          columns(rows, '  '),
          dim('The .orphans.json file beside the archive has all of them in full.'),
        ),
  );
}

export const renderers: Renderers = {
  'outbox list': outbox,
  'outbox retry': sentLine,
  'outbox get': ({ folder, files }: GetResult): string =>
    `Saved ${count(files.length, 'file')} in ${neutralise(folder)}.`,
  'outbox discard': ({ id }: OutboxItem): string => `Discarded ${shortId(id)}.`,
  repair,
  forget,
};
