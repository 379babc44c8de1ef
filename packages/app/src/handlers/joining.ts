import { isRingiError, RingiError, type Room } from '@ringi/core';
import { INVITATION_PREFIX, reworded, toName } from '@ringi/core/internals';
import { Minds } from '../home/minds.ts';
import { readInvitation, redeemInvitation } from '../invitations.ts';
import type { Context } from '../operations/context.ts';
import { usageError } from '../operations/input.ts';
import { chooseFirstRoom } from '../seats.ts';
import type { Briefing } from './briefing.ts';
import { type AwaitingAdmission, sitDown } from './chats.ts';

const JOIN_FORMS = 'Run `ringi join <hub> <room> --as <agent>`, or `ringi join <invitation or file>`.';

async function invitationText(context: Context, typed: string): Promise<string> {
  const notOne = (): RingiError =>
    usageError(
      'join needs a hub and a room; one word must be an invitation, or a file that holds one.',
      `${JOIN_FORMS} This machine's own hub is named local.`,
    );
  if (!context.caller.terminal && !typed.includes(INVITATION_PREFIX)) throw notOne();
  return readInvitation(context, typed).catch((error: RingiError) => {
    if (error.code !== 'cannot-read') throw error;
    // A bare word is more likely a room than a file.
    throw /[./]/.test(typed) ? reworded(error, { hint: `${error.hint} ${JOIN_FORMS}` }) : notOne();
  });
}

async function enter(
  context: Context,
  { hub, room, as, url }: { hub: string; room?: string; as?: string; url?: string },
): Promise<[hub: string, Room]> {
  const { app } = context;
  if (room !== undefined) {
    if (url !== undefined) throw usageError('--url goes with an invitation.', 'Without one, use `ringi hub add`.');
    if (as === undefined) throw usageError('join needs your name in the room.', JOIN_FORMS);
    return [toName(hub, 'hub name'), await (await app.hub(hub)).join(room, as)];
  }
  return redeemInvitation(context, await invitationText(context, hub), { as, url });
}

export async function join(
  context: Context,
  typed: { hub: string; room?: string; as?: string; scope?: string; mind?: string; url?: string },
): Promise<Briefing | AwaitingAdmission> {
  if (context.session && context.session.kind !== 'chat') {
    throw new RingiError('joined-chat', 'A run already has its seat, and cannot take another.', {
      hint: 'Use `ringi agent …` as it is.',
    });
  }
  const mind = typed.mind === undefined ? undefined : new Minds(context.app.home).get(typed.mind).name;
  const input = { ...typed, as: typed.as ?? (typed.room === undefined ? undefined : mind) };
  const entered = await enter(context, input).catch((error: unknown) => {
    if (!isRingiError(error, 'not-admitted')) throw error;
    const [hub = '', room = '', agent = ''] = [input.hub, input.room, input.as].map((name = '') =>
      toName(name, 'name'),
    );
    return { agent, hub, room, key: String(error.details?.key) };
  });
  if ('key' in entered) return entered;
  const [hub, room] = entered;
  chooseFirstRoom(context.app, hub, room);
  return sitDown(context, hub, room, { scope: input.scope, mind });
}
