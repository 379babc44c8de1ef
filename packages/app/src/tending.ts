import { setTimeout } from 'node:timers/promises';
import type { Room } from '@ringi/core';
import type { App } from './app.ts';
import type { Session } from './home/sessions.ts';

const SYNCED_NOTE = 'tended';
const TICK_MS = 1000;
const LIVE_SYNC_MS = 5000;
const SILENT_SYNC_MS = 30_000;
/** A chat silent for this long is most likely closed, and its room is no longer worth asking about. */
const FORGOTTEN_MS = 24 * 60 * 60_000;

/** Every open chat has an MCP server and hooks, so they take turns: whoever finds the note old enough does the job. */
function isDue({ log: { replica } }: Room, note: string, everyMs: number): boolean {
  const due = (): boolean => Math.abs(Date.now() - (replica.notes.get<number>(note) ?? 0)) >= everyMs;
  return (
    due() &&
    replica.transaction(() => {
      const mine = due();
      if (mine) replica.notes.put(note, Date.now());
      return mine;
    })
  );
}

/** Does for a chat what its sandbox may forbid: sends what it has queued, and fetches news unless that was just done. */
export async function tendRoom(room: Room, freshForMs: number): Promise<void> {
  if (!room.remote) return room.sync();
  const queued = room.outbox.list().findLast(({ refused }) => !refused);
  // A message that has only just been queued is probably being sent by its author.
  if (queued && Math.abs(Date.now() - queued.time) >= TICK_MS && isDue(room, `${SYNCED_NOTE}/${room.me}`, LIVE_SYNC_MS))
    await room.outbox.flush();
  if (isDue(room, SYNCED_NOTE, freshForMs)) await room.sync();
}

export function syncInterval(app: App, session: Session): number {
  if (app.home.sessions.isLive(session)) return LIVE_SYNC_MS;
  const forgotten = session.stopped || Date.now() - app.home.sessions.lastUsed(session.handle) > FORGOTTEN_MS;
  return forgotten ? Number.MAX_SAFE_INTEGER : SILENT_SYNC_MS;
}

/** Tends the remote rooms of all this home's chats until `stop`, since a host may not say which chat is ours. */
export async function tendChats(app: App, stop: AbortSignal): Promise<void> {
  const busy = new Set<string>();
  const tend = async (session: Session): Promise<void> => {
    if (session.kind !== 'chat' || app.home.hub(session.hub).settings()?.url === undefined) return;
    await tendRoom(await app.room(session), syncInterval(app, session));
  };
  while (!stop.aborted) {
    for (const session of app.home.sessions.list().filter(({ handle }) => !busy.has(handle))) {
      busy.add(session.handle);
      // One slow hub must not hold up the others. The chat's own next command reports whatever is wrong.
      void tend(session)
        .catch(() => {})
        .finally(() => busy.delete(session.handle));
    }
    await setTimeout(TICK_MS, undefined, { signal: stop }).catch(() => {});
  }
}
