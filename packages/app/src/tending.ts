import { setTimeout } from 'node:timers/promises';
import type { Room } from '@ringi/core';
import type { App } from './app.ts';
import type { HubFolder } from './home/hub-folder.ts';
import type { Session } from './home/sessions.ts';

const SYNCED_NOTE = 'tended';
const TICK_MS = 1000;
const LIVE_SYNC_MS = 5000;
const SILENT_SYNC_MS = 30_000;
/** A chat silent for this long is most likely closed, and its room is no longer worth asking about. */
const FORGOTTEN_MS = 24 * 60 * 60_000;

/** Every open chat has an MCP server and hooks, so they take turns: whoever finds the note old enough does the job. */
function isDue({ log: { replica } }: Room, note: string, everyMs: number, job = ''): boolean {
  const due = (): boolean => {
    const last = replica.notes.get<{ job: string; time: number }>(note);
    return last?.job !== job || Math.abs(Date.now() - last.time) >= everyMs;
  };
  return (
    due() &&
    replica.transaction(() => {
      const mine = due();
      if (mine) replica.notes.put(note, { job, time: Date.now() });
      return mine;
    })
  );
}

/**
 * Does for a chat what its sandbox may forbid: sends what has been queued for `queuedForMs`, and fetches news unless
 * that was done within `freshForMs`.
 */
export async function tendRoom(room: Room, freshForMs: number, queuedForMs = 0): Promise<void> {
  if (!room.remote) return room.sync();
  const queued = room.outbox
    .list()
    .findLast(({ refused, time }) => !refused && Math.abs(Date.now() - time) >= queuedForMs);
  if (queued && isDue(room, `${SYNCED_NOTE}/${room.me}`, LIVE_SYNC_MS, queued.id)) await room.outbox.flush();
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
  const tendHub = async (hub: HubFolder): Promise<void> => {
    if (busy.has(hub.name) || hub.settings()?.url === undefined) return;
    const chats = app.home.sessions.list().filter((session) => session.kind === 'chat' && session.hub === hub.name);
    busy.add(hub.name);
    // A message that has only just been queued is probably being sent by its author.
    await Promise.allSettled(
      chats.map(async (chat) => tendRoom(await app.room(chat), syncInterval(app, chat), TICK_MS)),
    );
    busy.delete(hub.name);
  };
  const tendAll = async (): Promise<unknown> => Promise.allSettled(app.home.hubs().map(tendHub));
  while (!stop.aborted) {
    // Not awaited, so that one slow hub holds up no other. A chat's own next command reports whatever is wrong.
    tendAll().catch(() => {});
    await setTimeout(TICK_MS, undefined, { signal: stop }).catch(() => {});
  }
}
