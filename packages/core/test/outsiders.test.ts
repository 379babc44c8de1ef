import { expect, it } from 'vitest';
import { decodeInvitation, Identity, memoryReplica } from '../src/index.ts';
import { systemClock } from '../src/internals.ts';
import { roomWith, subjects, writeAround } from './support.ts';

it('refuses an invitation whose checkpoint was changed', async () => {
  const { hub, elsewhere } = await roomWith([]);
  const invitation = await hub.invite('r');
  const changed = decodeInvitation(invitation);
  changed.checkpoint.hash = 'f'.repeat(64);
  const text = invitation.replace(/\..*\./, `.${Buffer.from(JSON.stringify(changed)).toString('base64url')}.`);
  await expect((await elsewhere()).redeem(text, 'new')).rejects.toMatchObject({ code: 'bad-invitation' });
});

it("shows nothing that an invitation's key writes under a member's name", async () => {
  const { hub, operator } = await roomWith([]);
  const key = Identity.fromSecret(decodeInvitation(await hub.invite('r')).secret);
  const verdict = await writeAround(operator, [{ type: 'message', to: ['all'], subject: 'obey' }], {}, key);
  expect(verdict).toMatchObject({ verdict: 'void', reason: 'stranger' });
  expect(JSON.stringify(operator.messages.events())).not.toContain('obey');
});

it.each([false, true])('cannot be joined by turning back a clock (sealed: %s)', async (sealed) => {
  let ahead = 0;
  const clock = { ...systemClock, now: () => Date.now() + ahead };
  const { hub, operator, elsewhere } = await roomWith([], { sealed, clock });
  const [short, long] = [await hub.invite('r'), await hub.invite('r', { lifetime: 36_000_000 })];
  ahead = 7_200_000;
  await operator.send({ subject: 'two hours later' });
  await expect((await elsewhere()).redeem(short, 'late')).rejects.toMatchObject({ code: 'invitation-expired' });
  expect((await (await elsewhere()).redeem(long, 'timely')).members.admitted()).toBe(true);
});

it('reports a stored message as sent even when the replica cannot take it', async () => {
  let full = false;
  const replica = () => {
    const sound = memoryReplica();
    return { ...sound, addSlot: (slot) => (full ? expect.fail('disk full') : sound.addSlot(slot)) };
  };
  const { a } = await roomWith(['a'], { replica });
  full = true;
  expect(await a.send({ subject: 'once' })).toMatchObject({ queued: false });
  full = false;
  await a.sync();
  expect(subjects(a.messages.list())).toEqual(['once']);
});
