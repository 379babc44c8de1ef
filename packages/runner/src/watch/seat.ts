import { delimiter, join } from 'node:path';
import { type Context, holdersOf, type Seat, sameSeat, seatName, shellWord, takeSeat, writePrivate } from '@ringi/app';
import { RingiError, type Room } from '@ringi/core';

export interface HeldSeat {
  handle: string;
  /** What lets a command act as the agent. */
  variables: Record<string, string>;
  /** False after `ringi stop` or `ringi sessions forget`. */
  isHeld(): boolean;
  release(): void;
}

/** Starting a watcher spends money, so it is the operator's to do; a chat may only hand over its own seat. */
export function requireMayWatch({ session }: Context, seat: Seat, handoff: boolean): void {
  const own = session?.kind === 'chat' && sameSeat(session, seat);
  if (!session || (own && (handoff || session.stopped))) return;
  throw new RingiError(
    'joined-chat',
    `This ${session.kind} is joined as ${seatName(session)}, so it cannot start that watcher.`,
    {
      hint: own
        ? "Add --handoff to give this chat's seat to the watcher."
        : 'Ask the operator to run it in their own terminal.',
    },
  );
}

/** Puts this very ringi last on a PATH, for when it was started by its full path, through npx or by a service. */
export function pathWithRingi({ app, terminal }: Context): string {
  const folder = join(app.home.path, 'bin');
  const command = [process.execPath, ...process.argv.slice(1, 2)].map(shellWord).join(' ');
  writePrivate(join(folder, 'ringi'), `#!/bin/sh\nexec ${command} "$@"\n`, { mode: 0o700 });
  return `${terminal.env.PATH ?? '/usr/bin:/bin'}${delimiter}${folder}`;
}

export function holdSeat(context: Context, room: Room, seat: Seat): HeldSeat {
  const { app, session: caller } = context;
  const { sessions } = app.home;
  const { pid } = process;
  // In a container every start has the same process id.
  const suffix = `${pid}-${Math.random().toString(36).slice(2, 6)}`;
  const [handle, runHandle] = [`watcher-${suffix}`, `run-${suffix}`];
  const chats = holdersOf(app, seat).filter(({ kind }) => kind === 'chat');
  takeSeat(
    app,
    room,
    { ...seat, handle, kind: 'watcher', pid },
    (holder) => holder.handle === caller?.handle || holder.pid === pid,
  );
  // They stay joined, so they cannot act as the operator, and their `stop` ends this watcher.
  for (const chat of chats) sessions.save({ ...chat, stopped: true });
  for (const left of sessions.list()) {
    if (left.kind === 'run' && left.pid !== undefined && sameSeat(left, seat)) sessions.remove(left.handle);
  }
  sessions.save({ ...seat, handle: runHandle, kind: 'run', pid });
  return {
    handle,
    variables: { RINGI_SESSION: runHandle, PATH: pathWithRingi(context) },
    isHeld(): boolean {
      const session = sessions.get(handle);
      return session !== undefined && !session.stopped;
    },
    release(): void {
      sessions.remove(runHandle);
      sessions.remove(handle);
    },
  };
}
