import type { Head, Message, Room, SignalCheck, Verification } from '@ringi/core';
import { verifyLog } from '@ringi/core/internals';
import type { Context } from '../operations/context.ts';
import { usageError } from '../operations/input.ts';
import { HUB_ITSELF, naming } from './hub-logs.ts';

const EXPORT_PAGE = 500;

export async function head(context: Context): Promise<Head> {
  return (await context.room()).head();
}

export async function verify(context: Context, input: { head?: string }): Promise<Verification> {
  const head = input.head?.trim().toLowerCase();
  if (head !== undefined && !/^[0-9a-f]{16,64}$/.test(head))
    throw usageError('--head takes a chain hash, or at least 16 of its hex digits.', 'Copy it from `ringi head`.');
  const room = await context.room();
  const found = await room.verify({
    head,
    progress: (done, total) => context.caller.progress?.('Verifying', done, total),
  });
  // A newcomer finds the room through the hub's log, so a room is only as sound as that.
  const ofHub = (await verifyLog((await context.hub()).log)).alarms.map((alarm) => naming(HUB_ITSELF, alarm));
  return { ...found, ok: found.ok && ofHub.length === 0, alarms: [...found.alarms, ...ofHub] };
}

/** `rest` counts the earlier ones, which are checked too: any fault among them is in `alarms`. */
export async function signals(
  context: Context,
  { repair, limit = 200 }: { repair?: boolean; limit?: number },
): Promise<SignalCheck & { rest: number }> {
  const room = await context.room();
  const check = await room.signals({ repair });
  const listed = check.signals.slice(-limit);
  return {
    ...check,
    signals: listed,
    rest: check.signals.length - listed.length,
    alarms: [...room.alarms(), ...check.alarms],
  };
}

async function* everyMessage(room: Room): AsyncIterable<Message> {
  for (let after = -1; ; ) {
    const page = room.messages.list({ after, limit: EXPORT_PAGE });
    yield* page;
    if (page.length < EXPORT_PAGE) return;
    after = page.at(-1)?.position ?? after;
  }
}

export async function exportRoom(
  context: Context,
  { format }: { format?: string },
): Promise<AsyncIterable<Message> | { messages: Message[] }> {
  const room = await context.room();
  return format === 'json' ? { messages: room.messages.list({ limit: 0 }) } : everyMessage(room);
}
