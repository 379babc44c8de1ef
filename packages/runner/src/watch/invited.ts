import { type Context, chooseFirstRoom, parseSeat, type Seat, usageError } from '@ringi/app';
import { readInvitation, redeemInvitation } from '@ringi/app/invitations';
import { decodeInvitation } from '@ringi/core';
import { toName } from '@ringi/core/internals';

/** The seat that an invitation leads to. Nothing is spent until `join`, which may give the hub another name. */
export async function invitedSeat(
  context: Context,
  typed: string,
  source: string,
): Promise<{ seat: Seat; join(url?: string): Promise<Seat> }> {
  const { room: wanted, agent } = parseSeat(typed);
  const text = await readInvitation(context, source);
  const { hub, room, agent: invited = agent } = decodeInvitation(text);
  if (toName(wanted, 'room name') !== room.name || invited !== agent) {
    throw usageError(`That invitation is not for ${wanted}/${agent}.`, `Name the seat ${room.name}/${invited}.`);
  }
  const seat = { hub: hub.name, room, agent };
  return {
    seat,
    async join(url): Promise<Seat> {
      const [name, joined] = await redeemInvitation(context, text, { as: agent, url });
      chooseFirstRoom(context.app, name, joined);
      return { ...seat, hub: name };
    },
  };
}
