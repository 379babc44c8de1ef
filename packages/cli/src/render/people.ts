import type { Where, Whoami } from '@ringi/app';
import type { Member } from '@ringi/core';
import { oneLine } from '@ringi/core/internals';
import { inline, listMessages, someIds } from './message.ts';
import { columns, lines, paragraphs, type Renderers, type Style } from './style.ts';
import { listTasks } from './task-list.ts';

const CLEAR_SCREEN = '\x1b[H\x1b[2J';

export function listMembers(members: readonly (Member & { unread?: number })[], style: Style, indent = ''): string {
  const { bold, dim, green, yellow } = style;
  const words = (parts: unknown[]): string =>
    parts.some(Boolean) ? inline(parts.filter(Boolean).join(' · '), style, 45) : '';
  const rows = members.map(({ id, state, listener, unread, scope, about, status, claims }) => [
    bold(id),
    (state === 'gone' || state === 'stopped' ? dim : state === 'busy' ? yellow : green)(state),
    dim(state !== 'gone' && listener !== 'nobody' ? (listener ?? '') : ''),
    unread ? yellow(`${unread} unread`) : '',
    claims.length > 0 ? `on ${someIds(claims)}` : '',
    words([state !== 'gone' && status?.text, scope, about]),
  ]);
  return columns(rows, indent);
}

function where(result: Where, style: Style): string {
  const { hub, room, profile, sealed, archived, head, members, tasks, openTasks, tally, messages } = result;
  const { bold, dim } = style;
  const facts = [profile, sealed ? 'sealed' : 'plain', archived && 'archived', `slot ${head.slot}`]
    .filter(Boolean)
    .join(' · ');
  const states = Object.entries(tally).flatMap(([state, amount]) => (amount > 0 ? `${amount} ${state}` : []));
  const text = paragraphs(
    `${bold(`${hub}:${room}`)}  ${dim(facts)}`,
    lines('Members', listMembers(members, style, '  ')),
    lines(
      `Work  ${dim(states.join(', ') || 'none yet')}`,
      listTasks(tasks, style, '  '),
      openTasks > tasks.length && dim(`  ${openTasks - tasks.length} more: ringi tasks`),
    ),
    messages.length > 0 && lines('Latest', listMessages(messages, style, '  ')),
  );
  if (!style.input.follow) return text;
  return style.terminal ? CLEAR_SCREEN + text : `${text}\n`;
}

function whoami({ agent, hub, room, session, key, scope, stopped, unread }: Whoami, { bold }: Style): string {
  const facts = [
    ['scope', scope && oneLine(scope, 1000)],
    ['session', session && oneLine(session, 200)],
    ['unread', String(unread)],
    ['key', key],
  ];
  return lines(
    `${bold(`${hub}:${room}/${agent}`)}${stopped ? ' (stopped)' : ''}`,
    columns(
      facts.filter((fact): fact is string[] => !!fact[1]),
      '  ',
    ),
  );
}

const one = ({ member }: { member: Member }, style: Style): string => listMembers([member], style);

export const renderers: Renderers = {
  where,
  members: ({ members }: { members: Member[] }, style): string => listMembers(members, style),
  whoami,
  status: one,
  card: one,
};
