import { type Message, OPERATOR, type Queued, RingiError, type Room, type Sent, shortId } from '@ringi/core';
import { tidy } from '@ringi/core/internals';
import type { Context } from '../operations/context.ts';
import { saveFiles } from '../save-files.ts';
import type { GetResult } from './files.ts';
import { seatsIn } from './hub-logs.ts';

export interface OutboxItem {
  id: string;
  from: string;
  time: string;
  /** Empty when the recipients are left to the defaults. */
  to: readonly string[];
  subject: string;
  body: string;
  files: Message['files'];
  refused: Queued['refused'] | null;
}

function itemOf({ me }: Room, { id, time, draft, refused }: Queued): OutboxItem {
  const { to = [], subject, body = '' } = draft;
  const files = (draft.files?.refs ?? []).map(({ path, size, sha256 }) => ({ path, size, sha256 }));
  return { id, from: me, time: new Date(time).toISOString(), to, subject, body, files, refused: refused ?? null };
}

/** An agent has its own outbox, even once removed. The terminal has those of every seat on this machine. */
async function seatsOf(context: Context): Promise<Room[]> {
  const { app, caller } = context;
  const own = caller.seat ?? (caller.role === 'agent' ? context.requireSession() : context.session);
  if (own) return [await app.room(own)];
  const [hub, room] = [await context.hub(), await context.requireRoomRef()];
  return caller.terminal ? seatsIn(hub, app.home.hub(context.hubName()), room) : [hub.seat(room, OPERATOR)];
}

async function holderOf(context: Context, id: string): Promise<Room> {
  const holders = (await seatsOf(context)).filter(({ outbox }) =>
    outbox.list().some((queued) => queued.id.startsWith(tidy(id))),
  );
  if (holders[0] && !holders[1]) return holders[0];
  throw new RingiError('not-found', `No one message ${id.slice(0, 32)} is in the outbox.`, { hint: 'See `outbox`.' });
}

export async function list(context: Context): Promise<{ sent: string[]; outbox: OutboxItem[] }> {
  const seats = await seatsOf(context);
  const items = (): OutboxItem[] => seats.flatMap((seat) => seat.outbox.list().map((queued) => itemOf(seat, queued)));
  const before = items();
  if (seats[0] && before.some(({ refused }) => !refused)) {
    const alarms = await context.syncOrStale(seats[0].log);
    if (alarms.length === 0 && !context.remarks.stale) for (const seat of seats) await seat.outbox.flush();
  }
  const outbox = items();
  const left = new Set(outbox.map(({ id }) => id));
  return { sent: before.flatMap(({ id }) => (left.has(id) ? [] : id)), outbox };
}

export async function discard(context: Context, { message }: { message: string }): Promise<OutboxItem> {
  const room = await holderOf(context, message);
  return itemOf(room, room.outbox.discard(message));
}

export async function retry(context: Context, { message, to }: { message: string; to?: string[] }): Promise<Sent> {
  return (await holderOf(context, message)).outbox.retry(message, to);
}

export async function get(context: Context, { message, out }: { message: string; out?: string }): Promise<GetResult> {
  const room = await holderOf(context, message);
  const { id, files } = itemOf(room, room.outbox.get(message));
  if (files.length === 0)
    throw new RingiError('no-files', `The message ${shortId(id)} has no attachments.`, {
      hint: '`outbox --json` shows its text.',
    });
  const folder = await saveFiles({ id, files }, (path) => room.outbox.file(id, path), {
    cwd: context.terminal.cwd,
    out,
  });
  return { folder, files };
}
