import { expect, it, vi } from 'vitest';
import { memoryKeyring, memoryReplica, StoreError } from '../src/index.ts';
import { roomWith, subjects } from './support.ts';

it('a process does not deliver what another took out of the outbox while it was catching up', async () => {
  const { hub, store, operator, elsewhere } = await roomWith([]);
  const replicas = new Map();
  const replica = (log) => replicas.get(log) ?? replicas.set(log, memoryReplica()).get(log);
  const home = { remote: true, keyring: memoryKeyring(), replica };
  const ana = await (await elsewhere(home)).redeem(await hub.invite('r'), 'ana');
  const other = (await elsewhere(home)).seat(ana, 'ana');
  const away = vi.spyOn(store, 'append').mockRejectedValue(new StoreError('unreachable', 'Away.'));
  const [{ id }] = await Promise.all(['discarded', 'kept'].map((subject) => ana.send({ subject })));
  away.mockRestore();

  const flushing = other.outbox.flush();
  ana.outbox.discard(id);
  await flushing;
  await operator.sync();
  expect(subjects(operator.messages.list())).toEqual(['kept']);
});
