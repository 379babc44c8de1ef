import { type Context, everyRoom, type Home, roomNamed, usageError } from '@ringi/app';
import { RingiError, type Room, type Sent } from '@ringi/core';
import { toId } from '@ringi/core/internals';
import { type Conversation, conversationOf } from '../conversation.ts';
import { Lock } from '../locks.ts';
import { termsOf } from '../minutes.ts';

/** `driven`: a process on this machine is driving it. An open conversation without one waits to be resumed. */
export type Standing = Conversation & { driven: boolean };
export type Listed = Omit<Standing, 'question' | 'transcript' | 'interjections' | 'conclusion'>;

export const driverLock = (home: Home, room: Room): Lock => new Lock(home, `driver-${room.id.slice(0, 16)}`);

export const standingOf = ({ app }: Context, room: Room): Standing => ({
  ...conversationOf(room),
  driven: driverLock(app.home, room).holders().length > 0,
});

/** Newest first. */
async function conversationRooms(context: Context): Promise<Room[]> {
  const rooms = (await everyRoom(context, { archivedToo: true })).filter(termsOf);
  return rooms.sort((a, b) => Date.parse(b.info().created) - Date.parse(a.info().created));
}

export async function conversationRoom(context: Context, typed: string | undefined): Promise<Room> {
  const { caller } = context;
  if (typed !== undefined && !caller.seat) return roomNamed(context, typed);
  if (caller.seat && (typed ?? caller.seat.room.name) !== caller.seat.room.name)
    throw usageError(`This seat is for the room ${caller.seat.room.name} alone.`, 'Leave out the room.');
  if (caller.seat || caller.room !== undefined) return context.room();
  const [newest] = await conversationRooms(context);
  if (newest) return newest;
  throw new RingiError('no-conversation', `The hub ${context.hubName()} has no conversation.`, {
    hint: 'Start one: ringi convene -m <question> --with claude,codex',
  });
}

export async function show(
  context: Context,
  { room, after = 0, limit }: { room?: string; after?: number; limit?: number },
): Promise<{ conversation: Standing }> {
  const conversation = standingOf(context, await conversationRoom(context, room));
  const transcript = conversation.transcript.filter(({ number }) => number > after).slice(0, limit || undefined);
  return { conversation: { ...conversation, transcript } };
}

export async function list(context: Context): Promise<{ conversations: Listed[] }> {
  const conversations: Listed[] = [];
  for (const room of await conversationRooms(context)) {
    const { question: _q, transcript: _t, interjections: _i, conclusion: _c, ...listed } = standingOf(context, room);
    conversations.push(listed);
  }
  return { conversations };
}

export async function say(
  context: Context,
  input: { room?: string; text?: string; next?: string },
): Promise<Sent & { room: string; next: string | null }> {
  if (!input.text?.trim() && input.next === undefined)
    throw usageError('There is nothing to say.', 'Give text with -m, or a speaker with --next.');
  const room = await conversationRoom(context, input.room);
  const { speakers, state, reason } = conversationOf(room);
  const names = speakers.map(({ name }) => name);
  const next = input.next === undefined ? null : toId(input.next, 'speaker');
  if (next !== null && !names.includes(next))
    throw usageError(`${next} is not a speaker in ${room.name}.`, `Speakers: ${names.join(', ')}.`);
  if (state === 'ended' || (next !== null && state === 'open' && reason !== undefined)) {
    throw new RingiError('conversation-over', `The discussion in ${room.name} is over.`, {
      hint: 'Start another with `ringi convene`.',
    });
  }
  const subject = input.text?.trim() || `${next} has the floor`;
  return { ...(await room.send({ subject, to: next === null ? undefined : [next] })), room: room.name, next };
}
