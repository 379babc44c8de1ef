import type { BacklogResult, CatResult, GetResult, LogResult, ReadResult } from '@ringi/app';
import { type Inbox, type Message, neutralise, type RoomEvent, type Sent, shortId } from '@ringi/core';
import { oneLine } from '@ringi/core/internals';
import { inline, listMessages, messageRow, showMessage, showMessages } from './message.ts';
import { ago, columns, count, lines, moreAfter, paragraphs, type Renderers, type Style, size } from './style.ts';

export const sent = ({ id, queued }: Sent, { cyan }: Style): string =>
  queued
    ? `Queued ${cyan(shortId(id))}: the store cannot be reached. The next command that reaches it sends it.`
    : `Sent ${cyan(shortId(id))}`;

function backlog({ lines: all, sent: fresh, dryRun }: BacklogResult): string {
  const done = dryRun ? `${count(all, 'line')} checked: ${fresh} would be sent` : `Sent ${count(fresh, 'message')}`;
  return `${done}${all > fresh ? `; ${all - fresh} already in the room` : ''}.`;
}

function inbox({ messages, rest }: Inbox, style: Style): string {
  if (messages.length === 0) return style.input.all ? 'No mail yet.' : 'No new mail.';
  const more = style.input.all
    ? `${rest} earlier: add -n 0 for all.`
    : `${rest} more: run \`${style.command} inbox\`${style.input.peek ? '' : ' again'}.`;
  return paragraphs(showMessages(messages, style), rest > 0 && style.dim(more));
}

function eventRow({ id, from, type, time, record = {}, refused }: RoomEvent, style: Style): string[] {
  const { dim, red } = style;
  const facts = Object.entries(record).filter(
    ([key]) => !['box', 'publicKey', 'root', 'profile', 'authority'].includes(key),
  );
  const detail = refused
    ? refused.reason || refused.code
    : facts.map(([key, value]) => `${key}=${typeof value === 'string' ? value : JSON.stringify(value)}`).join(' ');
  return [
    dim(id ? shortId(id) : '-'),
    dim(ago(time)),
    dim(from),
    refused ? red(`refused ${oneLine(type, 20)}`) : dim(type),
    detail && dim(inline(detail, style)),
  ];
}

function log({ messages, events }: LogResult, style: Style): string {
  if (!events) return messages.length === 0 ? 'No messages yet.' : showMessages(messages, style);
  const rows = [
    ...messages.map((each) => [each.position, messageRow(each, style)] as const),
    ...events.map((each) => [each.position, eventRow(each, style)] as const),
  ];
  return columns(rows.sort(([a], [b]) => a - b).map(([, row]) => row));
}

function read({ message, replies, readBy }: ReadResult, style: Style): string {
  return paragraphs(
    showMessage(message, style, { whole: true }),
    style.dim(readBy.length > 0 ? `Shown to ${readBy.join(', ')}.` : 'Not known to have been shown to anyone yet.'),
    replies.length > 0 && `${count(replies.length, 'reply', 'replies')}:`,
    showMessages(replies, style),
  );
}

function cat({ text, base64 = '' }: CatResult, { terminal }: Style): string | Uint8Array {
  if (!terminal) return text === undefined ? Buffer.from(base64, 'base64') : Buffer.from(text);
  return text === undefined
    ? 'That file is not text. Redirect it, or save it with `get`.'
    : neutralise(text).replace(/\n$/, '');
}

export const renderers: Renderers = {
  send: (result: Sent | BacklogResult, style): string => ('lines' in result ? backlog(result) : sent(result, style)),
  reply: sent,
  inbox,
  wait: inbox,
  log,
  read,
  thread: ({ messages, next }: { messages: Message[]; next?: number }, style): string =>
    paragraphs(showMessages(messages, style), moreAfter(next, style)),
  search: ({ messages }: { messages: Message[] }, style): string =>
    messages.length === 0 ? 'No message holds every word.' : listMessages(messages, style),
  cat,
  get: ({ folder, files }: GetResult, style): string =>
    lines(
      `Saved ${count(files.length, 'file')} in ${neutralise(folder)}`,
      columns(
        files.map((file) => [size(file.size), inline(file.path, style, 0)]),
        '  ',
      ),
    ),
};
