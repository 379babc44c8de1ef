import { type Inbox, isStoreError, type Message, OPERATOR, RingiError, type Room, type RoomEvent } from '@ringi/core';
import { alarmError } from '@ringi/core/internals';
import type { Context } from '../operations/context.ts';
import { withinTime } from '../stopping.ts';
import { parseDuration } from '../typed.ts';
import { byPosition, type PageInput, pageOf } from './paging.ts';

function shown(context: Context, room: Room, inbox: Inbox): Inbox {
  context.afterOutput.push(() => room.inbox.markShown(inbox.messages));
  return inbox;
}

export async function inbox(
  context: Context,
  { limit, peek, all }: { limit?: number; peek?: boolean; all?: boolean },
): Promise<Inbox> {
  const room = await context.room();
  const mail = room.inbox.read({ limit, all });
  return peek || all ? mail : shown(context, room, mail);
}

export async function wait(
  context: Context,
  { max = '60', limit, peek }: { max?: string; limit?: number; peek?: boolean },
): Promise<Inbox> {
  const milliseconds = parseDuration(max, '--max', 's');
  const room = await context.room();
  const mail = await withinTime(milliseconds, context.caller.stop, (stop) => room.inbox.wait({ limit, stop }));
  // It may have been removed while it waited, and a shared replica can read on.
  if (context.caller.role === 'agent') room.members.requireAdmitted();
  if (mail.messages.length > 0) return peek ? mail : shown(context, room, mail);
  // Silence says nothing about the others when the store was not heard.
  const [alarm] = room.alarms();
  if (alarm) throw alarmError(alarm);
  if (context.caller.stop?.aborted)
    throw new RingiError('timeout', 'The wait was stopped before any mail came.', {
      kind: 'timeout',
      hint: 'Wait again to get the next.',
    });
  const offline = context.remarks.stale && (await room.sync().then(() => false, isStoreError));
  throw new RingiError('timeout', `No mail came in time${offline ? ', and the store cannot be reached' : ''}.`, {
    kind: 'timeout',
    hint: 'End your turn, or wait again.',
  });
}

export interface LogResult {
  messages: Message[];
  /** With `all`: what is not a message. Merge the two lists by `position`. */
  events?: RoomEvent[];
}

export async function log(
  context: Context,
  input: { limit?: number; agent?: string; all?: boolean; before?: number; after?: number },
): Promise<LogResult> {
  const { agent, all, ...page } = input;
  const room = await context.room();
  const messages = room.messages.list({ ...page, from: agent });
  if (!all) return { messages };
  // The words of a refused entry never counted, so only the operator sees them.
  const events = room.messages
    .events(page)
    .filter((event) => agent === undefined || event.from === agent.toLowerCase())
    .map((event) =>
      event.refused && room.me !== OPERATOR
        ? { ...event, record: undefined, refused: { code: event.refused.code, reason: '' }, type: 'entry' }
        : event,
    );
  const positions = [...messages, ...events].map(({ position }) => position).sort((a, b) => a - b);
  const size = (page.limit ?? 20) || positions.length;
  const kept = new Set(page.after === undefined ? positions.slice(-size) : positions.slice(0, size));
  return {
    messages: messages.filter(({ position }) => kept.has(position)),
    events: events.filter(({ position }) => kept.has(position)),
  };
}

const MOST_REPLIES = 500;

export interface ReadResult {
  message: Message;
  replies: Message[];
  readBy: string[];
}

export async function read(context: Context, { message }: { message: string }): Promise<ReadResult> {
  const { messages } = await context.room();
  const replies = messages.replies(message, { limit: MOST_REPLIES + 1 });
  if (replies.length > MOST_REPLIES)
    context.note(`These are its first ${MOST_REPLIES} replies: \`thread\` has them all.`);
  return { message: messages.get(message), replies: replies.slice(0, MOST_REPLIES), readBy: messages.readBy(message) };
}

export async function thread(
  context: Context,
  { message, limit, after = -1 }: PageInput & { message: string },
): Promise<{ messages: Message[]; next?: number }> {
  const room = await context.room();
  const first = room.messages.threadStart(message);
  const read = (limit = 0): Message[] => [
    ...(first.position > after ? [first] : []),
    ...room.messages.threadPage(message, { after: Math.max(after, first.position), limit }),
  ];
  const [messages, next] = pageOf(limit, read, byPosition);
  return { messages, next };
}
