import { isRingiError, type Room } from '@ringi/core';
import { Context } from './context.ts';

/** One of the hub's rooms, opened and caught up as if the caller had named it with --room. */
export async function roomNamed(context: Context, name: string): Promise<Room> {
  const inner = new Context(context.app, context.operation, { ...context.caller, hub: context.hubName(), room: name });
  const room = await inner.room();
  const { stale, alarms = [], notes = [] } = inner.remarks;
  if (stale) context.remarks.stale = true;
  if (alarms.length > 0) context.remarks.alarms = [...(context.remarks.alarms ?? []), ...alarms];
  for (const note of notes) context.note(note);
  return room;
}

/** A room that cannot be read is noted, so that it hides none of the others. */
export async function everyRoom(context: Context, { archivedToo = false } = {}): Promise<Room[]> {
  // A seat that a server established is for one room alone.
  if (context.caller.seat) return [await context.room()];
  const hub = await context.hub();
  await context.syncOrStale(hub.log);
  const opening = hub.rooms().map(async ({ name, archived }) => {
    try {
      return archived && !archivedToo ? [] : [await roomNamed(context, name)];
    } catch (error) {
      if (!isRingiError(error)) throw error;
      context.note(`The room ${name} is left out. ${error.message}`);
      return [];
    }
  });
  return (await Promise.all(opening)).flat();
}
