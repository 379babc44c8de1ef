import { expect, it } from 'vitest';
import { Identity, LIMITS } from '../src/index.ts';
import { putRaw, roomWith, subjects, writeAround } from './support.ts';

const note = { type: 'message', to: ['a'], subject: 'slipped in' };
const lastBytes = (room) => Buffer.from(room.log.replica.slots(room.head().slot, 1)[0].bytes);

it('voids what no current member signed for this slot, and goes on', async () => {
  const { operator, a, b } = await roomWith(['a', 'b']);
  await b.send({ subject: 'real', to: ['a'] });
  const real = lastBytes(b);
  const edited = Buffer.from(real.toString().replace(/slot \d+/, `slot ${b.head().slot + 1}`));
  const reasons = [
    await putRaw(a, edited),
    await putRaw(a, real),
    await putRaw(a, Buffer.from('garbage')),
    await putRaw(a, Buffer.alloc(LIMITS.entryBytes + 1)),
    await writeAround(b, [note], { room: 'f'.repeat(64) }),
    await writeAround(b, [note], {}, Identity.generate()),
    await operator.members.remove('b').then(() => writeAround(b, [note])),
  ].map(({ verdict, reason }) => `${verdict} ${reason}`);
  expect(reasons).toEqual(
    ['forged', 'misplaced', 'undecodable', 'oversized', 'misplaced', 'stranger', 'stranger'].map(
      (reason) => `void ${reason}`,
    ),
  );
  await operator.send({ subject: 'after', to: ['a'] });
  expect(subjects(a.inbox.read().messages)).toEqual(['real', 'after']);
  expect(await a.verify()).toMatchObject({ ok: true, voids: 7 });
});

it('counts the records of an entry all or none', async () => {
  const { a, b } = await roomWith(['a', 'b']);
  expect(await writeAround(b, [note, { ...note, to: ['nobody'] }])).toMatchObject({
    verdict: 'refused',
    reason: 'unknown-member',
  });
  expect(await writeAround(b, [{ ...note, extra: 1 }])).toMatchObject({ verdict: 'refused' });
  expect(await writeAround(b, [{ type: 'remove', agent: 'a' }])).toMatchObject({ reason: 'operator-only' });
  expect(a.inbox.read().messages).toEqual([]);
  expect(a.messages.events().filter((event) => event.refused)).toHaveLength(3);
});

it('stops writes at a break until the root repairs it, for newcomers too', async () => {
  const { hub, operator, a, elsewhere } = await roomWith(['a']);
  expect(await writeAround(a, [note], { chain: '1'.repeat(64) })).toMatchObject({ verdict: 'break' });
  await expect(a.send({ subject: 'x' })).rejects.toMatchObject({ kind: 'alarm' });
  await expect(a.repair()).rejects.toMatchObject({ kind: 'alarm' });
  expect(await operator.repair()).toEqual({ restored: 0, rechained: true });
  const newcomer = await (await elsewhere()).redeem(await hub.invite('r'), 'new');
  expect(newcomer.alarms()).toEqual([]);
});

it('notices a wipe, serves what it had, and writes it back', async () => {
  const { a, store } = await roomWith(['a']);
  await a.send({ subject: 'kept', files: [{ path: 'f', bytes: Buffer.from('x') }] });
  await store.erase(a.log.name);
  await expect(a.send({ subject: 'x' })).rejects.toMatchObject({ kind: 'alarm' });
  expect(subjects(a.messages.list())).toEqual(['kept']);
  expect((await a.repair()).restored).toBe(3);
  expect((await a.verify()).ok).toBe(true);
});

it('stops at a rules version that it does not know', async () => {
  const { operator } = await roomWith([]);
  await expect(writeAround(operator, [{ type: 'rules', version: 2 }])).rejects.toThrow(/rules version 2/);
  expect(operator.head().slot).toBe(0);
});

it('takes nothing on the word of an invitation whose history the store does not hold', async () => {
  const { hub, a, store, elsewhere } = await roomWith(['a']);
  await a.send({ subject: 'true' });
  const invitation = await hub.invite('r');
  const slots = a.log.replica.slots(0, 10);
  await store.erase(a.log.name);
  for (const { slot, bytes } of slots) {
    const edited = Buffer.from(Buffer.from(bytes).toString().replace('"subject":"true"', '"subject":"fake"'));
    await store.append(a.log.name, slot, { bytes: edited, label: '', signals: [], attachments: [] });
  }
  const other = await elsewhere();
  await expect(other.redeem(invitation, 'new')).rejects.toMatchObject({ kind: 'alarm' });
  expect(other.roomLog(a).head()).toBeUndefined();
});
