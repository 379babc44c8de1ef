import assert from 'node:assert/strict';
import { type Room, type Store, StoreError } from '@ringi/core';
import type { CheckContext, Checks } from '../place.ts';
import { entry, numbered, slots } from '../store/support.ts';
import { assertAgreed, foundTeam, subjectsIn } from './team.ts';

async function handOverWork(context: CheckContext, sealed: boolean): Promise<void> {
  const { operator, join } = await foundTeam(context, { sealed });
  const [ana, ben] = [await join('ana'), await join('ben')];
  const files = [
    { path: 'notes/plan.txt', bytes: Buffer.from('the plan') },
    { path: 'empty', bytes: Buffer.alloc(0) },
  ];
  const task = await ana.send({ subject: 'Review the parser', task: true, to: ['ben'], files });
  const { messages } = await ben.inbox.wait({ stop: AbortSignal.timeout(60_000) });
  assert.equal(messages[0]?.id, task.id);
  for (const { path, bytes } of files) assert.deepEqual(Buffer.from(await ben.messages.file(task.id, path)), bytes);
  await ben.reply(task.id, { subject: 'Done', state: 'completed' });
  await assertAgreed([operator, ana, ben]);
  assert.equal(operator.tasks.get(task.id).state, 'completed');
  assert.deepEqual((await operator.verify()).alarms, []);
  assert.deepEqual((await operator.signals()).alarms, []);
  const stored = Buffer.concat(await slots(await context.open(), 0, {}, operator.log.name));
  assert.equal(stored.includes('Review the parser'), !sealed);
}

/** Each room sends in turn, and all rooms at once. */
async function assertEachSentOnce(rooms: readonly Room[], count: number): Promise<void> {
  await Promise.all(
    rooms.map(async (room) => {
      for (const subject of numbered(count, room.me)) await room.send({ subject });
      while (room.outbox.list().some(({ refused }) => !refused)) await room.outbox.flush();
    }),
  );
  await assertAgreed(rooms);
  for (const room of rooms) {
    const own = subjectsIn(room).filter((subject) => subject.startsWith(room.me));
    assert.deepEqual(own, numbered(count, room.me));
  }
}

/** Every other append is carried out, and then reported as unknown. */
function forgetful(store: Store): Store {
  let appends = 0;
  return {
    async append(...args) {
      const outcome = await store.append(...args);
      if (appends++ % 2 === 0) throw new StoreError('unknown', 'The reply was lost.');
      return outcome;
    },
    read: (...args) => store.read(...args),
    blob: (...args) => store.blob(...args),
    close: () => store.close(),
  };
}

export const roomChecks: Checks = {
  'carries a task with files between machines in a plain room': (context) => handOverWork(context, false),

  'carries a task with files between machines in a sealed room': (context) => handOverWork(context, true),

  async 'loses and repeats nothing when machines send at once'(context) {
    const { operator, join } = await foundTeam(context);
    await assertEachSentOnce([operator, await join('ana'), await join('ben'), await join('cal')], 4);
  },

  async 'loses and repeats nothing when acknowledgements are lost'(context) {
    const { join } = await foundTeam(context);
    const ana = await join('ana', forgetful(await context.open()));
    const ben = await join('ben', forgetful(await context.open()));
    await assertEachSentOnce([ana, ben], 3);
  },

  async 'lets one of several racing final states count'(context) {
    const { operator, join } = await foundTeam(context);
    const rivals = [await join('ana'), await join('ben'), await join('cal')];
    const { id } = await operator.send({ subject: 'Finish this', task: true, to: rivals.map(({ me }) => me) });
    const outcomes = await Promise.all(
      rivals.map((room) =>
        room.reply(id, { subject: room.me, state: 'completed' }).then(
          () => 'counted',
          ({ code }) => code,
        ),
      ),
    );
    assert.deepEqual(outcomes.sort(), ['counted', 'task-final', 'task-final']);
    await assertAgreed([operator, ...rivals]);
  },

  async 'goes on past garbage and a replayed entry'(context) {
    const { operator, join } = await foundTeam(context);
    await operator.send({ subject: 'before' });
    const [raw, log, { slot }] = [await context.open(), operator.log.name, operator.head()];
    const strays = [...(await slots(raw, slot, {}, log)), 'garbage', ''];
    for (const [index, bytes] of strays.entries()) await raw.append(log, slot + 1 + index, entry(bytes));
    await operator.send({ subject: 'after' });
    const newcomer = await join('ana');
    assert.deepEqual(subjectsIn(newcomer), ['before', 'after']);
    const { ok, voids } = await newcomer.verify();
    assert.deepEqual({ ok, voids }, { ok: true, voids: 3 });
  },

  async 'shows a removed member nothing that is written later'(context) {
    const { operator, join } = await foundTeam(context, { sealed: true });
    const ana = await join('ana');
    await operator.send({ subject: 'before' });
    await operator.members.remove('ana');
    await operator.send({ subject: 'after' });
    await ana.sync();
    assert.deepEqual(subjectsIn(ana), ['before']);
    assert.deepEqual(subjectsIn(await join('ben')), ['before', 'after']);
  },

  async 'is restored by one member after a wipe'(context) {
    const raw = await context.open();
    if (!raw.erase) return context.skip('the store has no erase');
    const { operator, join } = await foundTeam(context);
    const ana = await join('ana');
    const { id } = await ana.send({ subject: 'kept', task: true, files: [{ path: 'f', bytes: Buffer.from('file') }] });
    await raw.erase(ana.log.name);
    await assert.rejects(ana.send({ subject: 'into the void' }), { kind: 'alarm' });
    assert.equal((await ana.repair()).restored, ana.head().slot + 1);
    const ben = await join('ben');
    assert.equal(Buffer.from(await ben.messages.file(id, 'f')).toString(), 'file');
    await assertAgreed([operator, ana, ben]);
    assert.deepEqual((await ben.signals()).alarms, []);
  },
};
