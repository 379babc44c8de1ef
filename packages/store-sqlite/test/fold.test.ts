import { join } from 'node:path';
import { Hub, Identity, isRingiError, memoryStore } from '@ringi/core';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { scratch } from '../../../test/support/cli.ts';
import { sqliteReplica } from '../src/replica.ts';

const AGENTS = ['operator', 'a', 'b', 'constructor'];
const agent = fc.constantFrom(...AGENTS);
const step = fc.record(
  {
    by: agent,
    act: fc.constantFrom('send', 'send', 'send', 'send', 'read', 'take', 'remove', 'admit'),
    to: fc.uniqueArray(agent, { maxLength: 2 }),
    re: fc.nat(),
    task: fc.boolean(),
    state: fc.constantFrom('working', 'completed', 'canceled'),
    subject: fc.string({ unit: 'binary', minLength: 1 }),
  },
  { requiredKeys: ['by', 'act', 'subject', 'to'] },
);

async function play(hub, rooms, { by, act, re, ...draft }, ids) {
  const room = rooms[by];
  const target = re === undefined ? undefined : ids[re % ids.length];
  if (act === 'send') ids.push((await room.send({ ...draft, re: target })).id);
  if (act === 'read') await room.inbox.markShown(room.inbox.read({ limit: 2 }).messages);
  if (act === 'take' && target) await room.tasks.take(target);
  if (act === 'remove') await rooms.operator.members.remove(by);
  if (act === 'admit') await hub.join('r', by);
}

it('gives one state by incremental folding, a rebuild, and either replica', async () => {
  const folder = scratch();
  let files = 0;
  const onDisk = () => sqliteReplica(join(folder, `${files++}.db`));
  const stateOf = (log) => log.view((rows) => rows.range({ prefix: '' }));

  const property = fc.asyncProperty(
    fc.array(fc.array(step, { maxLength: 4 }), { maxLength: 15, size: 'max' }),
    fc.boolean(),
    async (rounds, sealed) => {
      const [store, root] = [memoryStore(), Identity.generate()];
      const hub = await Hub.create({ name: 'h', store, root, replica: onDisk });
      const rooms = { operator: await hub.createRoom('r', { sealed }) };
      for (const name of AGENTS.slice(1)) rooms[name] = await hub.join('r', name);
      const follower = await Hub.open({ store, root });
      const ids = [];
      for (const round of rounds) {
        for (const { reason } of await Promise.allSettled(round.map((each) => play(hub, rooms, each, ids)))) {
          if (reason && !isRingiError(reason)) throw reason;
        }
        await follower.room('r');
      }
      const written = stateOf(rooms.operator.log);
      const late = await Hub.open({ store, root, replica: onDisk });
      expect(stateOf((await follower.room('r')).log)).toEqual(written);
      expect(stateOf((await late.room('r')).log)).toEqual(written);
      rooms.operator.log.rebuild();
      expect(stateOf(rooms.operator.log)).toEqual(written);
      for (const room of Object.values(rooms)) {
        expect(room.inbox.unread().all).toBe(room.inbox.read({ limit: 0 }).messages.length);
      }
      await Promise.all([hub.close(), late.close()]);
    },
  );
  await fc.assert(property, { seed: 20270102, numRuns: 25 });
});
