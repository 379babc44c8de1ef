import { describe, expect, test, vi } from 'vitest';
import { Hub, StoreError } from '../src/index.ts';
import { roomWith, subjects } from './support.ts';

const AGENTS = ['a', 'b', 'c', 'd'];

/** Four seats of one process, and a rival on another machine. */
async function crowd(options = {}) {
  const room = await roomWith(AGENTS, options);
  const { store, root } = room;
  const rival = await (await Hub.open({ store, root })).room('r');
  const append = store.append.bind(store);
  async function storeAll(log, from, entries) {
    for (const [index, entry] of entries.entries())
      if ((await append(log, from + index, entry)) === 'taken') return index;
    return entries.length;
  }
  store.appendMany = vi.fn(storeAll);
  const seats = AGENTS.map((agent) => room[agent]);
  return { ...room, rival, storeAll, seats, sendAll: () => seats.map((seat) => seat.send({ subject: seat.me })) };
}

async function expectSound(rival, sent) {
  await rival.sync();
  expect(subjects(rival.messages.list()).sort()).toEqual(sent);
  expect(await rival.verify()).toMatchObject({ ok: true, excluded: [] });
}

describe.each([false, true])('seats of one process that write at once (sealed: %s)', (sealed) => {
  test('share one append, and their replica is what another machine folds', async () => {
    const { store, rival, sendAll, a } = await crowd({ sealed });
    const single = vi.spyOn(store, 'append');
    await Promise.all(sendAll());
    expect([store.appendMany.mock.calls.length, single.mock.calls.length]).toEqual([1, 0]);
    await expectSound(rival, AGENTS);
    expect(a.log.replica.rows.range({ prefix: '' })).toEqual(rival.log.replica.rows.range({ prefix: '' }));
  });

  const fail = (fault) => Promise.reject(new StoreError(fault, 'cut off'));
  test.each(
    [0, 2, 4].flatMap((stored) =>
      ['taken', 'unknown', 'unreachable', 'denied'].flatMap((ending) =>
        [false, true].map((raced) => [stored, ending, raced]),
      ),
    ),
  )('each count once when %i are stored, the answer is %s, and a rival writes: %s', async (stored, ending, raced) => {
    const { store, storeAll, rival, sendAll } = await crowd({ sealed });
    store.appendMany.mockImplementationOnce(async (log, from, entries) => {
      await storeAll(log, from, entries.slice(0, stored));
      if (raced) await rival.send({ subject: 'rival' });
      return ending === 'taken' ? 0 : fail(ending);
    });
    await Promise.all(sendAll());
    await expectSound(rival, raced ? [...AGENTS, 'rival'] : AGENTS);
  });

  test('send nothing behind an entry that lost, on a store that takes one at a time', async () => {
    const { store, rival, sendAll } = await crowd({ sealed });
    store.appendMany = undefined;
    const append = store.append.bind(store);
    vi.spyOn(store, 'append')
      .mockImplementationOnce(append)
      .mockImplementationOnce(async (...call) => {
        await rival.send({ subject: 'rival' });
        return append(...call);
      });
    await Promise.all(sendAll());
    await expectSound(rival, [...AGENTS, 'rival']);
  });

  test('see a removal that is ahead of them', async () => {
    const { operator, rival, a, b } = await crowd({ sealed });
    const outcomes = await Promise.allSettled([
      a.send({ subject: 'before' }),
      operator.members.remove('b'),
      b.send({ subject: 'too late' }),
    ]);
    expect(outcomes.map(({ reason }) => reason?.code)).toEqual([undefined, undefined, 'not-a-member']);
    await expectSound(rival, ['before']);
  });
});

test('a refusal never rests on an entry that was not stored', async () => {
  const { store, rival, a, b, c } = await crowd();
  const append = store.append.bind(store);
  store.appendMany.mockRejectedValueOnce(new StoreError('denied', 'no'));
  vi.spyOn(store, 'append').mockRejectedValueOnce(new StoreError('denied', 'no')).mockImplementation(append);
  const outcomes = await Promise.allSettled([a, b, c].map((seat) => seat.board.set('k', seat.me, { ifVersion: 0 })));
  expect(outcomes.map(({ status }) => status)).toEqual(['rejected', 'fulfilled', 'rejected']);
  await rival.sync();
  expect(rival.board.get('k')).toMatchObject({ value: 'b', version: 1 });
});

test('when the store falls silent on a round, each seat hears that its outcome is unknown', async () => {
  let now = Date.now();
  const clock = {
    now: () => now,
    random: () => 0.5,
    sleep: async () => {
      now += 1000;
    },
  };
  const { store, sendAll } = await crowd({ clock });
  store.appendMany.mockRejectedValue(new StoreError('unknown', 'silence'));
  vi.spyOn(store, 'append').mockRejectedValue(new StoreError('unreachable', 'silence'));
  const outcomes = await Promise.allSettled(sendAll());
  expect(outcomes.map(({ reason }) => reason?.code)).toEqual(AGENTS.map(() => 'outcome-unknown'));
});
