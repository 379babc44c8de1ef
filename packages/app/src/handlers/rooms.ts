import { decodeInvitation, type Room, type RoomListing } from '@ringi/core';
import { roomLogName, toId } from '@ringi/core/internals';
import type { HubFolder } from '../home/hub-folder.ts';
import type { Context } from '../operations/context.ts';
import { usageError } from '../operations/input.ts';
import { parseDuration, publicUrl } from '../typed.ts';
import { readUserJson } from '../user-files.ts';

export interface RoomSummary {
  name: string;
  id: string;
  hub: string;
  sealed: boolean;
  archived: boolean;
  created: string;
}

const folderOf = (context: Context): HubFolder => context.app.home.hub(context.hubName());

function summaryOf(context: Context, { name, id, sealed, archived, created }: RoomListing): RoomSummary {
  return {
    name,
    id,
    hub: context.hubName(),
    sealed,
    archived: archived ?? false,
    created: new Date(created).toISOString(),
  };
}

export async function list(
  context: Context,
  { archived }: { archived?: boolean },
): Promise<{ rooms: (RoomSummary & { current: boolean })[] }> {
  const hub = await context.hub();
  await context.syncOrStale(hub.log);
  const current = folderOf(context).currentRoom()?.id;
  const rooms = hub.rooms().filter((room) => archived || !room.archived);
  return { rooms: rooms.map((room) => ({ ...summaryOf(context, room), current: room.id === current })) };
}

export async function create(
  context: Context,
  input: {
    name: string;
    profile?: string;
    plain?: boolean;
    sealed?: boolean;
    maxMembers?: number;
    boardSchema?: string;
  },
): Promise<RoomSummary & { profile: string }> {
  const { name, profile, plain, sealed, maxMembers } = input;
  if (plain && sealed) throw usageError('A room is --plain or --sealed, not both.', 'Leave one out.');
  const boardSchema =
    input.boardSchema === undefined ? undefined : await readUserJson(context.terminal, input.boardSchema);
  const hub = await context.hub();
  const room = await hub.createRoom(name, { profile, maxMembers, boardSchema, sealed: plain ? false : sealed });
  // A token's holder is elsewhere, and must not redirect the commands of whoever sits at this machine.
  if (!context.caller.seat) folderOf(context).chooseRoom(room);
  return { ...summaryOf(context, await hub.findRoom(name)), profile: room.info().profile.name };
}

export async function use(context: Context, { name }: { name: string }): Promise<RoomSummary> {
  const hub = await context.hub();
  await context.syncOrStale(hub.log);
  const listing = await hub.findRoom(name);
  folderOf(context).chooseRoom(listing);
  return summaryOf(context, listing);
}

export async function archive(context: Context, { name }: { name: string }): Promise<RoomSummary> {
  const hub = await context.hub();
  await hub.archiveRoom(name);
  return summaryOf(context, await hub.findRoom(name));
}

export async function erase(context: Context, { name, yes }: { name: string; yes?: boolean }): Promise<RoomSummary> {
  const hub = await context.hub();
  const found = await hub.findRoom(name);
  if (!yes)
    throw usageError(
      `Deleting ${found.name} erases all its mail and files, and cannot be undone.`,
      `Add --yes, or keep it readable: ringi room archive ${found.name}`,
    );
  const listing = await hub.deleteRoom(name);
  const { sessions } = context.app.home;
  for (const session of sessions.list())
    if (session.room.id === listing.id && session.hub === context.hubName()) sessions.remove(session.handle);
  folderOf(context).removeRoom(listing.id, roomLogName(listing));
  return summaryOf(context, listing);
}

export interface Invited {
  invitation: string;
  room: string;
  expires: string;
  uses: number;
}

export async function invite(
  context: Context,
  { as, expires = '1h', uses = 1, via }: { as?: string; expires?: string; uses?: number; via?: string },
): Promise<Invited> {
  const lifetime = parseDuration(expires, '--expires');
  const { name } = await context.roomToWrite();
  const { url } =
    via === undefined ? (folderOf(context).settings() ?? {}) : context.app.backends.locate(via, 'http', '/');
  const invitation = await (await context.hub()).invite(name, {
    agent: as,
    lifetime,
    uses,
    url: url && publicUrl(url),
  });
  return { invitation, room: name, expires: new Date(decodeInvitation(invitation).expires).toISOString(), uses };
}

export async function uninvite(context: Context): Promise<{ room: string; cancelled: number }> {
  const room = await context.roomToWrite();
  return { room: room.name, cancelled: await room.members.uninvite() };
}

export interface MemberChange {
  agent: string;
  room: string;
  /** It was a member already, and its old key no longer counts. */
  replaced?: boolean;
}

const changed = (room: Room, agent: string): MemberChange => ({ agent: toId(agent, 'agent name'), room: room.name });

export async function admit(context: Context, { agent, key }: { agent: string; key: string }): Promise<MemberChange> {
  const room = await context.roomToWrite();
  const { replaced } = await room.members.admit(agent, key);
  return { ...changed(room, agent), replaced };
}

export async function remove(context: Context, { agent }: { agent: string }): Promise<MemberChange> {
  const room = await context.roomToWrite();
  await room.members.remove(agent);
  return changed(room, agent);
}
