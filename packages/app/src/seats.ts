import { RingiError, type Room } from '@ringi/core';
import { toId } from '@ringi/core/internals';
import type { App } from './app.ts';
import { LOCAL_HUB } from './home/home.ts';
import { type Seat, type Session, sameSeat, seatName } from './home/sessions.ts';

/** Reads `[<hub>:]<room>/<agent>`. */
export function parseSeat(typed: string): { hub?: string; room: string; agent: string } {
  const [, hub, room, agent] = /^(?:([^:/]+):)?([^:/]+)\/([^:/]+)$/.exec(typed.trim()) ?? [];
  if (!room || !agent) {
    throw new RingiError('bad-seat', `${JSON.stringify(typed.slice(0, 200))} is not a seat.`, {
      kind: 'usage',
      hint: 'Write it as <room>/<agent> or <hub>:<room>/<agent>.',
    });
  }
  return { hub, room, agent: toId(agent, 'agent name') };
}

export async function findSeat(app: App, typed: string, defaultHub: string): Promise<Seat> {
  const { hub = defaultHub, room, agent } = parseSeat(typed);
  const { name, id } = await (await app.hub(hub)).findRoom(room);
  return { hub: hub.trim().toLowerCase(), room: { name, id }, agent };
}

/** So that `ringi where` and `ringi verify` work on a machine that has only ever joined. */
export function chooseFirstRoom({ home }: App, hub: string, room: Room): void {
  if (!home.hub(hub).currentRoom()) home.hub(hub).chooseRoom(room);
  if (!home.chosenHub() && !home.hub(LOCAL_HUB).currentRoom()) home.chooseHub(hub);
}

export const holdersOf = (app: App, seat: Seat): Session[] =>
  app.home.sessions.list().filter((session) => session.kind !== 'run' && sameSeat(session, seat));

/** Puts a session in its seat, in place of any that is no longer live, or that `mayReplace` gives up. */
export function takeSeat(
  app: App,
  room: Room,
  session: Session,
  mayReplace: (holder: Session) => boolean = () => false,
): void {
  const { sessions } = app.home;
  // The replica's write lock makes looking and taking one step among this machine's processes.
  room.log.replica.transaction(() => {
    const others = holdersOf(app, session).filter(({ handle }) => handle !== session.handle);
    const holder = others.find((other) => sessions.isLive(other) && !mayReplace(other));
    if (holder) {
      const hint =
        holder.kind === 'watcher'
          ? `Stop that watcher (process ${holder.pid}) first.`
          : `Run \`ringi stop\` in that chat. If it is gone, the operator can run: ringi sessions forget ${holder.handle}`;
      throw new RingiError('seat-held', `A live ${holder.kind} holds the seat ${seatName(session)}.`, { hint });
    }
    for (const { handle } of others) sessions.remove(handle);
    sessions.save(session);
  });
}

/** Tells the room that a chat has sat down, once the room takes its key. */
export async function announce(app: App, room: Room, { unannounced, ...session }: Session): Promise<void> {
  if (!room.members.admitted()) return;
  if (!room.info().archived)
    await Promise.all([room.members.setCard({ scope: unannounced?.scope }), room.members.setListener('chat')]);
  app.home.sessions.save(session);
}
