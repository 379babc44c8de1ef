import { existsSync } from 'node:fs';
import type { Context, Input } from '@ringi/app';
import { RingiError, type Room } from '@ringi/core';
import type { Conversation } from '../conversation.ts';
import { type Cast, castOf, driveConversation } from '../driver.ts';
import { Lock } from '../locks.ts';
import type { RUNNING_FIELDS } from '../operations.ts';
import { withSessions } from '../sessions.ts';
import { detach } from './detach.ts';
import { driverLock, type Standing, standingOf } from './following.ts';

const MAX_AT_ONCE = 6;
const FOLDER_NOTE = 'convene/folder';

/** `shown` numbers the turns that the caller has already been given as they happened. */
export interface Held {
  conversation: Standing;
  shown?: number[];
}

/** What has happened since the last report. */
export interface Progress {
  room: string;
  /** Only in the first report. */
  opened?: Conversation;
  turns: Conversation['transcript'];
  interjections: Conversation['interjections'];
  speaking: string[];
}

export type Running = Input<typeof RUNNING_FIELDS>;

async function takePlace({ app }: Context): Promise<() => void> {
  const release = await new Lock(app.home, 'conversations', MAX_AT_ONCE).take();
  if (release) return release;
  throw new RingiError('too-many-conversations', `${MAX_AT_ONCE} conversations are running, which is the limit.`, {
    kind: 'held',
    hint: 'Wait for one, or halt one. See `ringi convene list`.',
  });
}

function reporter({ caller }: Context, shown: Set<number>): (conversation: Conversation) => void {
  let heard: number | undefined;
  return (conversation): void => {
    const { room, transcript, interjections, speaking } = conversation;
    const turns = transcript.filter(({ number }) => !shown.has(number));
    for (const { number } of turns) shown.add(number);
    const opened = heard === undefined ? conversation : undefined;
    const report: Progress = { room, opened, turns, interjections: interjections.slice(heard), speaking };
    if (opened || turns.length + report.interjections.length + speaking.length > 0) caller.interim?.({ ...report });
    heard = interjections.length;
  };
}

/** Only a conversation that came to its end with something said is a success. */
export function requireEnded({ room, state, reason, transcript }: Conversation): void {
  const details = { room };
  if (state === 'halted') {
    throw new RingiError('halted', `The conversation ${room} is halted${reason ? `: ${reason}` : ''}.`, {
      ...{ kind: 'held', details },
      hint: `To go on: ringi halt --lift --room ${room} && ringi convene resume ${room}`,
    });
  }
  if (state === 'open')
    throw new RingiError('stopped', `The conversation ${room} was stopped.`, {
      details,
      hint: `To go on: ringi convene resume ${room}`,
    });
  if (!transcript.some(({ outcome }) => outcome === 'ok'))
    throw new RingiError('no-answer', `Nobody answered in ${room}.`, {
      details,
      hint: `See what the commands printed: ringi runs --room ${room}`,
    });
}

/** Where the conversation began on this machine: its question and its Minds' commands may name files there. */
function folderOf(room: Room, here: string): string {
  const { replica } = room.log;
  const began = replica.notes.get<string>(FOLDER_NOTE);
  if (began === undefined) replica.transaction(() => replica.notes.put(FOLDER_NOTE, here));
  return began !== undefined && existsSync(began) ? began : here;
}

async function drive(context: Context, room: Room, cast: Cast): Promise<Held> {
  const { app, caller, terminal } = context;
  const release = await driverLock(app.home, room).take();
  if (!release) {
    throw new RingiError('already-driven', `The conversation ${room.name} is running.`, {
      kind: 'conflict',
      hint: `See it with: ringi convene show ${room.name}`,
    });
  }
  const shown = new Set<number>();
  try {
    const agents = castOf(cast).map(({ name }) => name);
    const onChange = caller.interim && reporter(context, shown);
    const options = { cwd: folderOf(room, terminal.cwd), home: app.home.path, stop: caller.stop, onChange };
    const hub = await context.hub();
    const conversation = await withSessions(context, room, agents, (launch) =>
      driveConversation(hub, room, cast, { ...options, ...launch }),
    );
    requireEnded(conversation);
    return { conversation: { ...conversation, driven: false }, shown: onChange && [...shown] };
  } finally {
    release();
  }
}

/** A conversation takes longer than any server's client waits, so there it always runs in the background. */
export async function hold(
  bin: string,
  context: Context,
  cast: Cast,
  input: Running,
  open: () => Promise<Room>,
): Promise<Held> {
  const leave = await takePlace(context);
  try {
    const room = await open();
    if (context.caller.terminal && !input.detach) return await drive(context, room, cast);
    leave();
    await detach(bin, context, room);
    await room.sync();
    return { conversation: standingOf(context, room) };
  } finally {
    leave();
  }
}
