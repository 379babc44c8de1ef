import { rmSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { isRingiError, RingiError, type RoomRef } from '@ringi/core';
import { errorCode, listFolder, readSettings, writeSettings } from './files.ts';
import type { Home } from './home.ts';
import { sessionPath } from './paths.ts';

export interface Seat {
  hub: string;
  room: RoomRef;
  agent: string;
}

/** Who sits in a seat on this machine. */
export interface Session extends Seat {
  handle: string;
  /** A `run` acts in the seat of the watcher or conversation that started it, and holds nothing itself. */
  kind: 'chat' | 'watcher' | 'run';
  /** It keeps the seat, and reacts to nothing. */
  stopped?: boolean;
  /** A watcher's process: the seat is free again once that is gone. */
  pid?: number;
  /** The Mind that a chat has entered. */
  mind?: string;
  /** What to tell the room once the operator has admitted the agent. */
  unannounced?: { scope?: string };
}

/** Not every host tells us when a chat closes, so one that has been silent this long no longer holds its seat. */
const CHAT_LIVE_MS = 30 * 60_000;
const MAX_HANDLE_LENGTH = 200;

export const seatName = ({ hub, room, agent }: Seat): string => `${hub}:${room.name}/${agent}`;
export const sameSeat = (a: Seat, b: Seat): boolean =>
  a.hub === b.hub && a.room.id === b.room.id && a.agent === b.agent;

export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === 'EPERM';
  }
}

const bootTime = (): number => Date.now() - process.getBuiltinModule('node:os').uptime() * 1000;

const readSession = (path: string): Session | undefined =>
  readSettings<Session>(
    path,
    ({ handle, hub, room, agent }) => handle && hub && room?.id && agent,
    'Delete that file, then join again.',
  );

/** One file a session, so that chats never wait for each other. */
export class Sessions {
  readonly #home: Home;

  constructor(home: Home) {
    this.#home = home;
  }

  get(handle: string): Session | undefined {
    return readSession(this.#path(handle));
  }

  /** Leaves out damaged files: one chat's must not stop the others. */
  list(): Session[] {
    const folder = join(this.#home.path, 'sessions');
    return listFolder(folder).flatMap((file) => {
      try {
        return readSession(join(folder, file)) ?? [];
      } catch (error) {
        if (isRingiError(error) || errorCode(error) === 'ENOENT') return [];
        throw error;
      }
    });
  }

  save(session: Session): void {
    writeSettings(this.#path(session.handle), session);
  }

  remove(handle: string): void {
    rmSync(this.#path(handle), { force: true });
  }

  lastUsed(handle: string): number {
    return statSync(this.#path(handle), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  }

  touch(handle: string): void {
    const now = Date.now() / 1000;
    utimesSync(this.#path(handle), now, now);
  }

  /** Its chat has closed: another may take the seat at once, and until one does it can come back. */
  retire(handle: string): void {
    const then = (Date.now() - CHAT_LIVE_MS) / 1000 - 1;
    utimesSync(this.#path(handle), then, then);
  }

  isLive({ handle, stopped, pid }: Session): boolean {
    // After a restart of the machine, that process id is someone else's.
    if (pid !== undefined) return isRunning(pid) && this.lastUsed(handle) > bootTime();
    return !stopped && Date.now() - this.lastUsed(handle) < CHAT_LIVE_MS;
  }

  #path(handle: string): string {
    const path = sessionPath(this.#home.path, handle);
    if (path.length - this.#home.path.length <= MAX_HANDLE_LENGTH) return path;
    throw new RingiError('bad-session', 'That session handle is too long.', {
      kind: 'usage',
      hint: 'Use up to 100 lower-case letters, digits and dashes.',
    });
  }
}
