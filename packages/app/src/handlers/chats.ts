import { randomBytes } from 'node:crypto';
import { isRingiError, OPERATOR, RingiError, type Room } from '@ringi/core';
import type { App } from '../app.ts';
import { LOCAL_HUB } from '../home/home.ts';
import { type Session, sameSeat, seatName } from '../home/sessions.ts';
import type { Context } from '../operations/context.ts';
import { announce, findSeat, holdersOf, takeSeat } from '../seats.ts';
import { type Briefing, briefing, enteredMind } from './briefing.ts';

export interface AwaitingAdmission {
  agent: string;
  hub: string;
  room: string;
  /** What the operator passes to `room admit`. */
  key: string;
  /** Absent on a relay, which shows a room only to members: there the chat joins again once it is admitted. */
  session?: string;
  passSession?: true;
}

/** The room hears of it if it can. What happens on this machine must not depend on that. */
async function ifPossible(context: Context, what: string, write: () => Promise<unknown>): Promise<void> {
  try {
    await write();
  } catch (error) {
    if (!isRingiError(error)) throw error;
    if (!['archived', 'not-a-member'].includes(error.code))
      context.note(`The room was not told that ${what}: ${error.message}`);
  }
}

const fallSilent = (context: Context, session: Session): Promise<void> =>
  ifPossible(context, `${session.agent} has stopped listening`, async () =>
    (await context.app.room(session)).members.setListener('nobody'),
  );

export async function sitDown(
  context: Context,
  hub: string,
  room: Room,
  { scope, mind }: { scope?: string; mind?: string } = {},
): Promise<Briefing | AwaitingAdmission> {
  const { app, caller, session: before } = context;
  const handle = caller.session ?? `chat-${randomBytes(4).toString('hex')}`;
  const seat = { hub, room: { name: room.name, id: room.id }, agent: room.me };
  const stays = before && sameSeat(before, seat);
  const session: Session = {
    ...seat,
    handle,
    kind: 'chat',
    mind: mind ?? (stays ? before.mind : undefined),
    unannounced: { scope: scope ?? (stays ? before.unannounced?.scope : undefined) },
  };
  takeSeat(app, room, session);
  if (before && !stays) await fallSilent(context, before);
  await ifPossible(context, `${room.me} is here`, () => announce(app, room, session));
  const passSession = caller.session === undefined ? { passSession: true as const } : {};
  if (room.members.admitted())
    return { ...briefing(room, session), mind: enteredMind(app.home, session), ...passSession };
  return { agent: room.me, hub, room: room.name, key: room.author.identity.publicKey, session: handle, ...passSession };
}

export interface Candidates {
  seats: { seat: string; heldBy: Session['kind'] | null }[];
}

async function candidateSeats(app: App): Promise<Candidates> {
  const seats: Candidates['seats'] = [];
  for (const folder of app.home.hubs()) {
    const hub = await app.hub(folder.name);
    for (const room of hub.rooms().filter(({ archived }) => !archived)) {
      for (const agent of folder.agentsIn(room.id)) {
        const seat = { hub: folder.name, room, agent };
        const holder = holdersOf(app, seat).find((session) => app.home.sessions.isLive(session));
        if (hub.seat(room, agent).members.get(agent)?.state !== 'gone')
          seats.push({ seat: seatName(seat), heldBy: holder?.kind ?? null });
      }
    }
  }
  return { seats };
}

function requireChat(context: Context): Session {
  const session = context.requireSession();
  if (session.kind === 'chat') return session;
  throw new RingiError('not-a-chat', `${context.operation.name} is for chats; this is a ${session.kind}.`, {
    hint: 'Just end your turn.',
  });
}

export async function resume(
  context: Context,
  input: { seat?: string },
): Promise<Briefing | AwaitingAdmission | Candidates> {
  const { app } = context;
  const own = context.session && requireChat(context);
  const seat =
    input.seat === undefined
      ? own
      : await findSeat(app, input.seat, own?.hub ?? context.caller.hub ?? app.home.chosenHub() ?? LOCAL_HUB);
  if (!seat) return candidateSeats(app);
  if (seat.agent === OPERATOR)
    throw new RingiError('reserved-id', "A chat cannot take the operator's seat.", {
      hint: 'Join under a name of your own.',
    });
  const room = await app.room(seat);
  await context.syncOrStale(room.log);
  if (room.members.get(room.me)?.state === 'gone') room.members.requireAdmitted();
  return sitDown(context, seat.hub, room);
}

export interface SeatResult {
  agent: string;
  hub: string;
  room: string;
}

const seatResult = ({ agent, hub, room }: Session): SeatResult => ({ agent, hub, room: room.name });

/** Also stops the seat's watcher, which first lets a run that is under way finish. */
export async function stop(context: Context): Promise<SeatResult> {
  const { app } = context;
  const watchers = holdersOf(app, context.requireSession()).filter(({ kind }) => kind === 'watcher');
  const session = watchers.length > 0 ? context.requireSession() : requireChat(context);
  for (const each of session.kind === 'chat' ? [session, ...watchers] : watchers)
    app.home.sessions.save({ ...each, stopped: true });
  await fallSilent(context, session);
  return seatResult(session);
}

export async function leave(context: Context): Promise<SeatResult> {
  const session = requireChat(context);
  const room = await context.app.room(session);
  await room.outbox.flush();
  await room.members.leave().catch((error: unknown) => {
    if (!isRingiError(error, 'archived') && !isRingiError(error, 'not-a-member')) throw error;
  });
  context.app.home.sessions.remove(session.handle);
  return seatResult(session);
}

export interface SessionsResult {
  sessions: {
    handle: string;
    seat: string;
    kind: Session['kind'];
    state: 'live' | 'stopped' | 'silent';
    lastUsed: string;
  }[];
}

export function sessions({ app }: Context): SessionsResult {
  const all = app.home.sessions;
  return {
    sessions: all.list().map((session) => ({
      handle: session.handle,
      seat: seatName(session),
      kind: session.kind,
      state: session.stopped ? 'stopped' : all.isLive(session) ? 'live' : 'silent',
      lastUsed: new Date(all.lastUsed(session.handle)).toISOString(),
    })),
  };
}

export async function forgetSession(context: Context, { handle }: { handle: string }): Promise<SeatResult> {
  const session = context.app.home.sessions.get(handle);
  if (!session)
    throw new RingiError('not-found', `No session has the handle ${JSON.stringify(handle)}.`, {
      hint: 'See `ringi sessions`.',
    });
  context.app.home.sessions.remove(handle);
  if (session.kind !== 'run') await fallSilent(context, session);
  return seatResult(session);
}
