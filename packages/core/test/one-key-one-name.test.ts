import { describe, expect, it } from 'vitest';
import { decodeInvitation, Identity, Room } from '../src/index.ts';
import { roomWith } from './support.ts';

const keyOf = (room) => room.author.identity.publicKey;
const inUse = (owner) => ({ code: 'key-in-use', message: `That key is already ${owner}'s.` });

describe.each([{ sealed: false }, { sealed: true }])('with %o', (options) => {
  it("admits nobody with another name's key, even one that is gone", async () => {
    const { operator, ana, ben } = await roomWith(['ana', 'ben'], options);
    await expect(operator.members.admit('cal', keyOf(operator))).rejects.toMatchObject(inUse('operator'));
    await expect(operator.members.admit('ben', keyOf(ana))).rejects.toMatchObject(inUse('ana'));
    await operator.members.remove('ben');
    await expect(operator.members.admit('cal', keyOf(ben))).rejects.toMatchObject(inUse('ben'));
    await operator.members.admit('ben', keyOf(ben));
    expect(ben.members.admitted()).toBe(true);
  });

  it("lets an invitation bring in neither its own key nor a member's", async () => {
    const { hub, operator, ana } = await roomWith(['ana'], options);
    const ticket = Identity.fromSecret(decodeInvitation(await hub.invite('r')).secret);
    const guest = new Room(operator, operator.log, { agent: 'cal', identity: ticket }, false);
    await expect(guest.members.redeem(keyOf(ana))).rejects.toMatchObject(inUse('ana'));
    await expect(guest.members.redeem(ticket.publicKey)).rejects.toMatchObject(inUse('an invitation'));
    await expect(operator.members.admit('cal', ticket.publicKey)).rejects.toMatchObject(inUse('an invitation'));
  });
});
