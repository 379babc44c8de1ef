import type { Explained, RoomBrief } from '@ringi/app';
import { type Grant, shortId, type Task, type Usage } from '@ringi/core';
import { OVERVIEW_COUNTED, oneLine } from '@ringi/core/internals';
import type { WrittenBrief } from '@ringi/runner/conversation-operations';
import { barred, inline, listMessages, someIds } from './message.ts';
import { dollars } from './run.ts';
import { ago, columns, count, lines, paragraphs, type Style } from './style.ts';

const SHOWN = 15;

/** A titled list, cut to its first items. Empty when there are none. */
function section<T>(
  title: string,
  items: readonly T[],
  total: number,
  style: Style,
  show: (shown: T[]) => string,
): string | false {
  const orMore = total === OVERVIEW_COUNTED ? '+' : '';
  const more = total > SHOWN && style.dim(`  and ${total - SHOWN}${orMore} more`);
  return total > 0 && lines(`${style.bold(title)} (${total}${orMore})`, show(items.slice(0, SHOWN)), more);
}

function taskLines<T extends Task>(style: Style, fact: (task: T) => string): (tasks: T[]) => string {
  return (tasks) =>
    columns(
      tasks.map((task) => [style.cyan(shortId(task.id)), fact(task), inline(task.subject, style, 40)]),
      '  ',
    );
}

function explained(style: Style, next: (id: string, task: Task) => string): (tasks: Explained[]) => string {
  const told = (task: Explained): string =>
    lines(
      `  ${style.cyan(shortId(task.id))}  ${style.yellow(task.state)}  ${inline(task.subject, style, 30)}`,
      `            ${task.why.from}: ${oneLine(task.why.subject, 300)}`,
      style.dim(`            ringi read ${shortId(task.why.id)} · ${next(shortId(task.id), task)}`),
    );
  return (tasks) => tasks.map(told).join('\n');
}

function costLine({ runs, seconds, tokens, usd }: Usage): string {
  const time = seconds < 120 ? `${Math.round(seconds)} s` : `${Math.round(seconds / 60)} min`;
  return runs === 0 ? 'no runs' : `${dollars(usd)}, ${count(runs, 'run')}, ${count(tokens, 'token')}, ${time}`;
}

function grantRow({ id, subject, budget, used, revoked, spent }: Grant, style: Style): string[] {
  const shares = [
    budget.usd !== undefined && `${dollars(used.usd)} of ${dollars(budget.usd)}`,
    budget.runs !== undefined && `${used.runs} of ${count(budget.runs, 'run')}`,
    budget.tokens !== undefined && `${used.tokens} of ${count(budget.tokens, 'token')}`,
  ];
  const end = revoked ? 'revoked' : spent ? 'spent' : '';
  return [
    `grant ${style.cyan(shortId(id))}`,
    shares.filter(Boolean).join(', '),
    style.yellow(end),
    inline(subject, style),
  ];
}

function roomBrief(brief: RoomBrief, since: string, style: Style): string {
  const { room, halted, needsYou, failed, blocked, working, done, counts, cost, grants } = brief;
  const { proposals, parked, mail, unread } = needsYou;
  const { bold, cyan, dim, red } = style;
  const coming: [number, string][] = [
    [counts.ready, 'ready to be claimed'],
    [counts.unassigned, 'with no assignee'],
    [counts.queued, 'waiting for other work'],
  ];
  const toCome = coming.flatMap(([amount, what]) => (amount > 0 ? `${amount} ${what}` : [])).join(', ');
  return paragraphs(
    lines(
      `${bold(room)}  ${dim(`since ${ago(since)}`)}`,
      halted && red(`Halted ${ago(halted.since)}. Allow runs again with: ringi halt --lift`),
      proposals.length + parked.length + mail.length + failed.length === 0 && 'Nothing needs you.',
    ),
    section('Proposals for you', proposals, proposals.length, style, (shown) =>
      columns(
        shown.map(({ id, proposer, subject }) => [cyan(shortId(id)), proposer, inline(subject, style, 30)]),
        '  ',
      ),
    ),
    section(
      'Waiting for an answer',
      parked,
      counts.parked,
      style,
      explained(style, (id) => `ringi reply ${id} -m …`),
    ),
    mail.length > 0 && lines(`${bold('Mail for you')} (${unread} unread in all)`, listMessages(mail, style, '  ')),
    section(
      'Failed',
      failed,
      counts.failed,
      style,
      explained(style, (id) => `ringi retry ${id}`),
    ),
    section(
      'Blocked',
      blocked,
      counts.blocked,
      style,
      taskLines(style, (task) => `stuck on ${someIds(task.stuckOn)}`),
    ),
    section(
      'Under way',
      working,
      counts.working,
      style,
      taskLines(style, (task) => task.assignees.join(', ')),
    ),
    toCome && `${bold('To come')}  ${toCome}`,
    section(
      'Done',
      done,
      counts.done,
      style,
      taskLines(style, (task) => task.assignees.join(', ')),
    ),
    done.some((task) => task.patch) && dim('Collect the patches with: ringi apply --done --branch <name>'),
    lines(
      `${bold('Cost')}  ${costLine(cost)}`,
      columns(
        grants.map((grant) => grantRow(grant, style)),
        '  ',
      ),
    ),
  );
}

function prose({ by, text, time, paid }: NonNullable<WrittenBrief['prose']>, style: Style): string {
  const age = paid ? '' : style.dim(`  from ${ago(time)}: nothing new since, so nothing was paid`);
  return lines(`${style.bold(`Briefing by ${by}`)}${age}`, barred(text, style));
}

export const brief = ({ since, rooms, prose: written }: WrittenBrief, style: Style): string =>
  paragraphs(
    written && prose(written, style),
    rooms.map((room) => roomBrief(room, since, style)).join('\n\n\n') || 'This hub has no open room.',
  );
