import type { Member } from '@ringi/core';
import { seatName } from '../home/sessions.ts';
import type { Context } from '../operations/context.ts';

export async function members(context: Context): Promise<{ members: Member[] }> {
  return { members: (await context.room()).members.list() };
}

export interface Whoami {
  agent: string;
  hub: string;
  room: string;
  session: string | null;
  key: string;
  scope: string | null;
  stopped: boolean;
  unread: number;
}

export async function whoami(context: Context): Promise<Whoami> {
  const room = await context.room();
  const session = context.caller.role === 'agent' ? context.session : undefined;
  if (context.session && !session)
    context.note(`This ${context.session.kind} is joined as ${seatName(context.session)}: see \`ringi agent whoami\`.`);
  return {
    agent: room.me,
    hub: context.hubName(),
    room: room.name,
    session: session?.handle ?? null,
    key: room.author.identity.publicKey,
    scope: room.members.get(room.me)?.scope ?? null,
    stopped: session?.stopped ?? false,
    unread: room.inbox.unread().all,
  };
}

export async function card(context: Context, { about }: { about: string }): Promise<{ member: Member | undefined }> {
  const room = await context.roomToWrite();
  await room.members.setCard({ about });
  return { member: room.members.get(room.me) };
}

export async function status(
  context: Context,
  { state, text }: { state: string; text?: string },
): Promise<{ member: Member | undefined }> {
  const room = await context.roomToWrite();
  await room.members.setStatus(state as 'free' | 'busy', text);
  return { member: room.members.get(room.me) };
}
