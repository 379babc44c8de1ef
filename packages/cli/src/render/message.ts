import { formatBudget, frameMessage, type Message, neutralise, shortId } from '@ringi/core';
import { cut, oneLine } from '@ringi/core/internals';
import { ago, columns, lines, type Style, size } from './style.ts';

const BODY_LENGTH = { agent: 4000, person: 1200 };

const subjectOf = (message: Message): string => (message.private === 'hidden' ? '(private)' : message.subject);

export const someIds = (ids: readonly string[]): string =>
  ids.slice(0, 3).map(shortId).join(', ') + (ids.length > 3 ? ` and ${ids.length - 3} more` : '');

function marksOf(
  { kind, state, assign, roles, re, intent, private: privacy, claimable, after, release, asks }: Message,
  { yellow, dim }: Style,
): string[] {
  return [
    ...(kind === 'message' ? [] : [yellow(kind)]),
    ...(asks?.budget ? [`asks for ${formatBudget(asks.budget)}`] : []),
    ...(asks ? [`${asks.decider} decides`] : []),
    ...(state ? [yellow(state)] : []),
    ...(assign.length > 0 ? [`assigned to ${assign.join(', ')}`] : []),
    ...Object.entries(roles).map(([id, label]) => `${id} is ${label}`),
    ...(claimable ? ['claimable'] : []),
    ...(after ? [`after ${someIds(after)}`] : []),
    ...(release ? ['released'] : []),
    ...(intent ? [intent] : []),
    ...(privacy ? ['private'] : []),
    ...(re ? [dim(`re ${shortId(re)}`)] : []),
  ];
}

/** Others' words for a person, set off so that they cannot pass for ours. */
export function barred(text: string, { dim }: Style): string {
  const bar = `  ${dim('│')} `;
  return bar + neutralise(text.trimEnd()).replaceAll('\n', `\n${bar}`);
}

/** One message in full view: framed for a model, or laid out for a person. */
export function showMessage(message: Message, style: Style, { whole = false } = {}): string {
  const length = whole ? Number.POSITIVE_INFINITY : BODY_LENGTH[style.agent ? 'agent' : 'person'];
  if (style.agent) return frameMessage(message, { bodyLength: length });
  const { bold, dim, cyan } = style;
  const { id, from, to, body, files, data, time } = message;
  const json = data === undefined ? '' : JSON.stringify(data);
  return lines(
    [cyan(shortId(id)), `${bold(from)} → ${to.join(', ')}`, ...marksOf(message, style), dim(ago(time))].join('  '),
    subjectOf(message) && bold(barred(cut(subjectOf(message), length), style)),
    body && barred(cut(body, length), style),
    json && barred(cut(json, length), style),
    Math.max(body.length, json.length, message.subject.length) > length &&
      dim(`  Cut. All of it: ringi read ${shortId(id)}`),
    ...files
      .slice(0, whole ? undefined : 10)
      .map((file) => `  ${dim('+')} ${oneLine(file.path, 200)} ${dim(size(file.size))}`),
    !whole && files.length > 10 && dim(`  and ${files.length - 10} more files`),
  );
}

export const showMessages = (messages: readonly Message[], style: Style): string =>
  messages.map((message) => showMessage(message, style)).join('\n\n');

/** Others' words on one line. For a model they follow a bar, after the id and sender that we vouch for. */
export const inline = (text: string, { agent, width }: Style, used = 60): string =>
  (agent ? '| ' : '') + oneLine(text, Math.max(30, width - used));

export function messageRow(message: Message, style: Style): string[] {
  const { id, from, to, state, time, trust, hop, files } = message;
  const route = `${from} → ${oneLine(to.join(', '), 30)}${style.agent ? ` (${trust}, hop ${hop})` : ''}`;
  const marks = [state && style.yellow(state), files.length > 0 && style.dim(`+${files.length}`)]
    .filter(Boolean)
    .join(' ');
  return [
    style.cyan(shortId(id)),
    style.dim(ago(time)),
    route,
    marks,
    inline(subjectOf(message) || message.body, style),
  ];
}

/** One line each. */
export const listMessages = (messages: readonly Message[], style: Style, indent = ''): string =>
  columns(
    messages.map((message) => messageRow(message, style)),
    indent,
  );
