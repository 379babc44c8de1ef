import { type Context, LOCAL_HUB } from '@ringi/app';
import { isRingiError } from '@ringi/core';

export interface HubRooms {
  hub: string;
  /** Newest first. */
  rooms: { name: string; sealed: boolean; archived: boolean; created: string; current: boolean }[];
  /** Why the list may be short. */
  problem?: string;
}

async function roomsOf({ app }: Context, name: string): Promise<HubRooms> {
  const listed: HubRooms = { hub: name, rooms: [] };
  const note = (error: unknown): undefined => {
    if (!isRingiError(error)) throw error;
    listed.problem = error.message;
  };
  const hub = await app.hub(name).catch(note);
  await hub?.log.sync().catch(note);
  if (!hub?.log.head()) return listed;
  const current = app.home.hub(name).currentRoom()?.id;
  listed.rooms = hub
    .rooms()
    .toSorted((a, b) => b.created - a.created)
    .map(({ name, id, sealed, archived = false, created }) => ({
      ...{ name, sealed, archived },
      created: new Date(created).toISOString(),
      current: id === current,
    }));
  return listed;
}

/** The current hub comes first. One that cannot be reached does not hide the others. */
export async function rooms(context: Context): Promise<{ hubs: HubRooms[] }> {
  const { home } = context.app;
  const names = new Set([home.chosenHub() ?? LOCAL_HUB, ...home.hubs().map(({ name }) => name)]);
  return { hubs: await Promise.all([...names].map((name) => roomsOf(context, name))) };
}
