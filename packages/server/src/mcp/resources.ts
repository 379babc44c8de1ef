import { setTimeout } from 'node:timers/promises';
import { type App, type Seat, sameSeat } from '@ringi/app';
import { isRingiError, type Room } from '@ringi/core';
import type { Identity } from './callers.ts';

export const RESOURCES = {
  inbox: { summary: 'Unread mail. Reading it here leaves it unread.', operation: 'inbox', input: { peek: true } },
  board: { summary: "The room's shared JSON values.", operation: 'board list', input: {} },
} as const;

export interface Target {
  name: keyof typeof RESOURCES;
  session: string | undefined;
}

/** `ringi://inbox` is the server's own chat's; `ringi://inbox/<session>` is any chat's. */
export function targetOf(uri: string): Target | undefined {
  const [, name, session] = /^ringi:\/\/(inbox|board)(?:\/((?:[^/%]|%[0-7][\da-fA-F])+))?$/.exec(uri) ?? [];
  return name ? { name: name as Target['name'], session: session && decodeURIComponent(session) } : undefined;
}

const RETRY_MS = 1000;

/** Gives a function that says whether the resource has changed since it last looked. */
function changesOf(room: Room, name: Target['name']): () => boolean {
  // Unread mail is news even if it came before the subscription.
  let seen = name === 'inbox' ? -1 : (room.messages.events({ limit: 1 })[0]?.position ?? -1);
  return () => {
    if (name === 'board') {
      const events = room.messages.events({ after: seen, limit: 0 });
      seen = events.at(-1)?.position ?? seen;
      return events.some(({ type, refused }) => type === 'board' && !refused);
    }
    if (room.inbox.unread(Math.max(seen, room.inbox.cursor())).all === 0) return false;
    seen = room.inbox.read({ all: true, limit: 1 }).messages[0]?.position ?? seen;
    return true;
  };
}

export interface Watch {
  app: App;
  identity: Identity;
  stop: AbortSignal;
  notify(uri: string): void;
  report(error: unknown): void;
}

/** Notifies of changes until `stop`, through joins and moves to other rooms. Resolves once it would miss none. */
export function watchResource(uri: string, { app, identity, stop, notify, report }: Watch): Promise<void> {
  const target = targetOf(uri);
  if (!target) return Promise.resolve();
  const seatNow = (): Seat | undefined => {
    if (identity.seat) return target.session ? undefined : identity.seat;
    const handle = target.session ?? identity.session;
    const session = handle ? app.home.sessions.get(handle) : undefined;
    return session?.stopped ? undefined : session;
  };
  const follow = async (ready: () => void): Promise<void> => {
    const seat = seatNow();
    if (!seat) return;
    const room = await app.room(seat);
    const changed = changesOf(room, target.name);
    ready();
    for await (const _ of room.follow(stop)) {
      const now = seatNow();
      if (!now || !sameSeat(now, seat)) return;
      if (changed()) notify(uri);
    }
  };
  const keepFollowing = async (ready: () => void): Promise<void> => {
    while (!stop.aborted) {
      // What a user can mend, the next tool call tells them.
      await follow(ready).catch((error: unknown) => isRingiError(error) || report(error));
      ready();
      await setTimeout(RETRY_MS, undefined, { signal: stop }).catch(() => {});
    }
  };
  return new Promise((ready) => void keepFollowing(ready).finally(ready));
}

/** The resources that a `subscriptions/listen` request asks for. The SDK serves those without telling the server. */
export function listenedTo(message: unknown): string[] {
  const { method, params } = (message ?? {}) as {
    method?: string;
    params?: { notifications?: Record<string, unknown> };
  };
  const uris = method === 'subscriptions/listen' && params?.notifications?.resourceSubscriptions;
  return Array.isArray(uris) ? [...new Set(uris)].filter((uri) => typeof uri === 'string' && targetOf(uri)) : [];
}
